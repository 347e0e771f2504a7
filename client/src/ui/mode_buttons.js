/** @import { Mode } from "../model/modes.js" */
import { byId, element } from "./dom.js";

/** The help text of a mode on foot explains rules, and does not say how it differs from the others. */
const ON_FOOT_SUMMARY = "Rounds on foot, played in 3D.";

/**
 * A button in the menu for each mode that one can drop in to, other than that of Play now. A mode
 * on foot is a game of its own, so its button starts a quick match if it is played in rounds.
 */
export class ModeButtons {
  #root = byId("other-modes");
  /** @type {Mode[] | null} */
  #shown = null;
  #join;

  /** @param {(way: {mode: string, quick?: boolean}) => void} join */
  constructor(join) {
    this.#join = join;
  }

  /** @param {Mode[]} modes None, until they have come. */
  update(modes) {
    if (modes.length === 0 || modes === this.#shown) return;
    this.#shown = modes;
    const others = modes.filter((mode) => (!mode.rounds || mode.onFoot) && !mode.default);
    this.#root.replaceChildren(...others.map((mode) => this.#button(mode)));
  }

  /** @param {Mode} mode */
  #button({ name, label, help, rounds }) {
    const button = element("button", "", label);
    button.append(" ", element("small", "", rounds ? ON_FOOT_SUMMARY : (help ?? "")));
    button.id = `play-${name}`;
    button.title = help ?? "";
    button.setAttribute("type", "button");
    button.addEventListener("click", () => this.#join({ mode: name, quick: rounds }));
    return button;
  }
}
