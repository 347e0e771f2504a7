/** How long each page of a list stays, in milliseconds. */
const PAGE_MS = 6000;
/** The share of a list's height by which it moves. The rest stays in view, as does a sticky heading. */
const PAGE_SHARE = 0.8;

/** Turns the pages of long lists on a TV, where nobody is at hand to scroll them. */
export class Pager {
  #lists;
  #turnedAt = 0;

  /** @param {...HTMLElement} lists */
  constructor(...lists) {
    this.#lists = lists;
    for (const list of lists) {
      // Somebody who is using a list keeps their place in it.
      for (const type of ["pointermove", "wheel", "focusin"]) {
        list.addEventListener(type, () => this.#wait(), { passive: true });
      }
    }
  }

  /** @param {boolean} appeared Whether the lists have just been shown. */
  update(appeared) {
    if (appeared) this.#wait();
    if (document.body.dataset.screen !== "tv" || performance.now() - this.#turnedAt < PAGE_MS) {
      return;
    }
    this.#wait();
    for (const list of this.#lists) {
      const atEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 1;
      list.scrollTop = atEnd ? 0 : list.scrollTop + PAGE_SHARE * list.clientHeight;
    }
  }

  #wait() {
    this.#turnedAt = performance.now();
  }
}
