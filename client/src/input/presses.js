// Describes the presses of each device to the guard.

/** @import { Action } from "../net/protocol.js" */
/** @import { State } from "../model/state.js" */
/** @import { Screens } from "../ui/screens.js" */
/** @import { Meaning } from "./keyboard.js" */
import { offers } from "../model/catalog.js";
import { isDirection } from "./controls.js";
import { buttonAction } from "./mouse_buttons.js";

/** Two presses within this many CSS pixels are in one place. A thumb is not exact. */
const SAME_PLACE = 30;

/** The buttons that step or toggle, and so are pressed twice on purpose. */
const REPEATING = ":is(.icon, .choice, .switch, .chip, .tab, #keypad button):not([data-once])";

/** @param {Element | null} control */
function actsOnce(control) {
  return control instanceof HTMLButtonElement && !control.matches(REPEATING);
}

/** @param {{x: number, y: number}} place */
function buttonAt({ x, y }) {
  return document.elementFromPoint(x, y)?.closest("button") ?? null;
}

/** @param {EventTarget | null} target */
function buttonOf(target) {
  return target instanceof Element ? target.closest("button") : null;
}

/** Stops the clicks and taps that the guard refuses, and answers for keys and gamepad buttons. */
export class Presses {
  /** Where the latest run of clicks or taps began, and the button that was there. */
  #place = { x: -Infinity, y: -Infinity, name: "", button: /** @type {Element | null} */ (null) };
  /** The pointer's press whose click is yet to come. @type {{admitted: boolean, changes: number,
   *   button: Element | null} | null} */
  #down = null;
  #screens;
  #state;

  /**
   * @param {Screens} screens
   * @param {State} state
   */
  constructor(screens, state) {
    this.#screens = screens;
    this.#state = state;
    const first = { capture: true };
    addEventListener("pointerdown", (event) => this.#pointerDown(event), first);
    addEventListener("mousedown", (event) => this.#mouseDown(event), first);
    addEventListener("click", (event) => this.#click(event), first);
  }

  /**
   * Whether a key or a gamepad's button is meant for the screen that is on top.
   *
   * @param {string} source Names the key or the button.
   * @param {Meaning} meaning
   * @param {number} at
   */
  admitsKey(source, { command, action }, at) {
    const { dialog, guard } = this.#screens;
    const focused = document.activeElement;
    const confirms = command === "confirm" && dialog !== undefined;
    const steers = isDirection(command);
    return guard.admits({
      source,
      at,
      // A field that still has the focus is the one that the player has been typing in.
      operates: (confirms || steers) && !(focused instanceof HTMLInputElement),
      rides: steers || this.#offers(action),
      single: confirms,
      once: actsOnce(focused),
    });
  }

  /** @param {Action | undefined} action */
  #offers(action) {
    return action !== undefined && offers(this.#state.catalog, action);
  }

  /** @param {PointerEvent} event */
  #pointerDown(event) {
    const { x, y, pointerType, timeStamp } = event;
    const screens = this.#screens;
    screens.arrange(performance.now());
    const button = buttonOf(event.target);
    const touches = pointerType !== "mouse";
    const steers = touches && !button && !screens.dialog;

    const before = this.#place;
    const near = Math.hypot(x - before.x, y - before.y) <= SAME_PLACE;
    // A list can put another button under the pointer with no change of screen.
    const displaced = near && buttonAt(before) !== before.button;
    const name = near ? before.name : `${x},${y}`;
    const admitted = screens.guard.admits({
      source: `${name} button ${event.button}`,
      at: timeStamp,
      operates: true,
      rides: touches || this.#offers(buttonAction(event.button, this.#state.catalog)),
      single: !steers,
      once: displaced || (button === before.button && actsOnce(button)),
    });

    this.#down = { admitted, button, changes: screens.guard.changes };
    if (admitted) this.#place = { x, y, name, button: buttonAt(event) };
    else event.stopPropagation();
  }

  /** @param {MouseEvent} event Its default is to move the focus. */
  #mouseDown(event) {
    if (this.#down?.admitted !== false) return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {MouseEvent} event */
  #click(event) {
    // A click with no count comes from a key, which has been judged, or from a script.
    const down = event.detail > 0 ? this.#down : null;
    this.#screens.arrange(performance.now());
    if (!down) return;
    this.#down = null;

    // A tap clicks what is under the finger as it lifts, which may not be what it landed on.
    const changed = down.changes !== this.#screens.guard.changes;
    const strayed = changed && buttonOf(event.target) !== down.button;
    if (down.admitted && !strayed) return;
    event.preventDefault();
    event.stopPropagation();
  }
}
