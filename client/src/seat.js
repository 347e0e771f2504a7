/** @import { ClientMessage, Fault, ServerMessage } from "./protocol.js" */
/** @import { Socket, SocketListener } from "./socket.js" */
import { retryDelay } from "./backoff.js";
import { Stored } from "./storage.js";

/** @typedef {{name: string, spectate: boolean, token?: string}} Ticket What a login needs. */

/**
 * `unreachable`, `lost` and `full` are retried; `replaced` and `noRoom` wait for the player.
 *
 * @typedef {"none" | "joining" | "seated" | "unreachable" | "lost" | "full" | "replaced"
 *   | "noRoom"} SeatStatus
 */

/** The player's place on the server, kept across lost connections and reloads. */
export class Seat {
  /** @type {SeatStatus} */
  status = "none";
  /** @type {Socket | null} */
  socket = null;
  /** When the next attempt starts, on `performance.now()`. @type {number | null} */
  retryAt = null;

  /** Per tab, so that two tabs are two players. @type {Stored<Ticket>} */
  #saved = new Stored("sessionStorage", "ticket");
  /** @type {Ticket | null} */
  #ticket = null;
  #failures = 0;
  #retryTimer = 0;
  #connect;
  #deliver;

  /**
   * @param {(listener: SocketListener) => Socket} connect
   * @param {(message: ServerMessage) => void} deliver Gets every message not dealt with here.
   */
  constructor(connect, deliver) {
    this.#connect = connect;
    this.#deliver = deliver;
  }

  get spectating() {
    return this.#ticket?.spectate === true;
  }

  /** @param {Ticket} ticket */
  join(ticket) {
    this.#ticket = ticket;
    this.#failures = 0;
    this.status = "joining";
    this.retry();
  }

  /** Takes back the seat that this tab had before a reload, if it had one. */
  resume() {
    const ticket = this.#saved.read();
    if (typeof ticket?.name === "string") this.join(ticket);
  }

  /** Connects now, without waiting for the back-off. */
  retry() {
    const ticket = this.#ticket;
    if (!ticket) return;
    this.#disconnect();
    if (this.status === "replaced") this.status = "joining";
    this.socket = this.#connect({
      opened: () => this.send({ ...ticket, type: "login" }),
      received: (message) => this.#receive(message, ticket),
      lost: () =>
        this.#retryLater(["seated", "lost"].includes(this.status) ? "lost" : "unreachable"),
    });
  }

  leave() {
    if (this.status === "seated") this.send({ type: "logout" });
    this.#ticket = null;
    this.#stop("none");
  }

  /** @param {ClientMessage} message */
  send(message) {
    this.socket?.send(message);
  }

  /**
   * @param {ServerMessage} message
   * @param {Ticket} ticket
   */
  #receive(message, ticket) {
    if (message.type === "error" && this.#handle(message)) return;
    if (message.type === "login") {
      ticket.token = message.token;
      this.#saved.write(ticket);
      this.#failures = 0;
      this.status = "seated";
    }
    this.#deliver(message);
  }

  /**
   * @param {Fault} fault
   * @returns {boolean} Whether the fault concerned the seat.
   */
  #handle({ code }) {
    if (code === "server_full") this.#retryLater("full");
    else if (code === "not_logged_in") this.#retryLater("lost");
    // Two tabs that both reconnected would take the seat from each other for ever.
    else if (code === "replaced") this.#stop("replaced");
    else if (code === "room_not_found") this.#stop("noRoom");
    else return false;
    return true;
  }

  /** @param {SeatStatus} status */
  #retryLater(status) {
    this.#disconnect();
    this.status = status;
    const delay = retryDelay(this.#failures++);
    this.retryAt = performance.now() + delay;
    this.#retryTimer = setTimeout(() => this.retry(), delay);
  }

  /** @param {SeatStatus} status */
  #stop(status) {
    this.#disconnect();
    this.#saved.write(null);
    this.status = status;
  }

  #disconnect() {
    clearTimeout(this.#retryTimer);
    this.retryAt = null;
    this.socket?.close();
    this.socket = null;
  }
}
