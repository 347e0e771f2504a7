/** @import { Action } from "../net/protocol.js" */
/** @import { Command, Direction } from "./controls.js" */
import { Stored } from "../tab/storage.js";

/** @typedef {Direction | Action} Control What a player can give a key of their choice. */
/** @typedef {{code: string, key?: string}} Key A physical key, and what the layout prints on it. */

/**
 * By physical key: WASD on QWERTY is ZQSD on AZERTY. Not Shift for the dash: five presses of it
 * raise a dialog on Windows.
 *
 * @type {Record<Control, string>}
 */
const DEFAULTS = {
  up: "KeyW",
  left: "KeyA",
  down: "KeyS",
  right: "KeyD",
  jump: "Space",
  dash: "KeyE",
  fire: "KeyF",
};

export const CONTROLS = /** @type {Control[]} */ (Object.keys(DEFAULTS));

/** These never change, so no choice of keys can lock a player out. @type {Map<string, Command>} */
const FIXED = new Map([
  ["ArrowUp", "up"],
  ["ArrowLeft", "left"],
  ["ArrowDown", "down"],
  ["ArrowRight", "right"],
  ["Enter", "confirm"],
  ["NumpadEnter", "confirm"],
  ["Escape", "back"],
  ["KeyM", "mute"],
  ["KeyP", "patterns"],
  ["KeyT", "chat"],
  ["F3", "stats"],
]);

/** The keys that browsers and systems leave to a page. */
const USABLE =
  /^(Key[A-Z]|Digit\d|(Numpad|Intl)\w{1,9}|(Shift|Bracket)(Left|Right)|Space|Comma|Period|Slash|Semicolon|Quote|Backquote|Backslash|Minus|Equal|Backspace|Insert|Delete|Home|End|Page(Up|Down))$/;

/**
 * What a key does whatever the bindings. A letter stands for a word, so it also counts wherever the
 * layout prints it. Autofill sends events that have no `key`.
 *
 * @param {Key} key
 */
export function fixedCommand({ code, key }) {
  return FIXED.get(`Key${key?.toUpperCase()}`) ?? FIXED.get(code);
}

/**
 * @param {unknown} code
 * @returns {code is string}
 */
function isBindable(code) {
  return typeof code === "string" && USABLE.test(code) && !FIXED.has(code);
}

/** The player's keys. Every control has exactly one, and no two share it. */
export class Bindings {
  /** @type {Stored<Record<Control, string>>} */
  #saved = new Stored("localStorage", "keys");
  #codes = { ...DEFAULTS };
  /** The stored value as this tab last saw it, in JSON. */
  #seen = "";

  constructor() {
    this.#catchUp();
    this.#saved.watch(() => this.#catchUp());
  }

  /** @param {Control} control */
  codeOf(control) {
    return this.#codes[control];
  }

  /** @param {string} code */
  controlOf(code) {
    return CONTROLS.find((control) => this.#codes[control] === code);
  }

  /**
   * Gives a control a key. A control that had that key gets this one's old key.
   *
   * @param {Control} control
   * @param {Key} key
   * @returns {{bound: boolean, swapped?: Control}}
   */
  bind(control, key) {
    this.#catchUp(); // A tab that the browser had frozen has missed the other tabs' events.
    const holder = this.controlOf(key.code);
    if (!holder && (!isBindable(key.code) || fixedCommand(key))) return { bound: false };
    if (holder) this.#codes[holder] = this.#codes[control];
    this.#codes[control] = key.code;
    this.#saved.writeFields(this.#codes);
    this.#seen = JSON.stringify(this.#saved.readFields());
    return { bound: true, swapped: holder === control ? undefined : holder };
  }

  reset() {
    this.#codes = { ...DEFAULTS };
    this.#saved.write(null);
    this.#seen = JSON.stringify(this.#saved.readFields());
  }

  /** Takes the stored keys only if they have changed, since blocked storage lacks this tab's own. */
  #catchUp() {
    const saved = this.#saved.readFields();
    const text = JSON.stringify(saved);
    if (text === this.#seen) return;
    this.#seen = text;

    this.#codes = { ...DEFAULTS };
    const codes = CONTROLS.map((control) => saved[control]).filter(isBindable);
    if (new Set(codes).size < CONTROLS.length) return;
    for (const [i, control] of CONTROLS.entries()) this.#codes[control] = codes[i];
  }
}
