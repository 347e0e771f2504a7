/** @import { Destination } from "./line.js" */
/** @import { ClientMessage, Fault, ServerMessage } from "./protocol.js" */
/** @import { Sim } from "../sim/sim.js" */
/** @import { Socket, SocketListener } from "./socket.js" */
/** @import { Ticket } from "./ticket.js" */
import { readLook } from "../tab/look.js";
import { createRoom } from "./api.js";
import { restartDelay, retryDelay } from "./backoff.js";
import { deviceSecret } from "./device.js";
import { serverAnswers } from "./line.js";
import { password } from "./password.js";
import { readTicket, savedTicket } from "./ticket.js";

/**
 * How long the server keeps the seat of a lost connection, in milliseconds. A test in
 * internal/room holds these to the server's own values.
 */
const DROP_IN_GRACE_MS = 10_000;
const ROOM_GRACE_MS = 45_000;

/** For so many milliseconds after `moved`, a server that takes nobody is the one that is stopping. */
const STOPPING_MS = 3000;

/** The errors that end a stay. Any other that follows a login is about one request. */
const DISMISSALS = ["kicked", "banned", "room_closed", "needs_simulation", "other_build"];

/**
 * `unreachable`, `lost`, `full` and `busy` are retried; `replaced` and `refused` wait for the player.
 * `downloading` waits for the sim, which a relay room needs.
 *
 * @typedef {"none" | "joining" | "seated" | "unreachable" | "lost" | "full" | "busy" | "replaced"
 *   | "refused" | "downloading"} SeatStatus
 */

/** The player's place on the server, kept across lost connections and reloads. */
export class Seat {
  /** @type {SeatStatus} */
  status = "none";
  /** Why the status is `refused`. @type {Omit<Fault, "type"> | null} */
  refusal = null;
  /** The server's words for a status of `full` or `busy`. */
  waitReason = "";
  /** Whether the refusal ended a stay in the room, and did not answer a login. */
  thrownOut = false;
  /** @type {Ticket | null} */
  ticket = null;
  /** @type {Socket | null} */
  socket = null;
  /** When the next attempt starts, on `performance.now()`. @type {number | null} */
  retryAt = null;
  /** When the server gives up the seat that was lost, on the same clock. @type {number | null} */
  keptUntil = null;
  /** When the server said that it was going, unless it has answered since. @type {number | null} */
  movedAt = null;
  /** Whether the latest login asked for an old seat and got a new one. */
  startedOver = false;
  /** When the login was answered, until a snapshot has followed it. @type {number | null} */
  awaitsGameSince = null;

  /** Whether the present socket has been answered with a login. */
  #loggedIn = false;
  /** Whether the latest socket failed without opening. */
  #unopened = false;
  /** The request or the download that the present attempt is waiting for. @type {Promise<unknown> | null} */
  #request = null;
  /** The password in the present socket's login. */
  #sentPassword = "";
  /** Whether the sim was ready for the present socket's login. */
  #hadSim = false;
  #failures = 0;
  #retryTimer = 0;
  #sim;
  #connect;
  #deliver;
  #changed;

  /**
   * @param {Pick<Sim, "status" | "settled">} sim
   * @param {(destination: Destination, listener: SocketListener) => Socket} connect
   * @param {(message: ServerMessage) => void} deliver Gets every message not dealt with here.
   * @param {(before: SeatStatus, after: SeatStatus) => void} [changed]
   */
  constructor(sim, connect, deliver, changed = () => {}) {
    this.#sim = sim;
    this.#connect = connect;
    this.#deliver = deliver;
    this.#changed = changed;
  }

  get spectating() {
    return this.ticket?.spectate === true;
  }

  /** Whether the room runs in this tab. It has no address, and nothing of it is kept. */
  get practising() {
    return this.ticket?.practice === true;
  }

  /** Whether the server has put the room away and gone, so that the seat waits for its return. */
  get restarting() {
    return this.status === "lost" && this.movedAt !== null;
  }

  /** Whether a relay room has refused this page, and may take it back in its seat after a reload. */
  get needsReload() {
    return this.refusal?.code === "needs_simulation" || this.refusal?.code === "other_build";
  }

  /** Whether an attempt is under way, or has succeeded. */
  get connecting() {
    return this.socket !== null || this.#request !== null;
  }

