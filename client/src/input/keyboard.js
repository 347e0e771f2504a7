/** @import { Action } from "../protocol.js" */
/** @import { Screens } from "../ui/screens.js" */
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

/** The page's only listener for keys. Each goes to the top dialog, a focused control or the game. */
export class Keyboard {
  /** By code. @type {Map<string, Meaning>} */
  #held = new Map();
  #parts;

  /** @param {{controls: Controls, screens: Screens, bindings: Bindings, labels: KeyLabels}} parts */
  constructor(parts) {
    this.#parts = parts;
    addEventListener("keydown", (event) => this.#down(event));
    addEventListener("keyup", (event) => this.#up(event));
    // A key released in another window sends no keyup.
    addEventListener("blur", () => this.#releaseAll());
  }

  /** Reports the direction of the keys that are held, if any are. */
  aim() {
    const angle = keysAngle(this.#held.values());
    if (angle !== null) this.#parts.controls.aim(angle);
  }

  /** @param {KeyboardEvent} event */
  #down(event) {
    const { controls, screens, bindings, labels } = this.#parts;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (bindings.controlOf(event.code)) labels.learn(event);
    if (screens.dialog?.key?.(event)) {
      event.preventDefault();
      return;
    }

    const { command, action } = meaningOf(event, bindings);
    if (!command && !action) return;
    if (event.target instanceof HTMLInputElement && !WHILE_TYPING.has(event.code)) return;
    // A focused button presses itself, but not for a jump that was held as the button appeared.
    if (event.target instanceof HTMLButtonElement && command === "confirm" && !event.repeat) return;
    event.preventDefault();
    const stepping = event.target instanceof Element && event.target.matches("[role=spinbutton]");
    if (event.repeat && !(stepping && DIRECTIONS.has(command))) return;
    this.#held.set(event.code, { command, action });
    if (DIRECTIONS.has(command)) this.aim();
    if (action) controls.press(action);
    if (command) controls.command(command);
  }

  /** @param {KeyboardEvent} event */
  #up({ code, key }) {
    // macOS sends no keyup for a key that is released while Command is down.
    if (key === "Meta") this.#releaseAll();
    const { command, action } = this.#held.get(code) ?? {};
    this.#held.delete(code);
    if (DIRECTIONS.has(command)) this.aim();
    if (action) this.#parts.controls.release(action);
  }

  #releaseAll() {
    this.#held.clear();
    this.#parts.controls.release("dash");
  }
}
