/** @import { Line } from "../src/net/line.js" */
/** @import { Chat, ClientMessage, ServerMessage } from "../src/net/protocol.js" */
/** @import { Answer } from "./types.js" */
import { Game } from "../src/game.js";
import { retryDelay } from "../src/net/backoff.js";
import { openWebSocket } from "../src/net/line.js";
import { request } from "./api.js";

const CHAT_LINES_KEPT = 50;
/** A room that has sent nothing for this long is standing still. */
const SILENCE_MS = 2000;
/** A room that is moving to another node is unknown for a moment. */
const ATTEMPTS_TO_FIND = 4;

/** The operator's connection to one room. It plays the room into a game, and reconnects. */
export class Watcher {
  game = new Game();
  /** Oldest first. @type {Chat[]} */
  chat = [];
  #roomId;
  /** @type {Line | null} */
  #line = null;
  #timer = 0;
  #failures = 0;
  #ended = false;
  #trouble = "Connecting…";
  #heardAt = 0;

  /** @param {string} roomId */
  constructor(roomId) {
    this.#roomId = roomId;
    this.#connect();
  }

  /**
   * Why the picture is not live, or an empty string.
   *
   * @param {number} now Local milliseconds.
   */
  trouble(now) {
    if (this.#trouble) return this.#trouble;
    const playing = this.game.state.room?.phase !== "lobby";
    const silent = playing && now - this.#heardAt > SILENCE_MS;
    return silent ? "Nothing is moving. A room stands still while nobody is connected to it." : "";
  }

  /** @param {ClientMessage} message */
  send(message) {
    this.#line?.send(JSON.stringify(message));
  }

  /** @param {string} [reason] */
  end(reason = "") {
    this.#ended = true;
    this.#trouble = reason;
    clearTimeout(this.#timer);
    this.#line?.close();
  }

  async #connect() {
    /** @type {Answer<{socket: string}>} */
    const { value, fault } = await request("POST", ["rooms", this.#roomId, "watch"]);
    if (this.#ended) return;
    if (fault) {
      const gone = fault.code === "not_found" && this.#failures >= ATTEMPTS_TO_FIND;
      if (gone || fault.code === "unauthorized") this.end(fault.message);
      else this.#retry(fault.message);
      return;
    }

    const url = new URL(value.socket, location.href);
    url.protocol = url.protocol === "https:" ? "wss:" : "ws:";
    this.#line = openWebSocket(url.href, {
      opened: () => this.#begin(),
      received: (frame) => this.#receive(JSON.parse(String(frame))),
      closed: () => this.#retry("The connection is lost."),
    });
  }

  /** A new socket starts with a snapshot, perhaps on another clock. */
  #begin() {
    this.game = new Game();
    this.#trouble = "";
    this.#heardAt = performance.now();
  }

  /** @param {string} why */
  #retry(why) {
    this.#trouble = `${why} Trying again…`;
    this.#timer = setTimeout(() => this.#connect(), retryDelay(this.#failures++));
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    this.#heardAt = performance.now();
    switch (message.type) {
      case "error":
        if (message.code === "room_closed") this.end("The room has closed.");
        else if (message.code === "needs_simulation") this.end(message.message);
        break;
      case "chat":
        this.chat = [...this.chat, message].slice(-CHAT_LINES_KEPT);
        break;
      case "chatHistory":
        this.chat = message.lines;
        break;
      default:
        this.#failures = 0;
        this.game.receive(message, this.#heardAt);
    }
  }
}
