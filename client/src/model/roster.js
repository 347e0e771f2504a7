/** @import { CycleShape } from "./looks.js" */
import { shapeNamed } from "./looks.js";

/**
 * How a player is shown. A change makes a new object, so a label can tell by identity that it is
 * out of date.
 *
 * @typedef {object} Player
 * @property {string} id
 * @property {string} name
 * @property {string} color
 * @property {boolean} bot
 * @property {boolean} autopilot A bot rides for this person.
 * @property {CycleShape} shape
 * @property {number} team From 1, or 0 for none.
 * @property {number} pattern For `patterns.js`. It is the team's, or else one that nobody else has.
 */

/**
 * What a name's badge says, if it has one.
 *
 * @param {Player} player
 */
export function badgeOf({ bot, autopilot }) {
  if (autopilot) return "BOT RIDING";
  return bot ? "BOT" : "";
}

/**
 * @param {Record<string, unknown>} a
 * @param {Record<string, unknown>} b
 */
function isSame(a, b) {
  return Object.keys(a).every((field) => a[field] === b[field]);
}

/** The players who are present, with or without a rider. */
export class Roster {
  /** Each player's own trail pattern, by id. @type {Map<string, number>} */
  patterns = new Map();
  /** @type {Map<string, Player>} */
  #players = new Map();

  /** @param {unknown[]} saved Entries of `patterns` from before a reload. Others are passed over. */
  restorePatterns(saved) {
    for (const [id, pattern] of saved.filter(Array.isArray)) {
      if (Number.isSafeInteger(pattern) && pattern >= 0) this.patterns.set(id, pattern);
    }
  }

  /** @param {string | undefined | null} id */
  get(id) {
    return this.#players.get(id ?? "");
  }

  /**
   * Adds a player, or brings one up to date.
   *
   * @param {{id: string, name: string, color: string, bot?: boolean, autopilot?: boolean,
   *   shape?: string, team?: number}} fields
   * @returns {Player}
   */
  enrol({ id, name, color, bot = false, autopilot = false, shape, team = 0 }) {
    const ownPattern = this.patterns.get(id) ?? this.#unused();
    const pattern = team > 0 ? team - 1 : ownPattern;
    const player = { id, name, color, bot, autopilot, shape: shapeNamed(shape), team, pattern };
    const known = this.#players.get(id);
    if (known && isSame(known, player)) return known;

    this.patterns.set(id, ownPattern);
    this.#players.set(id, player);
    return player;
  }

  /** @param {{has: (id: string) => boolean}} present */
  keepOnly(present) {
    for (const id of this.patterns.keys()) {
      if (present.has(id)) continue;
      this.patterns.delete(id);
      this.#players.delete(id);
    }
  }

  /** The lowest free pattern, since the first ones differ most. */
  #unused() {
    const used = new Set(this.patterns.values());
    let pattern = 0;
    while (used.has(pattern)) pattern++;
    return pattern;
  }
}
