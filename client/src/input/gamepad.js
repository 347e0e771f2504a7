/** @import { Action } from "../net/protocol.js" */
/** @import { Command, Controls, Push, Side, Spin } from "./controls.js" */
/** @import { CouchInput } from "./couch_input.js" */

import { turnBetween } from "../model/geometry.js";
import { NO_SPIN } from "./controls.js";
import { stickAngle, stickPush } from "./stick.js";

/** Gamepads send no events. A timer, unlike a frame, polls them equally often on any screen. */
const POLL_MS = 16;
/** The dead zone is a share of full deflection. It is wide, because a released stick springs past its centre. */
const DEAD_ZONE = 0.4;
/** A held stick wavers by about this many radians, and every change of heading is a wall. */
const WAVER = 0.015;
/** On foot a stray push costs only a step, so the zone is narrower, and leaves room for a walk. */
const FOOT_DEAD_ZONE = 0.25;
const FULL_RUN = 0.85;

// Button numbers of the standard mapping.
const [A, B, X, Y, LB, RB, LT, RT] = [0, 1, 2, 3, 4, 5, 6, 7];
const [SELECT, START, RIGHT_STICK, UP, DOWN, LEFT, RIGHT] = [8, 9, 11, 12, 13, 14, 15];

/** @type {Map<Action, number[]>} */
const ACTIONS = new Map([
  ["jump", [A, LB]],
  ["dash", [B, LT]],
  ["fire", [X, RB, RT]],
  ["heavy", []],
]);

/** The heavy attack cannot have Y, which gives a gamepad a seat. @type {Map<Action, number[]>} */
const ACTIONS_WITH_HEAVY = new Map([...ACTIONS, ["fire", [X, RB]], ["heavy", [RT]]]);

/** @type {Map<number, Command>} */
const COMMANDS = new Map([
  [A, "confirm"],
  [SELECT, "mute"],
  [START, "back"],
  [RIGHT_STICK, "behind"],
  [UP, "up"],
  [LEFT, "left"],
  [DOWN, "down"],
  [RIGHT, "right"],
]);

/** @typedef {{axes: readonly number[], buttons: readonly {pressed: boolean}[]}} Pad */

/** @param {Pad} pad */
function dPadOf({ buttons }) {
  /** @param {number} button */
  const held = (button) => (buttons[button]?.pressed ? 1 : 0);
  return { x: held(RIGHT) - held(LEFT), y: held(DOWN) - held(UP) };
}

/**
 * The direction of the D-pad, or else of the left stick, or null.
 *
 * @param {Pad} pad
 */
export function padAngle(pad) {
  const { x, y } = dPadOf(pad);
  return stickAngle(x, y, 0) ?? stickAngle(pad.axes[0] ?? 0, pad.axes[1] ?? 0, DEAD_ZONE);
}

/**
 * How the D-pad, or else the left stick, moves a figure on foot.
 *
 * @param {Pad} pad
 */
function padPush(pad) {
  const [x = 0, y = 0] = pad.axes;
  return stickPush(dPadOf(pad)) ?? stickPush({ x, y }, FOOT_DEAD_ZONE, FULL_RUN);
}

/**
 * How the right stick turns the camera. The square leaves a small tilt for fine aim.
 *
 * @param {Pad} pad
 * @returns {Spin | null}
 */
function padSpin({ axes }) {
  const push = stickPush({ x: axes[2] ?? 0, y: axes[3] ?? 0 }, FOOT_DEAD_ZONE);
  if (!push) return null;
  const rate = push.throttle ** 2;
  return { x: rate * Math.cos(push.angle), y: rate * Math.sin(push.angle) };
}

/**
 * The turn that the D-pad makes, or else the left stick.
 *
 * @param {Pad} pad
 * @returns {Side}
 */
function padSide({ axes, buttons }) {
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
  /** @type {Push | null} */
  #push = null;
  #spin = NO_SPIN;
  #controls;
  #hasHeavy;

  /**
   * @param {Controls} controls
   * @param {() => boolean} [hasHeavy] Whether the arena has a heavy attack.
   */
  constructor(controls, hasHeavy = () => false) {
    this.#controls = controls;
    this.#hasHeavy = hasHeavy;
  }

  /** Reports the direction of the stick or the D-pad, if either is held. */
  aim() {
    if (this.#angle !== null) this.#controls.aim(this.#angle);
    if (this.#push) this.#controls.walk(this.#push);
  }

  /** @param {Pad[]} pads */
  read(pads) {
    this.#readOnFoot(pads);
    this.#readOnCycle(pads);
    this.#readButtons(pads);
  }

  /** @param {Pad[]} pads */
  #readOnFoot(pads) {
    const push = pads.map(padPush).find((each) => each !== null) ?? null;
    const moved = push?.angle !== this.#push?.angle || push?.throttle !== this.#push?.throttle;
    this.#push = push;
    if (moved) this.#controls.walk(push);

    const spin = pads.map(padSpin).find((each) => each !== null) ?? NO_SPIN;
    if (spin.x !== this.#spin.x || spin.y !== this.#spin.y) this.#controls.look(spin);
    this.#spin = spin;
  }

  /** @param {Pad[]} pads */
  #readOnCycle(pads) {
    const angle = pads.map(padAngle).find((each) => each !== null) ?? null;
    const steady =
      angle !== null && this.#angle !== null && Math.abs(turnBetween(this.#angle, angle)) <= WAVER;
    if (!steady) {
      this.#angle = angle;
      if (angle !== null) this.#controls.aim(angle);
    }

    const side = pads.map(padSide).find((each) => each !== 0) ?? 0;
    if (side !== this.#side) this.#controls.turn(side);
    this.#side = side;
  }

  /** @param {Pad[]} pads */
  #readButtons(pads) {
    for (const [action, buttons] of this.#hasHeavy() ? ACTIONS_WITH_HEAVY : ACTIONS) {
      if (!pads.some((pad) => buttons.some((button) => pad.buttons[button]?.pressed))) {
        const wasHeld = this.#held.delete(action);
        if (wasHeld) this.#controls.release(action);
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
  /** Each gamepad's reader, by source. @type {Map<string, {reader: PadReader, pressesY: boolean}>} */
  #pads = new Map();
  #couchInput;
  #hasHeavy;

  /**
   * @param {Controls} controls The first player's.
   * @param {CouchInput} couchInput
   * @param {() => boolean} [hasHeavy] Whether the arena has a heavy attack.
   */
  constructor(controls, couchInput, hasHeavy) {
    this.first = new PadReader(controls, hasHeavy);
    this.#hasHeavy = hasHeavy;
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
        reader: new PadReader(couchInput.controlsOf(source), this.#hasHeavy),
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
 * @param {() => boolean} hasHeavy Whether the arena has a heavy attack.
 */
export function listenToGamepads(controls, couchInput, hasHeavy) {
  const gamepads = new Gamepads(controls, couchInput, hasHeavy);
  const poll = () => gamepads.read([...navigator.getGamepads()]);
  // Where the API is missing or forbidden, as it can be on a non-secure origin, this never fires.
  addEventListener("gamepadconnected", () => setInterval(poll, POLL_MS), { once: true });
  return gamepads;
}
