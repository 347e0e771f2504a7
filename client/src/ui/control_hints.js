/** @import { Control } from "../input/bindings.js" */
/** @import { Keys } from "../input/keys.js" */
/** @import { Scheme } from "../input/viewpoint.js" */
import { byId, setAttribute, setText } from "./dom.js";

/** Tells the style sheets how the player steers now, and prints the player's keys in the hint. */
export class ControlHints {
  #hint = byId("hint");
  #caps = [...this.#hint.querySelectorAll("kbd")];
  #keys;

  /** @param {Keys} keys */
  constructor(keys) {
    this.#keys = keys;
  }

  /** @param {{scheme: Scheme, orbits: boolean, mouseAims: boolean, asksForClick: boolean}} controls */
  update({ scheme, orbits, mouseAims, asksForClick }) {
    document.body.classList.toggle("turning", scheme === "turn");
    document.body.classList.toggle("walking", scheme === "walk");
    if (this.#hint.hidden) return;

    let look = "none";
    if (asksForClick) look = "click";
    else if (mouseAims) look = "mouse";
    else if (orbits) look = "keys";
    setAttribute(this.#hint, "data-look", look);

    const { bindings, labels } = this.#keys;
    for (const cap of this.#caps) {
      setText(cap, labels.of(bindings.codeOf(/** @type {Control} */ (cap.dataset.control))));
    }
  }
}
