/** @import { Action, ClientMessage } from "../net/protocol.js" */
/** @import { State } from "../model/state.js" */
/** @import { Push, Side } from "./controls.js" */

import { phaseOf } from "../model/match.js";
import { waitsToStart } from "../model/powers.js";
import { mustAskForLife, riderAt } from "../model/seats.js";
import { Actions } from "./actions.js";
import { Steering } from "./steering.js";
import { Turning } from "./turning.js";
import { Walking } from "./walking.js";

/** Turns one player's aims, turns, pushes and presses into the messages of that player's seat. */
export class Driver {
  /** Whether the player has found out how to steer. */
  hasSteered = false;
  /** The share of a run that the player asks of a figure on foot. */
  throttle = 0;

  #state;
  #seat;
  #send;
  #heard;
  #steering;
  #turning;
  #actions;
  #walking;
  #rotation;
  /** What each device holds, with the latest to have changed last. @type {Map<string, Push>} */
  #pushes = new Map();

  /**
   * @param {{state: State, seat: number, send: (message: ClientMessage) => void,
   *   heard: () => boolean, rotation?: () => number}} parts `heard` tells whether input is for the
   *   game, and not for a screen. `rotation` is the angle from the screen's directions to the arena's.
   */
  constructor({ state, seat, send, heard, rotation = () => 0 }) {
    this.#state = state;
    this.#seat = seat;
    this.#heard = heard;
    this.#rotation = rotation;
    /** @param {ClientMessage} message */
    this.#send = (message) => send(seat === 0 ? message : Object.assign({ seat }, message));
    this.#steering = new Steering(this.#send);
    this.#walking = new Walking(this.#send);
    this.#turning = new Turning(state, this.#steering, () => this.#headingToTurn());
    this.#actions = new Actions(state, this.#send, () => riderAt(state, seat));
  }

  /** The rider or the ghost, while the player can steer it. */
  get #steered() {
    const rider = riderAt(this.#state, this.#seat);
    return (rider?.alive || rider?.ghost) && this.#heard() ? rider : undefined;
  }

  /** @param {number} angle */
  aim(angle) {
    if (!this.#steered) return;
    this.#steering.aim(angle);
    this.hasSteered = true;
  }

  /** @param {Side} side */
  turn(side) {
    this.#turning.turn(side);
  }

  /**
   * @param {string} device
   * @param {Push | null} push It is remembered while the figure cannot move, and applies when it can.
   */
  walk(device, push) {
    this.#pushes.delete(device);
    if (push) this.#pushes.set(device, push);
    this.keepWalking();
  }

  /** Lets go of every push. */
  halt() {
    this.#pushes.clear();
    this.keepWalking();
  }

  /** Call often: the camera, the screens and the rider's life all change what a push comes to. */
  keepWalking() {
    this.throttle = 0;
    const rider = this.#state.catalog.onFoot ? riderAt(this.#state, this.#seat) : undefined;
    if (!rider?.alive && !rider?.ghost) return;

    const push = this.#heard() ? [...this.#pushes.values()].at(-1) : undefined;
    if (push) {
      this.hasSteered = true;
      this.throttle = push.throttle;
      this.#walking.go({ ...push, angle: push.angle + this.#rotation() }, rider.pose.angle);
    } else if (!waitsToStart(rider)) {
      this.#walking.go(null, rider.pose.angle);
    }
  }

  /** Has the next `keepWalking` send its push or its stop, even if that has been sent before. */
  forgetWalk() {
    this.#walking.forget();
  }

  /**
   * @param {Action} action
   * @param {number} [toward] The arena angle that a figure on foot is to face for it.
   */
  press(action, toward) {
    if (!this.#steered) return;
    if (this.#state.catalog.onFoot) {
      this.keepWalking();
      this.#walking.prepare(toward);
    }
    this.#actions.press(action);
    // The run goes on in its own direction, once the move has taken its aim.
    this.keepWalking();
  }

  /** @param {Action} action */
  release(action) {
    this.#actions.release(action);
  }

  /** Asks for a new life, if that is what the player is waiting for. */
  respawn() {
    if (this.#heard() && mustAskForLife(this.#state, this.#seat)) this.#send({ type: "respawn" });
  }

  /** Call when the rider starts a life, since the server has then forgotten its aim. */
  spawned() {
    this.#steering.reset();
    this.#turning.reset();
    this.#walking.forget();
  }

  /** Nobody turns before the start, or a key that is held would count up a heading that nobody sees. */
  #headingToTurn() {
    const rider = this.#steered;
    if (!rider || phaseOf(this.#state) !== "round") return null;
    this.hasSteered = true;
    return rider.pose.angle;
  }
}
