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
 * brings the sim in when that has loaded, and does without if it fails. In a relay room the sim makes
 * the game's messages from the players' inputs, so there is no codec to choose.
 */
export class Codec {
  /** Whether the server is sending binary frames. */
  binary = false;
  /** From the first login or snapshot after the sim has loaded. @type {Predictor | null} */
  predictor = null;
  /** Whether the room is a relay room. Its host can change that between games. */
  relayed = false;

  /** Whether the network has been seen to lose packets. */
  lossy = false;

  #sim;
  #choice;
  #request;
  /** The version last asked for. The server may refuse, and is not asked twice. */
  #asked = 0;
  /** The build of the sim that the server has been told of, or "" for none. */
  #declared = "";
  /** Whether the stream has ever reached the limit. Binary's smaller one must not undo that. */
  #heavy = false;
  /** Whether a snapshot is on its way. One follows the login. */
  #awaitsSnapshot = true;
  #hasHadSnapshot = false;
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
    this.#declared = this.#sim.build;
    const abilities = { binary: this.#asked || undefined, simulation: this.#declared || undefined };
    return JSON.stringify({ ...message, ...abilities });
  }

  /**
   * @param {string | ArrayBuffer} frame
   * @param {number} now
   * @returns {ServerMessage[]}
   */
  decode(frame, now) {
    // Any other room begins with a snapshot in JSON. The sim may trap before it can tell.
    if (typeof frame !== "string" && !this.#hasHadSnapshot) this.relayed = true;

    const messages = typeof frame === "string" ? [this.#parse(frame, now)] : this.#pass(frame, now);
    for (const message of messages) {
      if (message.type === "gameSettings") {
        this.#awaitsSnapshot = false;
        this.#hasHadSnapshot = true;
      } else if (message.type === "room") {
        this.relayed = message.relay === true;
      }
    }
    return messages;
  }

  /** Whether the room cannot be played any further, because it is a relay room and the sim has stopped. */
  get stranded() {
    return this.relayed && this.#sim.status === "failed";
  }

  /**
   * Asks the server for whatever the choice and the sim now call for. Call it often.
   *
   * @param {number} bytesPerSecond
   */
  review(bytesPerSecond) {
    const ready = this.#sim.status === "ready";
    if (!ready) {
      this.predictor = null;
      this.#declare();
    }
    if (this.relayed) return;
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
    if (this.relayed) return false;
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

  /**
   * @param {string} frame
   * @param {number} now
   */
  #parse(frame, now) {
    /** @type {ServerMessage} */
    const message = JSON.parse(frame);
    if (message.type === "gameSettings") this.binary = Boolean(message.gameSettings.binary);
    // A relay room's first snapshot comes out of the predictor, which therefore cannot wait for one.
    const opens = message.type === "login" || message.type === "gameSettings";
    const starts = opens && !this.predictor && this.#sim.status === "ready";
    if (starts) this.#startPredictor(now);
    if (message.type === "login" || message.type === "room") this.#earlier.set(message.type, frame);
    this.#pass(frame, now);
    // The predictor's clock starts with the pong. A login would make it forget an earlier ping.
    if (starts) this.#request({ type: "ping", time: playTime() });
    return message;
  }

  /** Tells the server whether this page could play in a relay room, if that has changed. */
  #declare() {
    const simulation = this.#sim.build;
    if (simulation === this.#declared) return;
    this.#declared = simulation;
    this.#request({ type: "simulation", simulation });
  }

  /** @param {number} now */
  #startPredictor(now) {
    this.predictor = new Predictor(this.#sim);
    for (const frame of this.#earlier.values()) this.#pass(frame, now);
    this.#declare();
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
