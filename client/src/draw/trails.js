/** @import { Player } from "../model/roster.js" */
/** @import { Wall } from "../model/trail.js" */
/** @import { State } from "../model/state.js" */
import { stampMarks } from "./marks.js";
import { pathsByColor, strokeGlowing, strokePassable } from "./walls.js";

/**
 * @typedef {object} TrailStyle
 * @property {number} wallSize
 * @property {boolean} patterned Whether every trail carries its pattern. A team's always does.
 * @property {Player | null} viewer The one player whose picture this is, if that player has a team.
 */

/**
 * @param {State} state
 * @param {number} wallSize
 * @param {boolean} patterned
 * @param {boolean} impersonal Whether the picture is nobody's, as a replay's is while it follows no rider.
 * @returns {TrailStyle}
 */
export function trailStyleOf({ mine, own }, wallSize, patterned, impersonal) {
  const player = mine.length === 1 && !impersonal ? own?.player : null;
  return { wallSize, patterned, viewer: player?.team ? player : null };
}

/**
 * Paints walls with their patterns. Team-mates share a hue, but a rider passes through a mate's wall
 * and crashes on its own, so the viewer's mates' walls are unlit.
 *
 * @param {CanvasRenderingContext2D} context In arena units.
 * @param {Wall[]} walls
 * @param {TrailStyle} style
 */
export function paintWalls(context, walls, { wallSize, patterned, viewer }) {
  if (walls.length === 0) return;
  const passable = walls.filter(({ trail }) => trail.letsThrough(viewer));
  for (const [color, path] of pathsByColor(passable)) {
    strokePassable(context, path, color, wallSize);
  }
  stampMarks(context, passable, wallSize, true);

  const solid = walls.filter(({ trail }) => !trail.letsThrough(viewer));
  for (const [color, path] of pathsByColor(solid)) strokeGlowing(context, path, color, wallSize);
  const marked = solid.filter(({ trail }) => patterned || trail.team > 0);
  stampMarks(context, marked, wallSize);
}
