/** @import { Player } from "./roster.js" */
import { Stored } from "../tab/storage.js";

const LINES_KEPT = 100;

/** @typedef {{player: Player, text: string, at: number}} ChatLine `at` is local milliseconds. */

/** What has been said in the room, less what this player has muted. The server knows of no mute. */
export class ChatLog {
  /** Oldest first. Every change makes a new array. @type {ChatLine[]} */
  lines = [];
  /**
   * This player's lines that the server has neither repeated nor refused, oldest first. It answers
   * them in order.
   *
   * @type {{playerId: string | null, text: string}[]}
   */
  unanswered = [];

  /** @type {Stored<string[]>} */
  #saved = new Stored("sessionStorage", "mutedPlayers");
  #muted = new Set(this.#saved.readList().filter((id) => typeof id === "string"));

  /** @param {ChatLine} line */
  add(line) {
    if (line.player.id === this.unanswered[0]?.playerId) this.unanswered.shift();
    if (!this.isMuted(line.player.id)) this.lines = [...this.lines, line].slice(-LINES_KEPT);
  }

  clear() {
    this.lines = [];
    this.unanswered = [];
  }

  /** @param {string} id */
  isMuted(id) {
    return this.#muted.has(id);
  }

  /** @param {string} id Muting also takes away what they have said. */
  toggleMute(id) {
    if (!this.#muted.delete(id)) this.#muted.add(id);
    this.#saved.write([...this.#muted]);
    this.lines = this.lines.filter((line) => !this.isMuted(line.player.id));
  }
}
