/** @import { Key } from "./bindings.js" */
import { Stored } from "../tab/storage.js";

/** What QWERTY prints, where a code does not say. */
const PUNCTUATION = new Map([
  ["Backquote", "`"],
  ["Minus", "-"],
  ["Equal", "="],
  ["BracketLeft", "["],
  ["BracketRight", "]"],
  ["Backslash", "\\"],
  ["IntlBackslash", "<"],
  ["Semicolon", ";"],
  ["Quote", "'"],
  ["Comma", ","],
  ["Period", "."],
  ["Slash", "/"],
]);

/** @param {string} code */
function dependsOnLayout(code) {
  return /^(Key|Digit|Intl)/.test(code) || PUNCTUATION.has(code);
}

/**
 * @param {unknown} text
 * @returns {text is string}
 */
function isCharacter(text) {
  return typeof text === "string" && /^\S$/u.test(text);
}

/**
 * What the player's layout prints on each key. Only Chromium on a secure origin will say, so this
 * also learns from the keys as they are pressed, and assumes QWERTY until then.
 */
export class KeyLabels {
  /** @type {Stored<Record<string, string>>} */
  #saved = new Stored("localStorage", "keyLabels");
  /** The character on each key, by code. @type {Map<string, string>} */
  #printed = new Map();

  constructor() {
    for (const [code, key] of Object.entries(this.#saved.readFields())) {
      if (isCharacter(key)) this.#printed.set(code, key);
    }
  }

  /** @param {string} code */
  of(code) {
    const printed = dependsOnLayout(code) && (this.#printed.get(code) ?? PUNCTUATION.get(code));
    // A letter whose capital is two letters, as that of ß is, stays small.
    if (printed) return isCharacter(printed.toUpperCase()) ? printed.toUpperCase() : printed;
    return code
      .replace(/^(Key|Digit)/, "")
      .replace(/^(Shift|Control|Alt|Meta)(Left|Right)$/, "$2$1")
      .replace(/([a-z])([A-Z\d])/g, "$1 $2");
  }

  /** @param {Key & {shiftKey?: boolean, altKey?: boolean}} press */
  learn({ code, key = "", shiftKey, altKey }) {
    if (shiftKey || altKey || !dependsOnLayout(code) || !isCharacter(key)) return;
    if (this.#printed.get(code) === key) return;
    this.#printed.set(code, key);
    this.#saved.writeFields({ [code]: key });
  }

  /** @param {{keyboard?: {getLayoutMap: () => Promise<Iterable<[string, string]>>}}} browser */
  async ask({ keyboard }) {
    try {
      for (const [code, key] of (await keyboard?.getLayoutMap()) ?? []) {
        if (isCharacter(key)) this.#printed.set(code, key);
      }
    } catch {
      // A frame is refused the layout. The labels are still learnt from presses.
    }
  }
}
