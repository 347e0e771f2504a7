// The keys of the further players at one keyboard.

/** @import { Action } from "../net/protocol.js" */
/** @import { Bindings } from "./bindings.js" */
/** @import { Direction } from "./controls.js" */

/** @typedef {Direction | Action} SetControl */
/** @typedef {Partial<Record<SetControl, string>> & {left: string}} KeySet Physical keys. The left one also joins. */

/** @type {SetControl[]} */
const CYCLE_CONTROLS = ["left", "right", "jump", "dash", "fire", "heavy"];
/** Each lies under one hand, and the first ones are furthest from the first player's. */
const CYCLE_SETS = [
  "KeyJ KeyL KeyI KeyO KeyK KeyU",
  "KeyV KeyN KeyG KeyH KeyB KeyY",
  "Comma Period Slash Quote Backslash BracketRight",
  "Digit6 Digit7 Digit8 Digit9 Digit0 Minus",
  "Digit1 Digit2 Digit3 Digit4 Digit5 Backquote",
];

/** @type {SetControl[]} */
const FOOT_CONTROLS = ["left", "right", "up", "down", "jump", "dash", "fire", "heavy"];
/** Each has the left key of the same set on a cycle, so that a player joins with one key in every mode. */
const FOOT_SETS = [
  "KeyJ KeyL KeyI KeyK KeyO KeyY KeyU KeyH",
  "KeyV KeyN KeyG KeyB KeyC ShiftLeft KeyX KeyZ",
  "Comma Slash Semicolon Period ShiftRight Quote BracketLeft BracketRight",
  "Digit6 Digit9 Digit8 Digit7 Digit0 Backspace Minus Equal",
  "Digit1 Digit4 Digit3 Digit2 Digit5 Delete Backquote Backslash",
];

/** The spares replace keys that the first player has chosen. Each such choice leaves one of them free. */
const SPARES = ["KeyA", "KeyD", "KeyW", "KeyE", "KeyS", "KeyF", "KeyQ", "KeyR", "End"];

/**
 * The sets, with no key that the first player or the page has.
 *
 * @param {Bindings} bindings
 * @param {boolean} [onFoot]
 * @returns {KeySet[]}
 */
export function keySets(bindings, onFoot = false) {
  const controls = onFoot ? FOOT_CONTROLS : CYCLE_CONTROLS;
  const spares = SPARES.filter((code) => !bindings.controlOf(code));
  return (onFoot ? FOOT_SETS : CYCLE_SETS).map((usual) => {
    /** @type {KeySet} */
    const set = { left: "" };
    for (const [i, code] of usual.split(" ").entries()) {
      set[controls[i]] = bindings.controlOf(code) ? (spares.shift() ?? "") : code;
    }
    return set;
  });
}

/**
 * The set that has a key, and what the key does there.
 *
 * @param {string} code
 * @param {KeySet[]} sets
 * @returns {{source: string, control: SetControl} | undefined}
 */
export function findInSets(code, sets) {
  for (const [index, set] of sets.entries()) {
    const control = FOOT_CONTROLS.find((each) => set[each] === code);
    if (control) return { source: keySource(index), control };
  }
  return undefined;
}

/** @param {number} index Of a set. */
export function keySource(index) {
  return `keys ${index}`;
}
