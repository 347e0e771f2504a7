/** @import { Channel } from "./channel.js" */
/** @import { ClientMessage, ServerMessage } from "./protocol.js" */
/** @import { Sim } from "../sim/sim.js" */

import { fromBase64 } from "../sim/instance.js";
import { unpackMessages } from "../sim/unpack.js";
import { openChannel } from "./channel.js";

/** How often the layer repeats inputs, and gives up on the rest of an update. */
const POLL_MS = 16;

/**
 * Which ways datagrams are getting through. datagram.Status in the Go code describes the fields.
 *
 * @typedef {{down: boolean, up: boolean, loss: number}} PathStatus
 */

/**
 * @typedef {object} DatagramsListener
 * @property {(message: ClientMessage) => void} request
 * @property {(frame: Uint8Array<ArrayBuffer>) => void} sendFrame A packet for the WebSocket.
 * @property {(messages: ServerMessage[], bytes: number) => void} received
 */

/**
 * One try at datagrams on a connection. The sim's layer decides which way each packet goes, and
 * falls back by itself. This only carries them.
 */
export class Datagrams {
  #sim;
  #listener;
  /** @type {Channel | null} */
  #channel;
  /** Set once the channel has opened. @type {number | undefined} */
  #timer;

  /**
   * @param {Sim} sim
   * @param {DatagramsListener} listener
   */
  constructor(sim, listener) {
    this.#sim = sim;
    this.#listener = listener;
    this.#channel = openChannel({
      offered: (offer) => listener.request({ type: "datagrams", offer }),
      opened: () => {
        sim.use(({ exports }) => exports.datagramsOpen(Math.random() * 2 ** 31));
        this.#timer = setInterval(() => this.poll(), POLL_MS);
      },
      received: (packet) => {
        sim.use((go) => {
          go.write(packet);
          go.exports.receiveDatagram(performance.now());
        });
        this.poll(packet.byteLength);
      },
    });
  }

  /** @param {string} answer */
  accept(answer) {
    this.#channel?.accept(answer);
  }

  /**
   * Call it after each frame sent or received too.
   *
   * @param {number} [bytes] Those of a datagram that has just come.
   */
  poll(bytes = 0) {
    if (this.#timer === undefined) return;
    const now = performance.now();
    const due = this.#sim.use((go) => unpackMessages(go.packed(go.exports.poll(now))));
    if (!due) return;
    const outgoing = this.#sim.use((go) => go.json(go.exports.flush(now)));
    for (const packet of outgoing?.datagrams ?? []) this.#channel?.send(fromBase64(packet));
    for (const frame of outgoing?.frames ?? []) this.#listener.sendFrame(fromBase64(frame));
    if (due.resync) this.#listener.request({ type: "resync" });
    if (bytes > 0 || due.messages.length > 0) this.#listener.received(due.messages, bytes);
  }

  /** @returns {PathStatus | null} */
  get status() {
    return this.#sim.use((go) => go.json(go.exports.datagramStatus()));
  }

  close() {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#channel?.close();
  }
}
