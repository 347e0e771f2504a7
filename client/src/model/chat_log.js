/** @import { Chat } from "../net/protocol.js" */
/** @import { Player, Roster } from "./roster.js" */
import { Stored } from "../tab/storage.js";
import { recordedPlayer } from "./recorded_player.js";

const LINES_KEPT = 100;

/**
 * @typedef {object} ChatLine
 * @property {Player} player
 * @property {string} [person]
 * @property {number} number The room counts its lines from 1.
 * @property {string} text
 * @property {number} at When it came, in local milliseconds.
 */

/** @typedef {{id: string, person?: string}} Speaker */

/** A set of strings that outlasts a reload. */
class SavedSet {
  #stored;
  #members;

  /** @param {string} key */
  constructor(key) {
    /** @type {Stored<string[]>} */
    this.#stored = new Stored("sessionStorage", key);
    this.#members = new Set(this.#stored.readList().filter((member) => typeof member === "string"));
  }

  /** @param {string} member */
  has(member) {
    return this.#members.has(member);
  }

  /**
   * @param {string} member
   * @param {boolean} included
   */
  set(member, included) {
    if (included) this.#members.add(member);
    else this.#members.delete(member);
    this.#stored.write([...this.#members]);
  }
}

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

  #mutedPlayers = new SavedSet("mutedPlayers");
  /** These mutes hold for somebody who leaves and comes back as another player. */
  #mutedPersons = new SavedSet("mutedPersons");

  /** @param {ChatLine} line */
  add(line) {
    if (line.player.id === this.unanswered[0]?.playerId) this.unanswered.shift();
    this.#keep([...this.lines, line]);
  }

  /**
   * Takes in the lines from before a login, which are not news. Some may be here already.
   *
   * @param {Chat[]} history
   * @param {Roster} roster
   */
  recall(history, roster) {
    const known = new Set(this.lines.map((line) => line.number));
    const missed = history
      .filter((line) => !known.has(line.number))
      .map((line) => {
        const player = roster.get(line.id) ?? recordedPlayer(line, roster.patterns);
        return { ...line, player, at: -Infinity };
      });
    this.#keep([...this.lines, ...missed].sort((a, b) => a.number - b.number));
  }

  clear() {
    this.lines = [];
    this.unanswered = [];
  }

  /** @param {Speaker} speaker */
  isMuted({ id, person = "" }) {
    return this.#mutedPlayers.has(id) || this.#mutedPersons.has(person);
  }

  /** @param {Speaker} speaker Muting also takes away what they have said. */
  toggleMute(speaker) {
    const muted = !this.isMuted(speaker);
    if (speaker.person) this.#mutedPersons.set(speaker.person, muted);
    this.#mutedPlayers.set(speaker.id, muted && !speaker.person);
    this.#keep(this.lines);
  }

  /** @param {ChatLine[]} lines */
  #keep(lines) {
    const heard = lines.filter(({ player, person }) => !this.isMuted({ id: player.id, person }));
    this.lines = heard.slice(-LINES_KEPT);
  }
}
