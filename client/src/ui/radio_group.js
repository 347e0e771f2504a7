/** @import { Direction } from "../input/controls.js" */
import { element, setAttribute } from "./dom.js";

/**
 * Buttons of which one is chosen. They are one stop for the keyboard and the gamepad, whose left
 * and right step through them.
 *
 * @template {string | number} T
 */
export class RadioGroup {
  root;
  /** @type {Map<T, HTMLElement>} */
  buttons = new Map();
  /** @type {T | undefined} */
  #chosen;
  /** @type {T[]} */
  #barred = [];
  #change;

  /**
   * @param {string} className
   * @param {string} label
   * @param {(value: T) => void} change
   */
  constructor(className, label, change) {
    this.#change = change;
    this.root = element("div", `radios ${className}`);
    this.root.setAttribute("role", "radiogroup");
    this.root.setAttribute("aria-label", label);
  }

  /**
   * @param {T} value
   * @param {string} label
   * @returns {HTMLElement} Its button, which is empty.
   */
  add(value, label) {
    const button = element("button", "icon");
    button.title = label;
    button.dataset.value = String(value);
    button.setAttribute("type", "button");
    button.setAttribute("role", "radio");
    button.setAttribute("aria-label", label);
    button.addEventListener("click", () => this.#choose(value));
    this.buttons.set(value, button);
    this.root.append(button);
    return button;
  }

  /**
   * @param {T | undefined} chosen
   * @param {T[]} [barred] Those that cannot be chosen.
   */
  show(chosen, barred = []) {
    this.#chosen = chosen;
    this.#barred = barred.filter((value) => value !== chosen);
    const hadFocus = this.root.contains(document.activeElement);
    const stop = chosen !== undefined && this.buttons.has(chosen) ? chosen : this.#offered[0];
    for (const [value, button] of this.buttons) {
      setAttribute(button, "aria-checked", value === chosen);
      setAttribute(button, "tabindex", value === stop ? 0 : -1);
      button.toggleAttribute("disabled", this.#barred.includes(value));
    }
    if (hadFocus) this.buttons.get(stop)?.focus();
  }

  /**
   * @param {Direction} direction
   * @returns {boolean} Whether the direction was for this group.
   */
  move(direction) {
    const sideways = direction === "left" || direction === "right";
    if (!sideways || !this.root.contains(document.activeElement)) return false;
    const offered = this.#offered;
    const at = this.#chosen === undefined ? -1 : offered.indexOf(this.#chosen);
    const next = offered[at + (direction === "right" ? 1 : -1)];
    if (next !== undefined) this.#choose(next);
    return true;
  }

  get #offered() {
    return [...this.buttons.keys()].filter((value) => !this.#barred.includes(value));
  }

  /** @param {T} value */
  #choose(value) {
    if (value === this.#chosen) return;
    this.show(value, this.#barred);
    this.#change(value);
  }
}
