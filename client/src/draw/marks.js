/** @import { Rider } from "../state.js" */
/** @import { Wall } from "../wall_index.js" */
import { DESIGN_WIDTH, markOf, marksBetween } from "../patterns.js";
import { mix, WHITE } from "./theme.js";

/** By path data. @type {Map<string, Path2D>} */
const shapes = new Map();

/** @param {number} pattern */
function shapeOf(pattern) {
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
 */
export function stampMarks(context, walls, wallSize) {
  const unit = wallSize / DESIGN_WIDTH;
  for (const { x1, y1, x2, y2, start, trail } of walls) {
    const length = Math.hypot(x2 - x1, y2 - y1);
    for (const at of marksBetween(trail.pattern, start / unit, (start + length) / unit)) {
      const [dx, dy] = [(x2 - x1) / length, (y2 - y1) / length];
      const along = at * unit - start;
      context.save();
      context.transform(
        dx * unit,
        dy * unit,
        -dy * unit,
        dx * unit,
        x1 + dx * along,
        y1 + dy * along,
      );
      context.globalCompositeOperation = "lighten";
      context.fillStyle = mix(trail.color, WHITE, 0.65);
      context.fill(shapeOf(trail.pattern));
      context.restore();
    }
  }
}

/**
 * The stretches of `openPath`, as walls.
 *
 * @param {Rider} rider
 */
export function openWalls({ openX, openY, pose, trail }) {
  const points = [openX, openY, ...pose.corners, pose.x, pose.y];
  /** @type {Wall[]} */
  const walls = [];
  for (let i = 0, start = trail.length; i + 2 < points.length; i += 2) {
    const [x1, y1, x2, y2] = points.slice(i, i + 4);
    walls.push({ x1, y1, x2, y2, start, trail });
    start += Math.hypot(x2 - x1, y2 - y1);
  }
  return walls;
}
