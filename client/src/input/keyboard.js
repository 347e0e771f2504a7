/** @import { Action } from "../protocol.js" */
/** @import { Bindings, Key } from "./bindings.js" */
/** @import { Command, Controls } from "./controls.js" */
/** @import { KeyLabels } from "./key_labels.js" */
import { fixedCommand } from "./bindings.js";
import { stickAngle } from "./stick.js";

/** @type {Map<Command | undefined, number[]>} */
const DIRECTIONS = new Map([
  ["up", [0, -1]],
  ["left", [-1, 0]],
  ["down", [0, 1]],
  ["right", [1, 0]],
]);

/** The keys that still act on the game while a text field has the focus. */
const WHILE_TYPING = new Set(["ArrowUp", "ArrowDown", "Escape", "F3"]);

/** @typedef {{command?: Command, action?: Action}} Meaning */

/**
 * The direction of the held keys, or null for none. Of two opposite keys the later one wins.
 *
 * @param {Iterable<Meaning>} held In the order they were pressed.
 */
export function keysAngle(held) {
  let [x, y] = [0, 0];
  for (const { command } of held) {
    const [dx, dy] = DIRECTIONS.get(command) ?? [0, 0];
    x = dx || x;
    y = dy || y;
  }
  return stickAngle(x, y, 0);
}

/**
 * What a key does. Space can both act and confirm: no screen that it confirms is open in play.
 *
 * @param {Key} key
 * @param {Bindings} bindings
 * @returns {Meaning}
 */
export function meaningOf(key, bindings) {
  const control = bindings.controlOf(key.code);
  const confirm = key.code === "Space" ? "confirm" : undefined;
  if (control === "jump" || control === "dash" || control === "fire") {
    return { command: confirm, action: control };
  }
  return { command: control ?? confirm ?? fixedCommand(key) };
}

/**
 * @param {Controls} controls
 * @param {Bindings} bindings
 * @param {KeyLabels} labels
 */
export function listenToKeyboard(controls, bindings, labels) {
  /** By code. @type {Map<string, Meaning>} */
  const held = new Map();
  const aim = () => {
    const angle = keysAngle(held.values());
    if (angle !== null) controls.aim(angle);
  };

  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (bindings.controlOf(event.code)) labels.learn(event);
    const { command, action } = meaningOf(event, bindings);
    if (!command && !action) return;
    if (event.target instanceof HTMLInputElement && !WHILE_TYPING.has(event.code)) return;
    // A focused button presses itself, but not for a jump that was held as the button appeared.
    if (event.target instanceof HTMLButtonElement && command === "confirm" && !event.repeat) return;
    event.preventDefault();
    const stepping = event.target instanceof Element && event.target.matches("[role=spinbutton]");
    if (event.repeat && !(stepping && DIRECTIONS.has(command))) return;
    held.set(event.code, { command, action });
    if (DIRECTIONS.has(command)) aim();
    if (action) controls.press(action);
    if (command) controls.command(command);
  });
  addEventListener("keyup", ({ code }) => {
    const { command, action } = held.get(code) ?? {};
    held.delete(code);
    if (DIRECTIONS.has(command)) aim();
    if (action) controls.release(action);
  });
  // A key released in another window sends no keyup.
  addEventListener("blur", () => {
    held.clear();
    controls.release("dash");
  });
}
