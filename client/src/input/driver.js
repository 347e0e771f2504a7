/** @import { Action, ClientMessage } from "../net/protocol.js" */
/** @import { State } from "../model/state.js" */
/** @import { Side } from "./controls.js" */
import { mustAskForLife, riderAt } from "../model/seats.js";
import { Actions } from "./actions.js";
import { Steering } from "./steering.js";
import { Turning } from "./turning.js";

/** Turns one player's aims, turns and presses into the messages of that player's seat. */
export class Driver {
  /** Whether the player has found out how to steer. */
  hasSteered = false;

  #state;
  #seat;
  #send;
  #heard;
  #steering;
  #turning;
  #actions;

  /**
   * @param {{state: State, seat: number, send: (message: ClientMessage) => void,
   *   heard: () => boolean}} parts `heard` tells whether input is for the game, and not for a screen.
   */
  constructor({ state, seat, send, heard }) {
    this.#state = state;
    this.#seat = seat;
    this.#heard = heard;
    /** @param {ClientMessage} message */
    this.#send = (message) => send(seat === 0 ? message : Object.assign({ seat }, message));
    this.#steering = new Steering(this.#send);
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

  /** @param {Action} action */
  press(action) {
    if (this.#steered) this.#actions.press(action);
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
  }

  /** Nobody turns before the start, or a key that is held would count up a heading that nobody sees. */
  #headingToTurn() {
    const rider = this.#steered;
    if (!rider || (this.#state.room?.phase ?? "round") !== "round") return null;
    this.hasSteered = true;
    return rider.pose.angle;
  }
}
