/** @import { ClientMessage, Fault, ServerMessage } from "./protocol.js" */
/** @import { Destination, Socket, SocketListener } from "./socket.js" */
import { retryDelay } from "./backoff.js";
import { Stored } from "./storage.js";

/**
 * What a login needs.
 *
 * @typedef {Destination & {name: string, spectate?: boolean, token?: string,
 *   pointed?: boolean}} Ticket
 */

/**
 * `unreachable`, `lost` and `full` are retried; `replaced` and `refused` wait for the player.
 *
 * @typedef {"none" | "joining" | "seated" | "unreachable" | "lost" | "full" | "replaced"
 *   | "refused"} SeatStatus
 */

/**
 * Tickets are kept per tab, so that two tabs are two players, and per room, so that a token only
 * goes to the room that issued it.
 *
 * @param {string | undefined} room
 * @returns {Stored<Ticket>}
 */
function savedTicket(room) {
  return new Stored("sessionStorage", room ? `ticket.${room}` : "ticket");
}

/**
 * The saved ticket for a room, if it is one that the server could take.
 *
 * @param {string | undefined} room
 * @returns {Ticket | null}
 */
function readTicket(room) {
  const { name, token, mode, spectate, pointed } = savedTicket(room).readFields();
  if (typeof name !== "string") return null;
  return {
    name,
    room,
    token: typeof token === "string" ? token : undefined,
    mode: typeof mode === "string" ? mode : undefined,
    spectate: typeof spectate === "boolean" ? spectate : undefined,
    pointed: pointed === true,
  };
}

/** The player's place on the server, kept across lost connections and reloads. */
export class Seat {
  /** @type {SeatStatus} */
  status = "none";
  /** Why the status is `refused`. @type {Fault | null} */
  refusal = null;
  /** @type {Ticket | null} */
  ticket = null;
  /** @type {Socket | null} */
  socket = null;
  /** When the next attempt starts, on `performance.now()`. @type {number | null} */
  retryAt = null;

  #failures = 0;
  #retryTimer = 0;
  #connect;
  #deliver;

  /**
   * @param {(destination: Destination, listener: SocketListener) => Socket} connect
   * @param {(message: ServerMessage) => void} deliver Gets every message not dealt with here.
   */
  constructor(connect, deliver) {
    this.#connect = connect;
    this.#deliver = deliver;
  }

  get spectating() {
    return this.ticket?.spectate === true;
  }

  /** Whether the room runs in this tab. It has no address, and nothing of it is kept. */
  get practising() {
    return this.ticket?.practice === true;
  }

  /** @param {Ticket} ticket */
  join(ticket) {
    const token = ticket.room ? readTicket(ticket.room)?.token : undefined;
    this.ticket = { token, ...ticket };
    this.#failures = 0;
    this.status = "joining";
    this.retry();
  }

  /**
   * Takes back the seat that this tab had before a reload, if it had one.
   *
   * @param {string | undefined} room Left out for the open arenas.
   */
  resume(room) {
    const ticket = readTicket(room);
    if (ticket) this.join(ticket);
  }

  /** Connects now, without waiting for the back-off. */
  retry() {
    const { ticket } = this;
    if (!ticket) return;
    this.#disconnect();
    if (this.status === "replaced" || this.status === "refused") this.status = "joining";
    this.refusal = null;
    const { name, spectate, token } = ticket;
    // A page that was pointed here is not pointed on, so it cannot go round in circles.
    const wish = ticket.room && !ticket.pointed ? { redirects: true } : {};
    this.socket = this.#connect(ticket, {
      opened: () => this.send({ type: "login", name, spectate, token, ...wish }),
      received: (message) => this.#receive(message, ticket),
      lost: () =>
        this.#retryLater(["seated", "lost"].includes(this.status) ? "lost" : "unreachable"),
    });
  }

  /** Wastes no time when the network may have changed, as it has after a phone was locked. */
  wake() {
    if (this.retryAt !== null) this.retry();
    else this.socket?.doubt();
  }

  /** Cuts the connection as a network would, and waits for `retry`. */
  drop() {
    if (this.socket) this.#stop(this.status === "seated" ? "lost" : "unreachable");
  }

  leave() {
    if (this.status === "seated") this.send({ type: "logout" });
    // A kicked token is kept: it is what keeps this tab out.
    if (this.refusal?.code !== "kicked") this.#forget();
    this.ticket = this.refusal = null;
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
    if (message.type === "moved") {
      this.retry(); // at once, and with no notice unless that fails
      return;
    }
    if (message.type === "login") {
      ticket.token = message.token;
      if (!ticket.quick && !ticket.practice) savedTicket(ticket.room).write(ticket);
      this.#failures = 0;
      this.status = "seated";
    } else if (message.type === "room" && message.code !== ticket.room && !ticket.practice) {
      // Asking for a quick match again could lead to another room.
      Object.assign(ticket, { room: message.code, quick: false });
      savedTicket(ticket.room).write(ticket);
    }
    this.#deliver(message);
  }

  /**
   * @param {Fault} fault
   * @returns {boolean} Whether the fault concerned the seat.
   */
  #handle(fault) {
    const { code } = fault;
    if (code === "server_full") {
      this.#retryLater("full");
    } else if (code === "not_logged_in" || (code === "unavailable" && this.ticket?.token)) {
      this.#retryLater("lost");
    } else if (code === "replaced") {
      // Two tabs that both reconnected would take the seat from each other for ever.
      this.#forget();
      this.#stop("replaced");
    } else if (code === "kicked" || this.status !== "seated") {
      if (code === "room_not_found") this.#forget();
      this.refusal = fault;
      this.#stop("refused");
    } else {
      return false;
    }
    return true;
  }

  /** @param {SeatStatus} status */
  #retryLater(status) {
    this.#stop(status);
    const delay = retryDelay(this.#failures++);
    this.retryAt = performance.now() + delay;
    this.#retryTimer = setTimeout(() => this.retry(), delay);
  }

  #forget() {
    if (this.ticket && !this.practising) savedTicket(this.ticket.room).write(null);
  }

  /** @param {SeatStatus} status */
  #stop(status) {
    this.#disconnect();
    this.status = status;
  }

  #disconnect() {
    clearTimeout(this.#retryTimer);
    this.retryAt = null;
    this.socket?.close();
    this.socket = null;
  }
}
