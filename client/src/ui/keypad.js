/** @import { Direction } from "../input/controls.js" */
import { byId, element, setShown, setText } from "./dom.js";
import { moveFocus } from "./focus.js";

/** Matches #keypad-keys in styles/dialogs.css. */
const COLUMNS = 10;
const CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789?";

/** Lets a gamepad type into a field and submit its form. */
export class Keypad {
  root = byId("keypad");
  primary;
  #text = byId("keypad-text");
  /** @type {HTMLInputElement | null} */
  #field = null;

  constructor() {
    const keys = [
      ...[...CHARACTERS].map((letter) => this.#key(letter, letter, (text) => text + letter)),
      this.#key("␣", "Space", (text) => `${text} `),
      this.#key("←", "Delete", (text) => [...text].slice(0, -1).join("")),
    ];
    const done = element("button", "primary", "OK");
    done.addEventListener("click", () => {
      this.close();
      this.#field?.form?.requestSubmit();
    });
    byId("keypad-keys").append(...keys, done);
    this.primary = keys[0];
  }

  /** The field that is being typed into, if one is. */
  get field() {
    return this.root.hidden ? null : this.#field;
  }

  /** @param {HTMLInputElement} field */
  open(field) {
    this.#field = field;
    setText(byId("keypad-title"), field.placeholder);
    setText(this.#text, field.value);
    setShown(this.root, true);
  }

  close() {
    setShown(this.root, false);
  }

  /** @param {Direction} direction */
  move(direction) {
    moveFocus(this.root, { up: -COLUMNS, down: COLUMNS, left: -1, right: 1 }[direction]);
    return true;
  }

  /**
   * @param {string} face
   * @param {string} name
   * @param {(text: string) => string} edit
   */
  #key(face, name, edit) {
    const key = element("button", "", face);
    key.setAttribute("aria-label", name);
    key.addEventListener("click", () => {
      if (!this.#field) return;
      this.#field.value = edit(this.#field.value).slice(0, this.#field.maxLength);
      setText(this.#text, this.#field.value);
    });
    return key;
  }
}
