/** @import { Box, ClientMessage, Powers, ServerMessage } from "../net/protocol.js" */
/** @import { Instance } from "./instance.js" */
/** @import { Sim } from "./sim.js" */

import { unpackMessages, unpackPoses } from "./unpack.js";

/**
 * A rider on a tick after the latest update, as predict.Pose describes it.
 *
 * @typedef {{id: string, x: number, y: number, angle: number, laid: number[], tail?: number,
 *   height?: number, powers?: Powers}} Foreseen
 */

/**
 * How prediction is doing. predict.Stats in the Go code describes the fields.
 *
 * @typedef {{tick: number, server: number, client: number}} Check
 * @typedef {{verified: number, delay: number, rollbacks: number, depth: number, restores: number,
 *   hashTick: number, hash: string}} RelayStats
 * @typedef {{lead: number, early: number, nudge: number, compared: number, corrected: number,
 *   checks: Check[], relay?: RelayStats}} PredictorStats
 */

/**
 * Gives the sim one of the page's messages.
 *
 * @param {Instance} go
 * @param {ClientMessage} message
 * @param {number} now
 */
function passToSim(go, message, now) {
  if (message.type === "update" && !("tick" in message)) {
    const { angle, maxTurn = Number.NaN, throttle = 0 } = message.player;
    return go.exports.steer(angle, maxTurn, throttle, message.seat ?? 0, now);
  }
  go.write(JSON.stringify(message));
  return go.exports.send(now);
}

/**
 * The sim's copy of one connection. It must see every frame, both ways. The sim has room for one,
 * so a new predictor ends the last. Times are `playTime()`.
 */
export class Predictor {
  #sim;
  #inputAt = -Infinity;

  /** @param {Sim} sim */
  constructor(sim) {
    this.#sim = sim;
    sim.use(({ exports }) => exports.connect());
  }

  /** Whether any input has been stamped, without which there is nothing to be early. */
  get hasInput() {
    return this.#inputAt > -Infinity;
  }

  /**
   * @param {string | ArrayBuffer} frame
   * @param {number} now
   * @returns {{messages: ServerMessage[], resync: boolean}} Only a binary frame gives messages.
   */
  receive(frame, now) {
    const answer = this.#sim.use((go) => {
      go.write(frame);
      return unpackMessages(go.packed(go.exports.receive(Number(typeof frame !== "string"), now)));
    });
    return answer ?? { messages: [], resync: this.#sim.status === "ready" };
  }

  /** Takes the frames that a relay room wants from this screen: its hashes, and its state. */
  outgoing() {
    /** @type {Uint8Array<ArrayBuffer>[]} */
    const frames = [];
    this.#sim.use((go) => {
      for (let length = go.exports.outgoing(); length > 0; length = go.exports.outgoing()) {
        frames.push(go.bytes(length));
      }
    });
    return frames;
  }

  /** Damages this screen's copy of a relay room's world, to show how it recovers. */
  corrupt() {
    this.#sim.use(({ exports }) => exports.corrupt());
  }

  /**
   * @param {ClientMessage} message
   * @param {number} now
   * @returns {string | Uint8Array<ArrayBuffer> | null} The frame to send, unless the datagram layer
   *   has taken it. An input now names its tick.
   */
  send(message, now) {
    const frame = this.#sim.use((go) => {
      const length = passToSim(go, message, now);
      const tick = go.exports.stamped();
      if (tick >= 0) this.#inputAt = now;
      if (length !== 0) return length > 0 && go.bytes(length);
      if (tick < 0) return JSON.stringify(message);
      return JSON.stringify({ ...message, tick, behind: go.exports.stampedBehind() || undefined });
    });
    return frame === false ? null : (frame ?? JSON.stringify(message));
  }

  /**
   * @param {number} now
   * @returns {number | null} The tick to draw, with its fraction, once that is known.
   */
  ahead(now) {
    // A frame's time is when it was due, which can be before an input that it has to show.
    const tick = this.#sim.use(({ exports }) => exports.ahead(Math.max(now, this.#inputAt)));
    return tick !== null && tick >= 0 ? tick : null;
  }

  /** @param {Box} box The floor that is drawn in detail. Riders far from it cost less to predict. */
  focus({ left, top, right, bottom }) {
    this.#sim.use(({ exports }) => exports.focus(left, top, right, bottom));
  }

  /**
   * @param {number} tick
   * @returns {Foreseen[]}
   */
  poses(tick) {
    return this.#sim.use((go) => unpackPoses(go.packed(go.exports.poses(tick)))) ?? [];
  }

  /** @returns {PredictorStats | null} */
  stats() {
    return this.#sim.use((go) => go.json(go.exports.stats()));
  }
}
