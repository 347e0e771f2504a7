/** @import { Wall } from "../model/trail.js" */
import { DESIGN_WIDTH, markOf, marksBetween } from "./patterns.js";
import { FLOOR, mix, WHITE } from "./theme.js";

/** The marks' paths are built once, and kept by their path data. @type {Map<string, Path2D>} */
const shapes = new Map();

/** @param {number} pattern */
export function markShape(pattern) {
  const data = markOf(pattern);
  const shape = shapes.get(data) ?? new Path2D(data);
  shapes.set(data, shape);
  return shape;
}

/**
 * Stamps each wall with its trail's pattern. A mark's place depends only on the distance along the
 * trail, so it stays put when an open wall is finished.
 *
 * @param {CanvasRenderingContext2D} context In arena units.
 * @param {Wall[]} walls
 * @param {number} wallSize
 * @param {boolean} [unlit] For walls that do no harm.
 */
export function stampMarks(context, walls, wallSize, unlit = false) {
  const unit = wallSize / DESIGN_WIDTH;
  for (const { from, to, start, length, trail } of walls) {
    for (const at of marksBetween(trail.pattern, start / unit, (start + length) / unit)) {
      const dx = (to.x - from.x) / length;
      const dy = (to.y - from.y) / length;
      const along = at * unit - start;
      context.save();
      context.transform(
        dx * unit,
        dy * unit,
        -dy * unit,
        dx * unit,
        from.x + dx * along,
        from.y + dy * along,
      );
      context.globalCompositeOperation = "lighten";
      context.fillStyle = unlit ? mix(FLOOR, trail.color, 0.45) : mix(trail.color, WHITE, 0.65);
      context.fill(markShape(trail.pattern));
      context.restore();
    }
  }
}
