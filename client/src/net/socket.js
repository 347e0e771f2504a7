/** @import { CodecChoice } from "./codec.js" */
/** @import { Line, LineListener } from "./line.js" */
/** @import { ClientMessage, Fault, Hashes, ServerMessage } from "./protocol.js" */
/** @import { Sim } from "../sim/sim.js" */

import { playTime } from "../time/play_time.js";
import { Codec } from "./codec.js";
import { Datagrams } from "./datagrams.js";
import { STALL_BEAT_MS, StallWatch } from "./stall_watch.js";

/** How often the socket measures its traffic, and checks for silence. */
const BEAT_MS = 1000;
/** How often the socket reviews its codec, and pings for the predictor's clock. */
const PULSE_MS = 250;
/** Pulses from the end of one try at datagrams to the next. The server refuses a second within 2 s. */
const RETRY_PULSES = 10;
/** The weight of the latest round trip in the jitter. */
const JITTER_GAIN = 1 / 8;

// Silence is counted in beats, not by the clock: when a frozen tab wakes, its timer may fire before
// the messages that were waiting, and that must not look like a dead connection.
const SILENT_BEATS = 5;

/** Beats left to a doubted socket. The first may come at once, so this is at least one second. */
const DOUBTED_BEATS = 2;

/** What the server would say to a login now. The page says it to itself. @type {Fault} */
const STRANDED = {
  type: "error",
  code: "needs_simulation",
  message: "This relay room needs the simulation, which has stopped.",
};

/**
 * @typedef {object} SocketListener
 * @property {() => void} opened
 * @property {(message: ServerMessage) => void} received
 * @property {() => void} lost Called at most once, and never after `close`.
 */

/**
 * One connection to a room. It speaks in messages, measures itself, and notices when it has gone
 * silent.
 */
export class Socket {
  /** The latest round trip in milliseconds. @type {number | null} */
  rtt = null;
  /** How much a round trip differs from the one before, on average, in milliseconds. */
  jitter = 0;
  /** Payload received during the last beat, counting a character as a byte. */
  bytesPerSecond = 0;
  /** A relay room's latest answer to `watchHashes`. @type {Hashes | null} */
  hashes = null;

  #line;
  #codec;
  #sim;
  /** @type {Datagrams | null} */
  #datagrams = null;
  #pulsesToRetry = 0;
  #stalls = new StallWatch();
  #listener;
  #timers;
  #open = false;
  #spectating = false;
  #wantsHashes = false;
  #silentBeats = 0;
  #bytes = 0;
  #beatAt = performance.now();

