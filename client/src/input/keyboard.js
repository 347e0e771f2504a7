/** @import { Action } from "../net/protocol.js" */
/** @import { Screens } from "../ui/screens.js" */
/** @import { Bindings, Key } from "./bindings.js" */
/** @import { Command, Controls } from "./controls.js" */
/** @import { CouchInput } from "./couch_input.js" */
/** @import { Keys } from "./keys.js" */
/** @import { Presses } from "./presses.js" */
import { ACTIONS } from "../model/catalog.js";
import { fixedCommand } from "./bindings.js";
import { isDirection, sideOf, vectorOf } from "./controls.js";
import { CutOffTyping } from "./cut_off_typing.js";
import { findInSets } from "./key_sets.js";
import { stickAngle, stickPush } from "./stick.js";

/** The keys that still act on the game while a text field has the focus. */
const WHILE_TYPING = new Set(["ArrowUp", "ArrowDown", "Escape", "F3"]);

/** @typedef {{command?: Command, action?: Action}} Meaning */

/**
 * The direction of the held keys, or null for none. Of two opposite keys the later one wins.
 *
 * @param {Iterable<Meaning>} held In the order they were pressed.
 */
export function keysAngle(held) {
  const { x, y } = vectorOf([...held].map(({ command }) => command));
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
  if (control === "jump" || control === "dash" || control === "fire" || control === "heavy") {
    return { command: confirm, action: control };
  }
  return { command: control ?? confirm ?? fixedCommand(key) };
}

/**
 * The page's only listener for keys. One that the guard admits goes to the top dialog, the focused
 * control or the game: to the first that has a use for it.
 */
export class Keyboard {
  /** The keys of the game that are down, by code. @type {Map<string, Meaning>} */
  #held = new Map();
  /** The latest key to go down, which is the one that repeats, and the screen that it reached. */
  #latest = { code: "", admitted: true, changes: 0 };
  #typing = new CutOffTyping();
  #parts;

  /**
   * @param {{controls: Controls, screens: Screens, presses: Presses, keys: Keys,
   *   couchInput: CouchInput, arrowsLook: () => boolean}} parts `arrowsLook` tells whether the
   *   arrows aim the camera.
   */
  constructor(parts) {
    this.#parts = parts;
    addEventListener("keydown", (event) => this.#down(event));
    addEventListener("keyup", (event) => this.#up(event));
    addEventListener("pointerdown", () => this.#typing.end());
  }

  /** Reports the direction of the keys that are held, if any are. */
  aim() {
    const angle = keysAngle(this.#held.values());
    if (angle !== null) this.#parts.controls.aim(angle);
    if (this.#side !== 0) this.#parts.controls.turn(this.#side);
    this.#walkAndLook();
  }

  releaseAll() {
    this.#held.clear();
    this.#steer();
    this.#parts.couchInput.releaseKeys();
    for (const action of ACTIONS) this.#parts.controls.release(action);
  }

  #walkAndLook() {
    const { controls } = this.#parts;
    /** @param {boolean} looks */
    const vectorOfKeys = (looks) => {
      const held = [...this.#held].filter(([code]) => this.#looks(code) === looks);
      return vectorOf(held.map(([, { command }]) => command));
    };
    controls.walk(stickPush(vectorOfKeys(false)));
    controls.look(vectorOfKeys(true));
  }

  /** @param {string} code */
  #looks(code) {
    return code.startsWith("Arrow") && this.#parts.arrowsLook();
  }

  /** @param {KeyboardEvent} event */
  #down(event) {
    const { screens, keys, couchInput } = this.#parts;
    const { bindings, labels } = keys;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (bindings.controlOf(event.code) || findInSets(event.code, keys.sets)) labels.learn(event);
    screens.arrange(performance.now());
    if (!screens.dialog) this.#typing.end();
    if (this.#typing.take(event)) {
      event.preventDefault();
      return;
    }

    const meaning = meaningOf(event, bindings);
    const inField = event.target instanceof HTMLInputElement;
    // The guard is the first player's. The others' keys operate no screen, so they cannot be too soon.
    if (!inField && !screens.wantsEveryKey && couchInput.keyDown(event)) {
      event.preventDefault();
      return;
    }

    const forField = inField && !WHILE_TYPING.has(event.code);
    // A refused key is held all the same, and steers the next life.
    if (!forField && !event.repeat) this.#held.set(event.code, meaning);
    const types = forField && event.key !== "Enter";
    if (!this.#admits(event, types ? {} : meaning)) {
      event.preventDefault();
    } else if (screens.dialog?.key?.(event)) {
      event.preventDefault();
      screens.answerPress();
    } else if (!forField) {
      this.#perform(event, meaning);
    }
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Meaning} meaning
   */
  #admits({ code, repeat, timeStamp }, meaning) {
    const { presses, screens } = this.#parts;
    const { changes } = screens.guard;
    // A key repeats only on the screen that took its press.
    if (repeat) return this.#latest.admitted && this.#latest.changes === changes;
    const admitted = presses.admitsKey(code, meaning, timeStamp);
    this.#latest = { code, admitted, changes };
    return admitted;
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Meaning} meaning
   */
  #perform(event, { command, action }) {
    const { controls, screens } = this.#parts;
    const { code, target, repeat } = event;
    if (!command && !action) return;
    // A focused button presses itself, but only once for a key that is held.
    if (target instanceof HTMLButtonElement && command === "confirm" && !repeat) return;
    event.preventDefault();

    const stepping = target instanceof Element && target.matches("[role=spinbutton]");
    if (repeat && !(stepping && isDirection(command))) return;
    if (isDirection(command)) this.#steer();
    if (action) controls.press(action);
    // An arrow that aims the camera must not also choose whom to watch.
    const onlyLooks = this.#looks(code) && !screens.takesDirections;
    if (command && !onlyLooks) controls.command(command);
  }

  /** @param {KeyboardEvent} event */
  #up(event) {
    const { code, key } = event;
    // Space presses a button as it comes up.
    if (code === this.#latest.code && !this.#latest.admitted) event.preventDefault();
    // macOS sends no keyup for a key that is released while Command is down.
    if (key === "Meta") this.releaseAll();
    const { command, action } = this.#held.get(code) ?? {};
    this.#held.delete(code);
    if (isDirection(command)) this.#steer();
    if (action) this.#parts.controls.release(action);
    this.#parts.couchInput.keyUp(code);
  }

  #steer() {
    this.aim();
    this.#parts.controls.turn(this.#side);
  }

  get #side() {
    return sideOf([...this.#held.values()].map(({ command }) => command));
  }
}
