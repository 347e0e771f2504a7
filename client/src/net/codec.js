/** @import { ClientMessage, ServerMessage } from "./protocol.js" */
/** @import { Sim } from "../sim/sim.js" */

import { Predictor } from "../sim/predictor.js";
import { playTime } from "../time/play_time.js";

/** @typedef {"auto" | "json" | "binary" | "datagram"} CodecChoice */

/** Bytes a second from which Auto leaves JSON. */
const AUTO_LIMIT = 32_000;

/** Whether data may cost the player money: the browser says so, or this is a phone or a tablet. */
function isMetered() {
  const browser = /** @type {{connection?: {saveData?: boolean}} | undefined} */ (
    globalThis.navigator
  );
  return browser?.connection?.saveData || globalThis.matchMedia?.("(pointer: coarse)").matches;
}

/**
 * Turns one connection's frames into messages and back, the same whichever codec is in use. It
 * brings the sim in when that has loaded, and does without if it fails.
 */
export class Codec {
  /** Whether the server is sending binary frames. */
  binary = false;
  /** From the first snapshot after the sim has loaded. @type {Predictor | null} */
  predictor = null;

  /** Whether the network has been seen to lose packets. */
  lossy = false;

  #sim;
  #choice;
  #request;
  /** The version last asked for. The server may refuse, and is not asked twice. */
  #asked = 0;
  /** Whether the stream has ever reached the limit. Binary's smaller one must not undo that. */
  #heavy = false;
  /** Whether a snapshot is on its way. One follows the login. */
  #awaitsSnapshot = true;
  /** What a predictor needs from before its snapshot, by type. @type {Map<string, string>} */
  #earlier = new Map();

  /**
   * @param {Sim} sim
   * @param {() => CodecChoice} choice
   * @param {(message: ClientMessage) => void} request Sends a message of the codec's own.
   */
  constructor(sim, choice, request) {
    this.#sim = sim;
    this.#choice = choice;
    this.#request = request;
  }

  /**
   * @param {ClientMessage} message
   * @param {number} now
   * @returns {string | Uint8Array<ArrayBuffer> | null} Null if it goes as a datagram.
   */
  encode(message, now) {
    if (message.type !== "login") {
      return this.predictor ? this.predictor.send(message, now) : JSON.stringify(message);
    }
    this.#asked = this.#wanted();
    return JSON.stringify({ ...message, binary: this.#asked || undefined });
  }

  /**
   * @param {string | ArrayBuffer} frame
   * @param {number} now
   * @returns {ServerMessage[]}
   */
  decode(frame, now) {
    if (typeof frame !== "string") return this.#pass(frame, now);
    /** @type {ServerMessage} */
    const message = JSON.parse(frame);
    if (message.type === "login" || message.type === "room") this.#earlier.set(message.type, frame);
    if (message.type === "gameSettings") {
      this.binary = Boolean(message.gameSettings.binary);
      this.#awaitsSnapshot = false;
      if (!this.predictor && this.#sim.status === "ready") this.#startPredictor(now);
    }
    this.#pass(frame, now);
    return [message];
  }

  /**
   * Asks the server for whatever the choice and the sim now call for. Call it often.
   *
   * @param {number} bytesPerSecond
   */
  review(bytesPerSecond) {
    const ready = this.#sim.status === "ready";
    if (!ready) this.predictor = null;
    this.#heavy ||= bytesPerSecond >= AUTO_LIMIT;
    if (this.#awaitsSnapshot) return;
    const binary = this.#wanted();
    if (binary === this.#asked && (this.predictor || !ready)) return;
    this.#awaitsSnapshot = true;
    this.#request(binary === this.#asked ? { type: "resync" } : { type: "wire", binary });
    this.#asked = binary;
  }

  /** Whether datagrams are called for, and the binary stream that they take over is running. */
  get wantsDatagrams() {
    const choice = this.#choice();
    const wanted = choice === "datagram" || (choice === "auto" && this.lossy);
    return wanted && this.binary && this.predictor !== null && this.#asked > 0;
  }

  /** Makes the next review name a codec, which ends datagrams on the server. */
  renegotiate() {
    this.#asked = -1;
  }

  /** The binary codec's version, or 0 for JSON. */
  #wanted() {
    const choice = this.#choice();
    const thrifty = this.#heavy || this.lossy || isMetered();
    if (choice === "json" || (choice === "auto" && !thrifty)) return 0;
    return this.#sim.use(({ exports }) => exports.binaryVersion()) ?? 0;
  }

  /** @param {number} now */
  #startPredictor(now) {
    this.predictor = new Predictor(this.#sim);
    for (const frame of this.#earlier.values()) this.#pass(frame, now);
    this.#request({ type: "ping", time: playTime() }); // its clock starts with the pong
  }

  /**
   * @param {string | ArrayBuffer} frame
   * @param {number} now
   */
  #pass(frame, now) {
    const { messages = [], resync = false } = this.predictor?.receive(frame, now) ?? {};
    if (resync) this.#request({ type: "resync" });
    return messages;
  }
}
