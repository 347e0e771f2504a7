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
 * @property {number} pattern For `patterns.js`. Nobody else has it, and it never changes.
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

/** The players who are present, with or without a rider. */
export class Roster {
  /** By id. @type {Map<string, number>} */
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
   * @param {{id: string, name: string, color: string, bot?: boolean, autopilot?: boolean}} fields
   * @returns {Player}
   */
  enrol({ id, name, color, bot = false, autopilot = false }) {
    const known = this.#players.get(id);
    const same = known?.name === name && known.color === color && known.bot === bot;
    if (same && known.autopilot === autopilot) return known;
    const pattern = this.patterns.get(id) ?? this.#unused();
    const player = { id, name, color, bot, autopilot, pattern };
    this.patterns.set(id, pattern);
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
