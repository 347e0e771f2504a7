/** @import { ClientMessage } from "../net/protocol.js" */
/** @import { Push } from "./controls.js" */

import { turnBetween } from "../model/geometry.js";
import { MAX_TURN } from "./steering.js";

// Every change of a figure's aim or throttle is sent on to all the other players, so both move in steps.
const DIRECTIONS = 128;
const THROTTLE_STEPS = 4;

/** The least time between two messages, in milliseconds. The server uses one aim a tick. */
const SUDDEN_GAP_MS = 16;
/** The least time before a small correction, such as a turning camera or a wavering thumb makes. */
const GRADUAL_GAP_MS = 66;
/** A turn of this many radians is a change of mind. It is less than the step between two keys. */
const SUDDEN_TURN = 0.6;
/** An attack's aim stands for two ticks, since a later aim on the attack's own tick would replace it. */
const STRIKE_MS = 36;

/** @param {number} angle */
function nearestDirection(angle) {
  const step = (2 * Math.PI) / DIRECTIONS;
  const steps = Math.round(turnBetween(0, angle) / step);
  // Half a turn has two names, and so has zero. Each must compare equal to itself.
  const named = steps === -DIRECTIONS / 2 ? -steps : steps;
  return Math.round(named * step * 1e4) / 1e4 || 0;
}

/** Sends where a figure on foot is to go. Its `Push`es are in the arena's directions. */
export class Walking {
  /** What the server has, or null if that is not known. @type {Push | null} */
  #sent = null;
  #sentAt = -Infinity;
  /** Nothing is sent before this time, on `performance.now()`. */
  #quietUntil = -Infinity;
  /** What waits for its turn to be sent. @type {Push | null} */
  #pending = null;
  #timer = 0;
  #send;

  /** @param {(message: ClientMessage) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /**
   * Asks for a movement. It may be called at any rate, and the last call always takes effect.
   *
   * @param {Push | null} push Null to stand still.
   * @param {number} facing The figure's heading as drawn.
   */
  go(push, facing) {
    const wanted = push
      ? {
          angle: nearestDirection(push.angle),
          throttle: Math.ceil(push.throttle * THROTTLE_STEPS) / THROTTLE_STEPS,
        }
      : { angle: this.#sent?.angle ?? facing, throttle: 0 };
    const same = wanted.angle === this.#sent?.angle && wanted.throttle === this.#sent.throttle;
    this.#pending = same ? null : wanted;
    this.#sendWhenDue();
  }

  /**
   * Call just before a move, which takes the aim of its first tick.
   *
   * @param {number} [angle] Where to face for it, if not the way that the figure is going.
   */
  prepare(angle) {
    if (angle === undefined) {
      if (this.#pending && performance.now() >= this.#quietUntil) this.#flush(this.#pending);
      return;
    }
    const throttle = (this.#pending ?? this.#sent)?.throttle ?? 0;
    this.#flush({ angle: nearestDirection(angle), throttle });
    this.#quietUntil = this.#sentAt + STRIKE_MS;
  }

  /** Call when the server may have lost the latest message, or kept an older one. The next is then sent whatever it is. */
  forget() {
    this.#sent = null;
    this.#pending = null;
  }

  #sendWhenDue() {
    clearTimeout(this.#timer);
    const wanted = this.#pending;
    if (!wanted) return;
    const gap = this.#isSudden(wanted) ? SUDDEN_GAP_MS : GRADUAL_GAP_MS;
    const wait = Math.max(this.#sentAt + gap, this.#quietUntil) - performance.now();
    if (wait <= 0) this.#flush(wanted);
    else this.#timer = setTimeout(() => this.#sendWhenDue(), Math.ceil(wait));
  }

  /** @param {Push} wanted */
  #isSudden({ angle, throttle }) {
    const sent = this.#sent;
    if (!sent || sent.throttle === 0 || throttle === 0) return true;
    return Math.abs(turnBetween(sent.angle, angle)) >= SUDDEN_TURN;
  }

  /** @param {Push} push */
  #flush(push) {
    this.#pending = null;
    this.#sent = push;
    this.#sentAt = performance.now();
    this.#send({ type: "update", player: { ...push, maxTurn: MAX_TURN } });
  }
}
