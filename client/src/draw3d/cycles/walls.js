// How walls look, and the two ends of each trail, which move in every frame.

/** @import { TrailStyle } from "../../draw/trails.js" */
/** @import { Segment } from "../../model/geometry.js" */
/** @import { State } from "../../model/state.js" */
/** @import { Wall } from "../../model/trail.js" */
/** @import { Atlas } from "../atlas.js" */
/** @import { Instances } from "../instances.js" */
/** @import { Scene } from "../scene.js" */
import { markOf, rhythmOf } from "../../draw/patterns.js";
import { openWalls, tailWalls } from "../../model/live_walls.js";

/** Arena units. A rider in the middle of a jump is well above this. */
const WALL_HEIGHT = 14;
/** How bright a team-mate's wall is, and the stretch that a rider is only expected to have ridden. */
const STRENGTH = { passable: 0.36, guessed: 0.5 };
/** A team-mate's wall is this share of the height, to show that it can be ridden over. */
const PASSABLE_HEIGHT = 0.6;

/**
 * Appends a wall's rows, as shaders/wall.js reads them.
 *
 * @param {Instances} instances
 * @param {Wall} wall
 * @param {TrailStyle} style
 * @param {Atlas} atlas
 */
export function writeWall(instances, wall, { wallSize, patterned, viewer }, atlas, strength = 1) {
  const { from, to, start, trail } = wall;
  const isPassable = trail.letsThrough(viewer);
  const height = isPassable ? PASSABLE_HEIGHT * WALL_HEIGHT : WALL_HEIGHT;
  const mark = patterned || trail.team > 0 ? atlas.slotOf(markOf(trail.pattern), "mark") : -1;
  const { period, offsets } = rhythmOf(trail.pattern);
  instances.row(from.x, from.y, to.x, to.y);
  instances.color(trail.color, isPassable ? STRENGTH.passable * strength : strength);
  instances.row(start, wallSize, height, isPassable ? 0 : 1);
  instances.row(mark, period, offsets[0], offsets.length);
}

/**
 * A wall that is no rider's.
 *
 * @param {Scene} scene
 * @param {Segment} segment
 * @param {{color: string, width: number, height?: number}} look
 */
export function addBarrier(
  { lists: { walls } },
  { from, to },
  { color, width, height = WALL_HEIGHT },
) {
  walls.row(from.x, from.y, to.x, to.y);
  walls.color(color, 1);
  walls.row(0, width, height, 1);
  walls.row(-1, 1, 0, 0);
}

/**
 * @param {Scene} scene
 * @param {State} state
 * @param {TrailStyle} style
 */
export function addLiveWalls({ lists, atlas }, state, style) {
  for (const rider of state.riders.values()) {
    const isMine = state.isMine(rider.player.id);
    for (const wall of [...tailWalls(rider), ...openWalls(rider)]) {
      writeWall(lists.walls, wall, style, atlas, wall.predicted && !isMine ? STRENGTH.guessed : 1);
    }
  }
}
