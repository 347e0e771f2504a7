/** @import { ClientMessage, ServerMessage } from "./protocol.js" */
import { Stored } from "../tab/storage.js";

/** The players that one socket can have, the first included. */
const MAX_PLAYERS = 6;

/** The errors that can answer a request for a seat. */
const REFUSALS = new Set([
  "room_full",
  "room_locked",
  "not_now",
  "refused",
  "server_full",
  "busy",
  "rate_limited",
  "unavailable",
]);

/**
 * A further player at this screen.
 *
 * @typedef {object} CouchPlayer
 * @property {number} seat From 1.
 * @property {string} id
 * @property {string} name
 * @property {string | null} source The set of keys or the gamepad, such as "keys 0" or "pad 1". A
 *   seat that another tab left behind has none, until somebody joins.
 */

/**
 * @param {unknown} value
 * @returns {value is [string, string]}
 */
function isPairOfTexts(value) {
  return Array.isArray(value) && typeof value[0] === "string" && typeof value[1] === "string";
}

/** The players who share this page with the first, kept across lost connections and reloads. */
export class Couch {
  /** In seat order. @type {CouchPlayer[]} */
  players = [];
  /** The sources that wait for a seat. The server answers in order. @type {string[]} */
  #asking = [];
  /** Sources by player ID, which a resumed login does not tell. @type {Stored<[string, string][]>} */
  #saved = new Stored("sessionStorage", "couch");
  /** A copy of what is saved, which serves a reconnection while storage is blocked. @type {Map<string, string>} */
  #sources = new Map(this.#saved.readList().filter(isPairOfTexts));
  #send;
  #left;

  /**
   * @param {(message: ClientMessage) => void} send
   * @param {(seat: number) => void} left Called when a player has given up a seat.
   */
  constructor(send, left) {
    this.#send = send;
    this.#left = left;
  }

  /** Whether somebody else could join. */
  get hasRoom() {
    const sources = this.players.filter(({ source }) => source !== null).length;
    return 1 + sources + this.#asking.length < MAX_PLAYERS;
  }

  /** @param {string} source */
  playerOf(source) {
    return this.players.find((player) => player.source === source);
  }

  /** @param {string} source Gets a seat that nobody steers, or else asks for a new one. */
  join(source) {
    if (this.playerOf(source) || this.#asking.includes(source)) return;
    const unsteered = this.players.find((player) => player.source === null);
    if (unsteered) {
      unsteered.source = source;
      this.#save();
      return;
    }
    // The server gives the lowest free seat, and says why if there is none.
    const seat = this.#freeSeats()[this.#asking.length] ?? MAX_PLAYERS;
    this.#asking.push(source);
    this.#send({ type: "seat", name: `Player ${seat + 1}`, hold: true });
  }

  /** @param {number} seat */
  leave(seat) {
    this.#send({ type: "logout", seat });
    this.#keep((player) => player.seat !== seat);
    this.#left(seat);
  }

  /** Call when the first player has left, and the others with them. */
  clear() {
    this.players = [];
    this.#asking = [];
    this.#save();
  }

  /**
   * Follows a login. The server lists the seats that it has kept right after it.
   *
   * @param {boolean} startedOver Whether the old seats had gone, so that all must ask again.
   */
  loggedIn(startedOver) {
    this.players = [];
    this.#asking = [];
    if (!startedOver) return;
    for (const source of this.#sources.values()) this.join(source);
  }

  /** @param {ServerMessage} message */
  hear(message) {
    if (message.type === "seat") {
      this.#seat(message.seat, message.player);
    } else if (message.type === "error" && REFUSALS.has(message.code)) {
      this.#asking.shift();
    } else if (message.type === "room") {
      // The host can remove a single player.
      this.#keep(({ id }) => message.members.some((member) => member.id === id));
    }
  }

  /**
   * @param {number} seat
   * @param {{id: string, name: string}} player
   */
  #seat(seat, { id, name }) {
    const remembered = this.#sources.get(id);
    const source = remembered ?? this.#asking.shift() ?? null;
    const others = this.players.filter((player) => player.seat !== seat);
    this.players = [...others, { seat, id, name, source }].sort((a, b) => a.seat - b.seat);
    // Saving in the middle of a resumed login's seats would forget those that are yet to come.
    if (!remembered && source) this.#save();
  }

  #freeSeats() {
    const seats = Array.from({ length: MAX_PLAYERS - 1 }, (_, i) => i + 1);
    return seats.filter((seat) => !this.players.some((player) => player.seat === seat));
  }

  /** @param {(player: CouchPlayer) => boolean} stays */
  #keep(stays) {
    if (this.players.every(stays)) return;
    this.players = this.players.filter(stays);
    this.#save();
  }

  #save() {
    /** @type {[string, string][]} */
    const pairs = this.players.flatMap(({ id, source }) => (source ? [[id, source]] : []));
    this.#sources = new Map(pairs);
    this.#saved.write(pairs);
  }
}
