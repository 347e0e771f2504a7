/** How many of this page's entries lie under the history's present one. */
function historyDepth() {
  return history.state?.depth ?? 0;
}

/**
 * Makes the browser's Back button close a screen, by keeping a history entry for each one that is
 * open over the menu. One entry, put back after each use, would not do: Chromium skips an entry
 * that was added with no click or key since the last Back.
 */
export class BackButton {
  #depth = historyDepth();
  /** The page's address, which belongs to the screen and not to any one entry. */
  #address = location.href;
  /** Whether the page itself is on its way back to its first entry. */
  #unwinding = false;

  /** @param {() => void} back Called when the player goes back. */
  constructor(back) {
    addEventListener("popstate", () => {
      const pressed = !this.#unwinding && historyDepth() < this.#depth;
      this.#unwinding = false;
      this.#depth = historyDepth();
      history.replaceState(history.state, "", this.#address);
      if (pressed) back();
    });
  }

  /** @param {number} screens How many are open over the menu. */
  update(screens) {
    // A frame shares the history of the page around it, whose Back button it must leave alone.
    if (parent !== window) return;
    this.#address = location.href;
    if (this.#unwinding) return;

    while (this.#depth < screens) {
      this.#depth++;
      history.pushState({ depth: this.#depth }, "");
    }
    // Entries to spare do no harm before the menu, from which one Back must leave the site.
    if (screens === 0 && this.#depth > 0) {
      this.#unwinding = true;
      history.go(-this.#depth);
    }
  }
}
