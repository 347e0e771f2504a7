/** @import { ClientMessage, ServerMessage } from "./protocol.js" */

const BEAT_MS = 1000;

// Silence is counted in beats, not by the clock: when a frozen tab wakes, its timer may fire before
// the messages that were waiting, and that must not look like a dead connection.
const SILENT_BEATS = 5;

/** Beats left to a doubted socket. The first may come at once, so this is at least one second. */
const DOUBTED_BEATS = 2;

/**
 * Without `room` or `quick`, an open arena: of `mode`, or else of the server's own.
 *
 * @typedef {{room?: string, quick?: boolean, mode?: string}} Destination
 */

/**
 * The address of the socket beside a page.
 *
 * @param {string} pageUrl
 * @param {Destination} destination
 */
export function socketUrl(pageUrl, { room, quick, mode }) {
  const url = new URL("socket", pageUrl);
  url.protocol = url.protocol === "https:" ? "wss:" : "ws:";
  if (room) url.searchParams.set("room", room);
  else if (quick) url.searchParams.set("quick", "1");
  else if (mode) url.searchParams.set("mode", mode);
  return url.href;
}

/**
 * @typedef {object} SocketListener
 * @property {() => void} opened
 * @property {(message: ServerMessage) => void} received
 * @property {() => void} lost Called at most once, and never after `close`.
 */

/** One connection to the server. It measures itself and notices when it has gone silent. */
export class Socket {
  /** The latest round trip in milliseconds. @type {number | null} */
  rtt = null;
  /** Payload received during the last beat, counting a character as a byte. */
  bytesPerSecond = 0;

  #socket;
  #listener;
  #heartbeat;
  #silentBeats = 0;
  #bytes = 0;

  /**
   * @param {string} url
   * @param {SocketListener} listener
   */
  constructor(url, listener) {
    this.#listener = listener;
    this.#socket = new WebSocket(url);
    this.#socket.onopen = () => listener.opened();
    this.#socket.onmessage = (event) => this.#receive(event.data);
    this.#socket.onclose = () => this.#lose();
    this.#heartbeat = setInterval(() => this.#beat(), BEAT_MS);
  }

  /** @param {ClientMessage} message Dropped unless the socket is open. */
  send(message) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** Gives the connection only a moment more to show that it is alive. */
  doubt() {
    if (this.#socket.readyState !== WebSocket.OPEN) return;
    this.#silentBeats = Math.max(this.#silentBeats, SILENT_BEATS - DOUBTED_BEATS);
  }

  close() {
    clearInterval(this.#heartbeat);
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }

  /** @param {string} text */
  #receive(text) {
    this.#silentBeats = 0;
    this.#bytes += text.length;
    /** @type {ServerMessage} */
    const message = JSON.parse(text);
    if (message.type === "pong") this.rtt = performance.now() - message.time;
    else this.#listener.received(message);
  }

  #beat() {
    this.bytesPerSecond = (this.#bytes * 1000) / BEAT_MS;
    this.#bytes = 0;
    if (++this.#silentBeats >= SILENT_BEATS) this.#lose();
    else this.send({ type: "ping", time: performance.now() });
  }

  #lose() {
    this.close();
    this.#listener.lost();
  }
}
