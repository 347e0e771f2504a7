// The keys of the further players at one keyboard.

/** @import { Action } from "../net/protocol.js" */
/** @import { Bindings } from "./bindings.js" */

/** @typedef {"left" | "right" | Action} SetControl */
/** @typedef {Record<SetControl, string>} KeySet Physical keys. The left one also joins. */

/** Each lies under one hand, and the first ones are furthest from the first player's. @type {KeySet[]} */
const SETS = [
  { left: "KeyJ", right: "KeyL", jump: "KeyI", dash: "KeyO", fire: "KeyK" },
  { left: "KeyV", right: "KeyN", jump: "KeyG", dash: "KeyH", fire: "KeyB" },
  { left: "Comma", right: "Period", jump: "Slash", dash: "Quote", fire: "Backslash" },
  { left: "Digit6", right: "Digit7", jump: "Digit8", dash: "Digit9", fire: "Digit0" },
  { left: "Digit1", right: "Digit2", jump: "Digit3", dash: "Digit4", fire: "Digit5" },
];

/** These replace keys that the first player has chosen. Each such choice leaves one of them free. */
const SPARES = ["KeyA", "KeyD", "KeyW", "KeyE", "KeyS", "KeyF", "KeyZ", "KeyX", "KeyC"];

export const SET_CONTROLS = /** @type {SetControl[]} */ (Object.keys(SETS[0]));

/**
 * The sets, with no key that the first player or the page has.
 *
 * @param {Bindings} bindings
 * @returns {KeySet[]}
 */
export function keySets(bindings) {
  const spares = SPARES.filter((code) => !bindings.controlOf(code));
  return SETS.map((usual) => {
    const set = { ...usual };
    for (const control of SET_CONTROLS) {
      if (bindings.controlOf(set[control])) set[control] = spares.shift() ?? "";
    }
    return set;
  });
}

/**
 * The set that has a key, and what the key does there.
 *
 * @param {string} code
 * @param {Bindings} bindings
 * @returns {{source: string, control: SetControl} | undefined}
 */
export function findInSets(code, bindings) {
  for (const [index, set] of keySets(bindings).entries()) {
    const control = SET_CONTROLS.find((each) => set[each] === code);
    if (control) return { source: keySource(index), control };
  }
  return undefined;
}

/** @param {number} index Of a set. */
export function keySource(index) {
  return `keys ${index}`;
}
