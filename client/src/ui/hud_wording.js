// What the HUD says of a match's progress, and which hint it gives.

/** @import { Room } from "../net/protocol.js" */
/** @import { State } from "../model/state.js" */
import { goalOf, memberOf } from "../model/match.js";
import { waitsToStart } from "../model/powers.js";
import { counted } from "./wording.js";

/** How long after its crash a ghost is told what it can do, in milliseconds. */
const GHOST_HINT_MS = 9000;

/**
 * How near the player, or their team, is to taking the match. A screen with no one player of its
 * own has only the target.
 *
 * @param {State} state
 * @param {Room} room
 * @returns {{name: string, figure: string}}
 */
export function progressOf(state, room) {
  const { scoring, target } = goalOf(room);
  const member = state.mine.length === 1 ? memberOf(state) : undefined;
  if (!member) return { name: "First to", figure: counted(target, scoring) };

  const side = room.sides?.find(({ team }) => team === member.team);
  // In a race to a target, "points" are already those of the round.
  const pointsName = state.catalog.target ? "Total" : "Points";
  const name = scoring === "wins" ? "Wins" : pointsName;
  return { name: side ? "Team" : name, figure: `${(side ?? member)[scoring] ?? 0}/${target}` };
}

/**
 * The player's own points, where their progress is in something else.
 *
 * @param {State} state
 * @param {Room} room
 * @returns {number | null}
 */
export function pointsBeside(state, room) {
  const member = state.mine.length === 1 ? memberOf(state) : undefined;
  const isProgress = goalOf(room).scoring === "points" && !room.sides;
  return member && !isProgress && !state.catalog.target ? (member.points ?? 0) : null;
}

/**
 * @param {State} state
 * @param {boolean} needsSteering Whether the player has yet to find out how to steer.
 * @returns {"held" | "ghost" | "steer" | null}
 */
export function hintFor({ own, time, room }, needsSteering) {
  if (own?.alive && waitsToStart(own)) return "held";
  const isGhost = own?.ghost === true && room?.phase === "round";
  if (isGhost && time - (own.crash?.time ?? own.appearedAt) < GHOST_HINT_MS) return "ghost";
  return needsSteering ? "steer" : null;
}
