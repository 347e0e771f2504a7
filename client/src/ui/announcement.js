import { byId, keepFocusOff, setShown, setText } from "./dom.js";

const LEAST_MS = 12_000;
/** A longer text stays longer, for a reader who is also riding. */
const MS_PER_CHARACTER = 60;

/** The operator's word to everybody. It lies over any screen, and takes neither keys nor the focus. */
export class Announcement {
  #root = byId("announcement");
  #text = byId("announcement-text");
  /** When it goes, or null until a frame has shown it. A hidden tab gets none. @type {number | null} */
  #until = null;

  constructor() {
    const close = byId("announcement-close");
    close.addEventListener("click", () => setShown(this.#root, false));
    keepFocusOff(close);
    // A toast goes below it.
    new ResizeObserver(() => {
      document.body.style.setProperty("--announcement", `${this.#root.offsetHeight}px`);
    }).observe(this.#root);
  }

  /** @param {string} text */
  show(text) {
    setText(this.#text, text);
    setShown(this.#root, true);
    this.#until = null;
  }

  /** @param {number} now */
  update(now) {
    if (this.#root.hidden) return;
    this.#until ??= now + LEAST_MS + MS_PER_CHARACTER * this.#text.textContent.length;
    if (now >= this.#until) setShown(this.#root, false);
  }
}
