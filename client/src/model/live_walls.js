// The two ends of a trail, which move and so are not in the wall index.

/** @import { Rider } from "./state.js" */
/** @import { Wall } from "./trail.js" */
import { between, distance } from "./geometry.js";

/**
 * From the last finished wall to where the rider is drawn. What is only predicted says so.
 *
 * @param {Rider} rider
 */
export function openWalls({ x, y, pose, trail }) {
  let [start, end] = [trail.length, trail.open];
  const walls = [{ from: trail.open, to: { x, y } }, ...pose.laid].map(({ from, to }, i) => {
    const wall = {
      from,
      to,
      start: start + distance(end, from),
      length: distance(from, to),
      trail,
      predicted: i > 0 && pose.predicted,
    };
    [start, end] = [wall.start + wall.length, to];
    return wall;
  });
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
  return walls
    .filter(({ start, length }) => length > 0 && start + length > cut)
    .map((wall) => {
      const lost = cut - wall.start;
      if (lost <= 0) return wall;
      const from = between(wall.from, wall.to, lost / wall.length);
      return { ...wall, from, start: cut, length: wall.length - lost };
    });
}
