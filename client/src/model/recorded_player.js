/** @import { Player } from "./roster.js" */
/** @import { CycleShape } from "./looks.js" */

/** The pattern of somebody whose own is not known. Their label has no sample of one. */
export const NO_PATTERN = -1;

/**
 * A player as a record has them: a result, the standings or an old line of chat. Unlike those of
 * the roster, they need not be in the room.
 *
 * @param {{id?: string, name: string, color: string, shape?: CycleShape, bot?: boolean, team?: number}} record
 * @param {Map<string, number>} [patterns] Those of the players who are present, by ID.
 * @returns {Player}
 */
export function recordedPlayer(record, patterns) {
  const { id = "", name, color, shape = "cycle", bot = false, team = 0 } = record;
  const pattern = team > 0 ? team - 1 : (patterns?.get(id) ?? NO_PATTERN);
  return { id, name, color, shape, bot, team, pattern, autopilot: false };
}
