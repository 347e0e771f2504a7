import { element, setText } from "./dom.js";

/** Labelled figures in a `dl`. */
export class FigureList {
  /** The element that shows each figure, by label. @type {Map<string, HTMLElement>} */
  #values = new Map();
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /** @param {Record<string, string | number>} figures They replace all that were shown. */
  show(figures) {
    const labels = Object.keys(figures);
    if (labels.join() !== [...this.#values.keys()].join()) {
      this.#values.clear();
      this.#root.replaceChildren();
    }
    for (const [label, figure] of Object.entries(figures)) {
      let value = this.#values.get(label);
      if (!value) {
        value = element("dd", "");
        this.#values.set(label, value);
        this.#root.append(element("dt", "", label), value);
      }
      setText(value, figure);
    }
  }
}
