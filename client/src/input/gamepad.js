/** @import { Action } from "../net/protocol.js" */
/** @import { Command, Controls } from "./controls.js" */
import { turnBetween } from "../time/interpolate.js";
import { stickAngle } from "./stick.js";

/** Gamepads send no events. A timer, unlike a frame, polls them equally often on any screen. */
const POLL_MS = 16;
/** As a share of full deflection. Wide, because a released stick springs past its centre. */
const DEAD_ZONE = 0.4;
/** A held stick wavers by about this many radians, and every change of heading is a wall. */
const WAVER = 0.015;

// Button numbers of the standard mapping.
const [A, B, X, LB, RB, LT, RT] = [0, 1, 2, 4, 5, 6, 7];
const [SELECT, START, UP, DOWN, LEFT, RIGHT] = [8, 9, 12, 13, 14, 15];

/** @type {Map<Action, number[]>} */
const ACTIONS = new Map([
  ["jump", [A, LB]],
  ["dash", [B, LT]],
  ["fire", [X, RB, RT]],
]);

/** @type {Map<number, Command>} */
const COMMANDS = new Map([
  [A, "confirm"],
  [SELECT, "mute"],
  [START, "back"],
  [UP, "up"],
  [LEFT, "left"],
  [DOWN, "down"],
  [RIGHT, "right"],
]);

/** @typedef {{axes: readonly number[], buttons: readonly {pressed: boolean}[]}} Pad */

/**
 * The direction of the D-pad, or else of the left stick, or null.
 *
 * @param {Pad} pad
 */
export function padAngle({ axes, buttons }) {
  /** @param {number} button */
  const held = (button) => (buttons[button]?.pressed ? 1 : 0);
  return (
    stickAngle(held(RIGHT) - held(LEFT), held(DOWN) - held(UP), 0) ??
    stickAngle(axes[0] ?? 0, axes[1] ?? 0, DEAD_ZONE)
  );
}

/** Turns successive readings of the gamepads into aims, actions and commands. */
export class PadReader {
  /** @type {Set<number | Action>} */
  #held = new Set();
  /** @type {number | null} */
  #angle = null;
  #controls;

  /** @param {Controls} controls */
  constructor(controls) {
    this.#controls = controls;
  }

  /** Reports the direction of the stick or the D-pad, if either is held. */
  aim() {
    if (this.#angle !== null) this.#controls.aim(this.#angle);
  }

  /** @param {Pad[]} pads */
  read(pads) {
    const angle = pads.map(padAngle).find((each) => each !== null) ?? null;
    const steady =
      angle !== null && this.#angle !== null && Math.abs(turnBetween(this.#angle, angle)) <= WAVER;
    if (!steady) {
      this.#angle = angle;
      this.aim();
    }

    for (const [action, buttons] of ACTIONS) {
      if (!pads.some((pad) => buttons.some((button) => pad.buttons[button]?.pressed))) {
        if (this.#held.delete(action)) this.#controls.release(action);
      } else if (!this.#held.has(action)) {
        this.#held.add(action);
        this.#controls.press(action);
      }
    }
    for (const [button, command] of COMMANDS) {
      if (!pads.some((pad) => pad.buttons[button]?.pressed)) {
        this.#held.delete(button);
      } else if (!this.#held.has(button)) {
        this.#held.add(button);
        this.#controls.command(command);
      }
    }
  }
}

/** @param {Controls} controls */
export function listenToGamepads(controls) {
  const reader = new PadReader(controls);
  const poll = () => reader.read(navigator.getGamepads().filter((pad) => pad !== null));
  // Where the API is missing or forbidden, as it can be on a non-secure origin, this never fires.
  addEventListener("gamepadconnected", () => setInterval(poll, POLL_MS), { once: true });
  return reader;
}
