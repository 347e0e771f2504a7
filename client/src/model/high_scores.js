/** @import { HighScore } from "../net/protocol.js" */
import { listScores } from "../net/api.js";

/**
 * @typedef {{id: string, name: string, color: string, score: number, at: string}} ScoreEntry
 * @typedef {"today" | "week" | "allTime"} Period
 * @typedef {{mode: string, label: string, scoreLabel: string}
 *   & Record<Period, ScoreEntry[]>} ScoreTables
 */

/** From the shortest, with the words that follow a place. @type {[Period, string][]} */
export const PERIODS = [
  ["today", "today"],
  ["week", "this week"],
  ["allTime", "of all time"],
];

const REFRESH_MS = 10_000;

/** The server's tables. Nothing waits for them: a screen shows them once they have come. */
export class HighScores {
  /** The tables stay one array until the server's answer changes. @type {ScoreTables[]} */
  all = [];
  /** Whether the latest request failed. */
  failed = false;
  /** When to ask the server, in local milliseconds. */
  #due = 0;
  #asking = false;
  #ask;

  constructor(ask = listScores) {
    this.#ask = ask;
  }

  /**
   * Asks for them if they may be stale. A screen calls this while it shows them.
   *
   * @param {number} now
   */
  async refresh(now) {
    if (this.#asking || now < this.#due) return;
    this.#due = now + REFRESH_MS;
    this.#asking = true;
    const { value } = await this.#ask();
    this.#asking = false;
    this.failed = !value;
    if (value && JSON.stringify(value) !== JSON.stringify(this.all)) this.all = value;
  }

  /** Makes the next refresh ask at once. */
  expire() {
    this.#due = 0;
  }
}

/**
 * Whether the server's word of a high score is about a rider's latest life.
 *
 * @param {HighScore | null} placed
 * @param {{player: {id: string}, score: number} | undefined} rider
 * @returns {placed is HighScore}
 */
export function isAbout(placed, rider) {
  return placed !== null && placed.id === rider?.player.id && placed.score === rider.score;
}
