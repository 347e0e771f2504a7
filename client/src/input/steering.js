/** @import { ClientMessage } from "../net/protocol.js" */

/** Radians a tick, about 18°: sweeping the aim across the rider is a U-turn, not a suicide. */
export const MAX_TURN = 0.314;

/** The least time between two messages, in milliseconds. The server uses one angle a tick. */
const SEND_GAP_MS = 16;

/**
 * Sends the player's aim. An aim is an absolute direction that the server turns toward, and frames
 * play no part in sending it, so the path is the same at any frame rate. An aim that repeats the
 * last is sent too, because a rule may have changed the server's since.
 */
export class Steering {
  /** The aim that waits for the gap to end. @type {{angle: number, maxTurn: number} | null} */
  #wanted = null;
  #resting = false;
  #send;

  /** @param {(message: ClientMessage) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /**
   * @param {number} angle Radians.
   * @param {number} [maxTurn] Radians a tick.
   */
  aim(angle, maxTurn = MAX_TURN) {
    // About one step of the server's headings; more digits would only cost bytes.
    this.#wanted = { angle: Math.round(angle * 1e4) / 1e4, maxTurn };
    if (!this.#resting) this.#flush();
  }

  /** Forgets the aim, as the server does for a new life. Nothing is sent until the next one. */
  reset() {
    this.#wanted = null;
  }

  #flush() {
    this.#resting = false;
    if (this.#wanted === null) return;
    this.#send({ type: "update", player: this.#wanted });
    this.#wanted = null;
    this.#resting = true;
    setTimeout(() => this.#flush(), SEND_GAP_MS);
  }
}
