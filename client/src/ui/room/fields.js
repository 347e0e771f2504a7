// The controls of a setting. Each is one stop for the keyboard and the gamepad.

/** @import { Look } from "../../model/catalog.js" */
import { element, setAttribute, setText } from "../dom.js";
import { iconButton, iconOf } from "../icon.js";

// Holding an arrow steps again after a pause, and then steadily. Milliseconds.
const HOLD_MS = 450;
const REPEAT_MS = 90;

/** @typedef {string | number | boolean} Value */

/** One of a list of values, between two arrows. */
export class Stepper {
  root;
  #text = element("span", "value");
  #arrows;
  #change;
  #format;
  /** @type {Value} */
  #value = "";
  #editable = false;
  #timer = 0;

  /**
   * @param {string} label
   * @param {Value[]} values
   * @param {(value: Value) => void} change
   * @param {(value: string) => string} [format]
   */
  constructor(label, values, change, format = (value) => value) {
    this.values = values;
    this.#change = change;
    this.#format = format;
    this.#arrows = [
      this.#arrow(-1, "less", "m15 5-7 7 7 7"),
      this.#arrow(1, "more", "m9 5 7 7-7 7"),
    ];
    const [less, more] = this.#arrows;
    this.root = element("div", "stepper", element("span", "", label), less, this.#text, more);
    this.root.setAttribute("role", "spinbutton");
    this.root.setAttribute("aria-label", label);
  }

  /**
   * @param {Value} value
   * @param {boolean} editable
   */
  show(value, editable) {
    this.#value = value;
    this.#editable = editable;
    const text = this.#format(String(value));
    setText(this.#text, text);
    setAttribute(this.root, "aria-valuetext", text);
    setAttribute(this.root, "aria-readonly", !editable);
    setAttribute(this.root, "tabindex", editable ? 0 : -1);
    this.#arrows[0].classList.toggle("spent", this.#next(-1) === undefined);
    this.#arrows[1].classList.toggle("spent", this.#next(1) === undefined);
  }

  /** @param {1 | -1} step */
  step(step) {
    const next = this.#next(step);
    if (!this.#editable || next === undefined) return;
    this.#value = next;
    this.#change(next);
  }

  /**
   * The value that a step leads to. A number need not be one of those on offer, which change.
   *
   * @param {1 | -1} step
   * @returns {Value | undefined}
   */
  #next(step) {
    const value = this.#value;
    if (typeof value !== "number") return this.values[this.values.indexOf(value) + step];
    if (step > 0) return this.values.find((offered) => Number(offered) > value);
    return this.values.findLast((offered) => Number(offered) < value);
  }

  /**
   * @param {1 | -1} step
   * @param {string} name
   * @param {string} d
   */
  #arrow(step, name, d) {
    const arrow = iconButton(name, name, d);
    arrow.tabIndex = -1;
    let repeated = false;
    const repeat = () => {
      // An arrow that is hidden under the finger would never hear of the release.
      if (arrow.offsetParent === null) return;
      repeated = true;
      this.step(step);
      this.#timer = setTimeout(repeat, REPEAT_MS);
    };
    // The first step waits for the click, so that a finger that only scrolls changes nothing.
    arrow.addEventListener("click", () => {
      if (!repeated) this.step(step);
    });
    arrow.addEventListener("pointerdown", ({ button }) => {
      repeated = false;
      clearTimeout(this.#timer);
      if (button === 0) this.#timer = setTimeout(repeat, HOLD_MS);
    });
    for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
      arrow.addEventListener(type, () => clearTimeout(this.#timer));
    }
    arrow.addEventListener("contextmenu", (event) => event.preventDefault());
    return arrow;
  }
}

/** On or off. */
export class Switch {
  root;
  #on = false;

  /**
   * @param {string} label
   * @param {(value: Value) => void} change
   */
  constructor(label, change) {
    this.root = element("button", "switch", label);
    this.root.addEventListener("click", () => change(!this.#on));
  }

  /**
   * @param {Value} value
   * @param {boolean} editable
   */
  show(value, editable) {
    this.#on = value === true;
    setAttribute(this.root, "aria-pressed", this.#on);
    this.root.toggleAttribute("disabled", !editable);
  }
}

/** A switch small enough to share a row: a picture that is lit, or dark and struck out. */
export class Chip extends Switch {
  /**
   * @param {Look} look
   * @param {(value: Value) => void} change
   */
  constructor(look, change) {
    super(look.label, change);
    this.root.className = "chip";
    this.root.style.setProperty("--look", look.color);
    this.root.title = look.help ? `${look.label}: ${look.help}` : look.label;
    this.root.replaceChildren(iconOf(look), element("span", "", look.label));
  }
}