  /**
   * @param {(listener: LineListener) => Line} openLine
   * @param {SocketListener} listener
   * @param {Sim} sim
   * @param {() => CodecChoice} choice
   */
  constructor(openLine, listener, sim, choice) {
    this.#listener = listener;
    this.#sim = sim;
    this.#codec = new Codec(sim, choice, (message) => this.send(message));
    this.#line = openLine({
      opened: () => {
        this.#open = true;
        listener.opened();
      },
      received: (frame) => this.#receive(frame),
      closed: () => this.#lose(),
    });
    this.#timers = [
      setInterval(() => this.#beat(), BEAT_MS),
      setInterval(() => this.#pulse(), PULSE_MS),
      setInterval(() => this.#stalls.beat(), STALL_BEAT_MS),
    ];
  }

  get predictor() {
    return this.#codec.predictor;
  }

  get binary() {
    return this.#codec.binary;
  }

  get relayed() {
    return this.#codec.relayed;
  }

  /** The datagrams' status. It is null unless they have been tried and their channel has opened. */
  get path() {
    return this.#datagrams?.status ?? null;
  }

  /** Whether pongs set a clock, and are not just a sign of life. */
  get #keepsTime() {
    return this.predictor !== null && !this.#spectating;
  }

  /** @param {ClientMessage} message Dropped unless the socket is open. */
  send(message) {
    if (message.type === "login") this.#spectating = message.spectate === true;
    if (!this.#open) return;
    const frame = this.#codec.encode(message, playTime());
    if (frame !== null) {
      this.#line.send(frame);
    } else {
      // The poll waits, since it delivers messages, and the caller may be in the middle of one.
      queueMicrotask(() => this.#datagrams?.poll());
    }
  }

  /** Has the next beat ask a relay room for its players' hashes. Call it for as long as they are shown. */
  watchHashes() {
    this.#wantsHashes = true;
  }

  /** Gives the connection only a moment more to show that it is alive. */
  doubt() {
    if (!this.#open) return;
    this.#silentBeats = Math.max(this.#silentBeats, SILENT_BEATS - DOUBTED_BEATS);
    this.#ping();
  }

  close() {
    this.#open = false;
    for (const timer of this.#timers) clearInterval(timer);
    this.#datagrams?.close();
    this.#line.close();
  }

  /** @param {string | ArrayBuffer} frame */
  #receive(frame) {
    const bytes = typeof frame === "string" ? frame.length : frame.byteLength;
    const messages = this.#codec.decode(frame, playTime());
    // These follow the frames and no timer, so that a hidden tab holds nobody up.
    for (const report of this.predictor?.outgoing() ?? []) this.#line.send(report);
    this.#deliver(messages, bytes);
    this.#datagrams?.poll();
  }

  /**
   * @param {ServerMessage[]} messages
   * @param {number} bytes
   */
  #deliver(messages, bytes) {
    this.#silentBeats = 0;
    this.#bytes += bytes;
    for (const message of messages) {
      if (message.type === "gameUpdate") this.#stalls.updated();
      if (message.type === "pong") {
        this.#noteRoundTrip(playTime() - message.time);
      } else if (message.type === "hashes") {
        this.hashes = message;
      } else if (message.type === "datagrams") {
        this.#datagrams?.accept(message.answer);
      } else if (message.type === "error" && message.code === "no_datagrams") {
        this.#datagrams?.close();
      } else if (this.#open) {
        this.#listener.received(message);
      }
    }
    // This cannot wait for a pulse, which could miss a brief relay and so keep datagrams that the server has closed.
    if (this.relayed) this.#endDatagrams();
  }

  /** @param {number} rtt */
  #noteRoundTrip(rtt) {
    this.jitter += JITTER_GAIN * (Math.abs(rtt - (this.rtt ?? rtt)) - this.jitter);
    this.rtt = rtt;
  }

  #beat() {
    // A hidden tab's beats can be a minute apart.
    const now = performance.now();
    this.bytesPerSecond = Math.round((this.#bytes * 1000) / Math.max(BEAT_MS, now - this.#beatAt));
    this.#bytes = 0;
    this.#beatAt = now;
    this.#askForHashes();
    this.#silentBeats++;
    if (this.#silentBeats >= SILENT_BEATS) this.#lose();
    else if (!this.#keepsTime) this.#ping();
  }

  #askForHashes() {
    if (this.#wantsHashes && this.relayed) this.send({ type: "hashes" });
    else this.hashes = null;
    this.#wantsHashes = false;
  }

  #pulse() {
    if (this.#codec.stranded) {
      this.#listener.received(STRANDED);
      return;
    }
    this.#codec.lossy ||= this.#stalls.lossy;
    this.#codec.review(this.bytesPerSecond);
    this.#reviewDatagrams();
    if (this.#keepsTime) this.#ping();
  }

  #reviewDatagrams() {
    if (this.#pulsesToRetry > 0) {
      this.#pulsesToRetry--;
    } else if (this.#codec.wantsDatagrams) {
      this.#datagrams ??= new Datagrams(this.#sim, {
        request: (message) => this.send(message),
        sendFrame: (frame) => this.#line.send(frame),
        received: (messages, bytes) => this.#deliver(messages, bytes),
      });
    } else {
      this.#endDatagrams();
    }
  }

  #endDatagrams() {
    if (!this.#datagrams) return;
    this.#datagrams.close();
    this.#datagrams = null;
    this.#pulsesToRetry = RETRY_PULSES;
    this.#codec.renegotiate();
    this.#codec.review(this.bytesPerSecond);
  }

  #ping() {
    this.send({ type: "ping", time: playTime() });
  }

  #lose() {
    this.close();
    this.#listener.lost();
  }
}
