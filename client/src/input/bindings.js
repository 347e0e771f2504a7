/** @import { Action } from "../net/protocol.js" */
/** @import { Command, Direction } from "./controls.js" */
import { Stored } from "../tab/storage.js";

/** @typedef {Direction | Action | "view" | "behind"} Control What a player can give a key of their choice. */
/** @typedef {{code: string, key?: string}} Key A physical key, and what the layout prints on it. */
/** @typedef {Partial<Record<Control, string>>} Codes */

/**
 * The usual keys go by place, so WASD on QWERTY is ZQSD on AZERTY. The dash is not on Shift: five
 * presses of that in a row raise a dialog on Windows, and some modes have no other move to come between dashes.
 *
 * @type {Codes}
 */
const ONE_HAND = {
  up: "KeyW",
  left: "KeyA",
  down: "KeyS",
  right: "KeyD",
  jump: "Space",
  dash: "KeyE",
  fire: "KeyF",
  heavy: "KeyQ",
  view: "KeyR",
};

/** On foot the attacks go to the other hand. The rest is as on a cycle, until it is changed. @type {Codes} */
const ON_FOOT = { dash: "ShiftLeft", fire: "KeyJ", heavy: "KeyK", behind: "KeyC" };

export const CONTROLS = /** @type {Control[]} */ (Object.keys(ONE_HAND));

/** Stored keys that lack any of these are not the page's. Earlier releases had no others. */
const ALWAYS_STORED = CONTROLS.filter((control) => control !== "heavy" && control !== "view");

/** A control whose usual key has been given to another takes the first of these that is free. */
const SUBSTITUTES = [..."EFQRZXYUHBN"].map((letter) => `Key${letter}`);

/** The fixed keys never change, so no choice of keys can lock a player out. @type {Map<string, Command>} */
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

/**
 * Gives every control a key of its own: the chosen one, or else the usual one, or else a substitute.
 *
 * @param {Record<string, unknown>} chosen
 * @param {Codes} usual
 * @returns {Codes}
 */
function completed(chosen, usual) {
  const controls = /** @type {Control[]} */ (Object.keys(usual));
  /** @type {Codes} */
  const codes = {};
  /** @param {unknown} code */
  const isFree = (code) => isBindable(code) && !Object.values(codes).includes(code);

  for (const source of [chosen, usual]) {
    for (const control of controls) {
      if (!codes[control] && isFree(source[control])) codes[control] = String(source[control]);
    }
  }
  for (const control of controls) codes[control] ??= SUBSTITUTES.find(isFree);
  return codes;
}

/** One table of the player's keys. Every control has exactly one, and no two share it. */
export class Bindings {
  /** @type {Stored<Codes>} */
  #saved;
  /** The keys that the player has chosen, if any. @type {Record<string, unknown>} */
  #chosen = {};
  /** @type {Codes} */
  #codes = {};
  /** The stored value as this tab last saw it, in JSON. */
  #seen = "";
  /** The table whose keys this one has, where it has none of its own. @type {Bindings | undefined} */
  #parent;
  /** The parent's keys when `#codes` was worked out. @type {Codes | undefined} */
  #inherited;

  /** @param {Bindings} [onCycle] Makes this the table for riders on foot. */
  constructor(onCycle) {
    this.#parent = onCycle;
    this.#saved = new Stored("localStorage", onCycle ? "keysOnFoot" : "keys");
    this.#catchUp();
    this.#saved.watch(() => this.#catchUp());
  }

  /** @returns {Control[]} */
  get controls() {
    return this.#parent ? [...CONTROLS, "behind"] : CONTROLS;
  }

  /** @param {Control} control */
  codeOf(control) {
    return this.#current[control] ?? "";
  }

  /** @param {string} code */
  controlOf(code) {
    return this.controls.find((control) => this.#current[control] === code);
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

    const codes = { ...this.#current };
    if (holder) codes[holder] = codes[control];
    codes[control] = key.code;
    this.#choose(codes);
    this.#saved.writeFields(codes);
    this.#seen = JSON.stringify(this.#saved.readFields());
    return { bound: true, swapped: holder === control ? undefined : holder };
  }

  reset() {
    this.#choose({});
    this.#saved.write(null);
    this.#seen = JSON.stringify(this.#saved.readFields());
  }

  /** @returns {Codes} */
  get #current() {
    if (this.#parent && this.#parent.#codes !== this.#inherited) this.#choose(this.#chosen);
    return this.#codes;
  }

  /** @param {Record<string, unknown>} chosen */
  #choose(chosen) {
    this.#chosen = chosen;
    this.#inherited = this.#parent ? this.#parent.#codes : undefined;
    this.#codes = completed(chosen, this.#parent ? { ...this.#inherited, ...ON_FOOT } : ONE_HAND);
  }

  /** Takes the stored keys only if they have changed, since blocked storage lacks this tab's own. */
  #catchUp() {
    const saved = this.#saved.readFields();
    const text = JSON.stringify(saved);
    if (text === this.#seen) return;
    this.#seen = text;

    const codes = ALWAYS_STORED.map((control) => saved[control]).filter(isBindable);
    this.#choose(new Set(codes).size === ALWAYS_STORED.length ? saved : {});
  }
}