  /** @param {Ticket} ticket */
  join(ticket) {
    // A token would resume its seat, which is not what a spectator asks for.
    const token = ticket.room && !ticket.spectate ? readTicket(ticket.room)?.token : undefined;
    this.ticket = { token, ...ticket };
    this.#failures = 0;
    this.keptUntil = null;
    this.movedAt = null;
    this.#become("joining");
    this.retry();
  }

  /**
   * Comes into the same room again, to play, to watch or as a TV.
   *
   * @param {Pick<Ticket, "spectate" | "tv">} role
   */
  changeRole({ spectate, tv }) {
    const { ticket } = this;
    if (!ticket) return;
    if (this.status === "seated") this.send({ type: "logout" });
    this.#forget();
    this.join({ ...ticket, token: undefined, spectate, tv });
  }

  /** Connects now, without waiting for the back-off. */
  retry() {
    const { ticket } = this;
    if (!ticket) return;
    this.#disconnect();
    if (this.status === "replaced" || this.status === "refused") this.#become("joining");
    this.refusal = null;
    if (ticket.create) this.#create(ticket);
    else if (this.#unopened && !ticket.practice) this.#probe(ticket);
    else this.#open(ticket);
  }

  /** Wastes no time when the network may have changed, as it has after a phone was locked. */
  wake() {
    if (this.retryAt !== null) this.retry();
    else this.socket?.doubt();
  }

  /** Cuts the connection as a network would, and waits for `retry`. */
  drop() {
    if (this.connecting) this.#stop(this.status === "seated" ? "lost" : "unreachable");
  }

  leave() {
    if (this.status === "seated") this.send({ type: "logout" });
    // A kicked token is kept: it is what keeps this tab out.
    if (this.refusal?.code !== "kicked") this.#forget();
    this.ticket = null;
    this.refusal = null;
    this.#stop("none");
  }

  /** @param {ClientMessage} message */
  send(message) {
    this.socket?.send(message);
  }

  /** @param {Ticket} ticket */
  #create(ticket) {
    this.#after(createRoom({}, deviceSecret()), ({ value, fault }) => {
      if (fault) {
        this.#handle(fault);
        return;
      }
      ticket.room = value.code;
      ticket.create = undefined;
      this.#open(ticket);
    });
  }

  /**
   * Opens a socket only if the server answers over HTTP. After each socket that fails to open,
   * Firefox holds the next back for longer, up to a minute, however soon the server returns.
   *
   * @param {Ticket} ticket
   */
  #probe(ticket) {
    this.#after(serverAnswers(), (answers) => (answers ? this.#open(ticket) : this.#lose()));
  }

  /**
   * Goes on with a request's answer, unless the attempt has been given up meanwhile.
   *
   * @template T
   * @param {Promise<T>} request
   * @param {(answer: T) => void} proceed
   */
  async #after(request, proceed) {
    this.#request = request;
    const answer = await request;
    if (this.#request !== request) return;
    this.#request = null;
    proceed(answer);
  }

  /** @param {Ticket} ticket */
  #open(ticket) {
    const { name, spectate, tv, token } = ticket;
    // Only a new seat is held, so that is the first life of a visit.
    const role = spectate ? { spectate, tv } : { ...readLook(), hold: true };
    // A page that was pointed here is not pointed on, so it cannot go round in circles.
    const wish = ticket.room && !ticket.pointed ? { redirects: true } : {};
    let opened = false;
    this.socket = this.#connect(ticket, {
      opened: () => {
        opened = true;
        this.#unopened = false;
        this.#sentPassword = password.text;
        this.#hadSim = this.#sim.status === "ready";
        const secrets = { token, device: deviceSecret(), password: password.text || undefined };
        this.send({ type: "login", name, ...secrets, ...role, ...wish });
      },
      received: (message) => this.#receive(message, ticket),
      lost: () => {
        this.#unopened = !opened;
        this.#lose();
      },
    });
  }

  /**
   * @param {ServerMessage} message
   * @param {Ticket} ticket
   */
  #receive(message, ticket) {
    if (message.type === "error" && this.#handle(message)) return;
    if (message.type === "moved") {
      this.movedAt = performance.now();
      // The room is most likely on another node already, so the first attempt shows no notice.
      this.retry();
      return;
    }
    if (message.type === "login") {
      this.startedOver = ticket.token !== undefined && ticket.token !== message.token;
      ticket.token = message.token;
      this.movedAt = null;
      if (!ticket.quick && !ticket.practice) savedTicket(ticket.room).write(ticket);
      this.#failures = 0;
      this.#loggedIn = true;
      this.awaitsGameSince = performance.now();
      this.#become("seated");
    } else if (message.type === "gameSettings") {
      this.awaitsGameSince = null;
    } else if (message.type === "room" && message.code !== ticket.room && !ticket.practice) {
      // Asking for a quick match again could lead to another room.
      Object.assign(ticket, { room: message.code, quick: false });
      savedTicket(ticket.room).write(ticket);
    }
    this.#deliver(message);
  }

  /**
   * @param {Omit<Fault, "type">} fault
   * @returns {boolean} Whether the fault concerned the seat.
   */
  #handle(fault) {
    const { code } = fault;
    const stopping = this.movedAt !== null && performance.now() - this.movedAt < STOPPING_MS;
    if (code === "not_logged_in" || (code === "unavailable" && this.ticket?.token)) {
      this.#retryLater("lost");
    } else if (code === "server_full" && stopping) {
      this.#lose();
    } else if (code === "replaced") {
      // Two tabs that both reconnected would take the seat from each other for ever.
      this.#forget();
      this.#stop("replaced");
    } else if (this.#loggedIn && !DISMISSALS.includes(code)) {
      return false;
    } else if (code === "server_full" || code === "busy") {
      this.waitReason = fault.message;
      this.#retryLater(code === "busy" ? "busy" : "full");
    } else if (code === "unreachable") {
      this.#retryLater(code);
    } else if (code === "needs_simulation" && !this.#hadSim) {
      this.#awaitSim(fault);
    } else {
      this.#refuse(fault);
    }
    return true;
  }

  /**
   * Logs in again once the sim has loaded, which it may have done since the login was sent.
   *
   * @param {Omit<Fault, "type">} fault It stands if the sim fails.
   */
  #awaitSim(fault) {
    this.#stop("downloading");
    this.#after(this.#sim.settled, () => {
      if (this.#sim.status === "ready") this.retry();
      else this.#refuse(fault);
    });
  }

  /** @param {Omit<Fault, "type">} fault */
  #refuse(fault) {
    const { code } = fault;
    // A reload must not go straight back to a game that has gone, or to an open arena after a kick.
    const leftArena = code === "kicked" && !this.ticket?.room;
    if (code === "room_not_found" || code === "room_closed" || leftArena) this.#forget();
    if (code === "password_needed") password.refused(this.#sentPassword);
    this.refusal = fault;
    this.thrownOut = this.#loggedIn;
    this.#stop("refused");
  }

  #lose() {
    this.#retryLater(["seated", "lost"].includes(this.status) ? "lost" : "unreachable");
  }

  /** @param {SeatStatus} status */
  #retryLater(status) {
    this.#stop(status);
    if (status !== "lost") this.movedAt = null;
    const delay =
      this.movedAt === null
        ? retryDelay(this.#failures++)
        : restartDelay(performance.now() - this.movedAt);
    this.retryAt = performance.now() + delay;
    this.#retryTimer = setTimeout(() => this.retry(), delay);
  }

  #forget() {
    if (this.ticket && !this.practising) savedTicket(this.ticket.room).write(null);
  }

  /** @param {SeatStatus} status */
  #stop(status) {
    if (this.status === "seated" && this.ticket?.token && !this.practising) {
      this.keptUntil = performance.now() + (this.ticket.room ? ROOM_GRACE_MS : DROP_IN_GRACE_MS);
    }
    this.#disconnect();
    this.#become(status);
  }

  /** @param {SeatStatus} status */
  #become(status) {
    const before = this.status;
    this.status = status;
    if (status !== before) this.#changed(before, status);
  }

  #disconnect() {
    clearTimeout(this.#retryTimer);
    this.retryAt = null;
    this.socket?.close();
    this.socket = null;
    this.#request = null;
    this.#loggedIn = false;
    this.awaitsGameSince = null;
  }
}
