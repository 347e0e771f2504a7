/** @import { Action } from "../net/protocol.js" */
/** @import { Command, Controls, Side } from "./controls.js" */
/** @import { CouchInput } from "./couch_input.js" */
import { turnBetween } from "../time/interpolate.js";
import { stickAngle } from "./stick.js";

/** Gamepads send no events. A timer, unlike a frame, polls them equally often on any screen. */
const POLL_MS = 16;
/** As a share of full deflection. Wide, because a released stick springs past its centre. */
const DEAD_ZONE = 0.4;
/** A held stick wavers by about this many radians, and every change of heading is a wall. */
const WAVER = 0.015;

// Button numbers of the standard mapping.
const [A, B, X, Y, LB, RB, LT, RT] = [0, 1, 2, 3, 4, 5, 6, 7];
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

/**
 * The turn that the D-pad makes, or else the left stick.
 *
 * @param {Pad} pad
 * @returns {Side}
 */
export function padSide({ axes, buttons }) {
  const pressed =
    Number(buttons[RIGHT]?.pressed === true) - Number(buttons[LEFT]?.pressed === true);
  const push = pressed || (axes[0] ?? 0);
  if (Math.abs(push) <= DEAD_ZONE) return 0;
  return push < 0 ? -1 : 1;
}

/** Turns successive readings of the gamepads into aims, actions and commands. */
export class PadReader {
  /** @type {Set<number | Action>} */
  #held = new Set();
  /** @type {number | null} */
  #angle = null;
  /** @type {Side} */
  #side = 0;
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

    const side = pads.map(padSide).find((each) => each !== 0) ?? 0;
    if (side !== this.#side) this.#controls.turn(side);
    this.#side = side;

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

/** Every gamepad is the first player's, until its Y button takes a seat of its own. */
export class Gamepads {
  first;
  /** By source. @type {Map<string, {reader: PadReader, pressesY: boolean}>} */
  #pads = new Map();
  #couchInput;

  /**
   * @param {Controls} controls The first player's.
   * @param {CouchInput} couchInput
   */
  constructor(controls, couchInput) {
    this.first = new PadReader(controls);
    this.#couchInput = couchInput;
  }

  /** @param {string} source */
  readerOf(source) {
    return this.#pads.get(source)?.reader;
  }

  /** @param {(Pad | null)[]} slots As the browser numbers them. A gamepad keeps its slot over a reload. */
  read(slots) {
    const couchInput = this.#couchInput;
    const unseated = [];
    for (const [slot, pad] of slots.entries()) {
      const source = `pad ${slot}`;
      const known = this.#pads.get(source) ?? {
        reader: new PadReader(couchInput.controlsOf(source)),
        pressesY: false,
      };
      this.#pads.set(source, known);

      const pressesY = pad?.buttons[Y]?.pressed === true;
      if (pressesY && !known.pressesY) couchInput.joinOrLeave(source);
      known.pressesY = pressesY;

      const seated = couchInput.owns(source);
      known.reader.read(pad && seated ? [pad] : []);
      if (pad && !seated) unseated.push(pad);
    }
    this.first.read(unseated);
  }
}

/**
 * @param {Controls} controls
 * @param {CouchInput} couchInput
 */
export function listenToGamepads(controls, couchInput) {
  const gamepads = new Gamepads(controls, couchInput);
  const poll = () => gamepads.read([...navigator.getGamepads()]);
  // Where the API is missing or forbidden, as it can be on a non-secure origin, this never fires.
  addEventListener("gamepadconnected", () => setInterval(poll, POLL_MS), { once: true });
  return gamepads;
}
