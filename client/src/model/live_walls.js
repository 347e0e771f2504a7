// The two ends of a trail, which move and so are not in the wall index.

/** @import { Wall } from "./trail.js" */
/** @import { Rider } from "./rider.js" */
import { between, distance } from "./geometry.js";

/**
 * From the last finished wall to where the rider is drawn. What is only predicted says so.
 *
 * @param {Rider} rider
 */
export function openWalls({ x, y, pose, trail }) {
  /** @type {Wall[]} */
  const walls = [];
  let ridden = trail.length;
  let end = trail.open;
  for (const { from, to } of [{ from: trail.open, to: { x, y } }, ...pose.laid]) {
    const start = ridden + distance(end, from);
    const length = distance(from, to);
    walls.push({ from, to, start, length, trail, predicted: walls.length > 0 && pose.predicted });
    ridden = start + length;
    end = to;
  }
  return beyond(pose.cut, walls);
}

/**
 * From where a trail's tail is drawn to its oldest wall in the index.
 *
 * @param {Rider} rider
 */
export function tailWalls({ pose, trail }) {
  return beyond(pose.cut, trail.loose);
}

/**
 * What is left of some walls past a distance along their trail.
 *
 * @param {number} cut
 * @param {Wall[]} walls
 * @returns {Wall[]}
 */
function beyond(cut, walls) {
  const left = [];
  for (const wall of walls) {
    const lost = cut - wall.start;
    if (wall.length === 0 || lost >= wall.length) continue;
    if (lost <= 0) {
      left.push(wall);
      continue;
    }
    const from = between(wall.from, wall.to, lost / wall.length);
    left.push({ ...wall, from, start: cut, length: wall.length - lost });
  }
  return left;
}
