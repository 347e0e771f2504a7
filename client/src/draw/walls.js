/** @import { Wall } from "../model/trail.js" */
import { WALL_REACH } from "../model/wall_index.js";
import { FLOOR, mix, WHITE } from "./theme.js";

/** Each band of the halo: its width as a share of the widest possible, and its strength. */
const HALO = [
  [0.9, 0.035],
  [0.7, 0.075],
  [0.54, 0.13],
  [0.41, 0.21],
  [0.3, 0.34],
];

/** The bands are kept by colour, since the server's palette is small. @type {Map<string, [number, string][]>} */
const bandCache = new Map();

/**
 * The width, in wall widths, and the colour of each stroke, from the halo to the bright core.
 *
 * @param {string} color
 */
function bandsOf(color) {
  let bands = bandCache.get(color);
  if (!bands) {
    bands = HALO.map(([width, strength]) => [width * 2 * WALL_REACH, mix(FLOOR, color, strength)]);
    bands.push([1, color], [0.34, mix(color, WHITE, 0.8)]);
    bandCache.set(color, bands);
  }
  return bands;
}

/**
 * Strokes a glowing line. The bands are opaque and only ever lighten what is there, so overlaps do
 * not add up: a trail painted wall by wall looks the same as one painted at once, with no beads at
 * the joints.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {Path2D} path
 * @param {string} color
 * @param {number} wallSize
 */
export function strokeGlowing(context, path, color, wallSize) {
  context.save();
  context.globalCompositeOperation = "lighten";
  context.lineCap = "round";
  context.lineJoin = "round";
  for (const [width, shade] of bandsOf(color)) {
    context.lineWidth = width * wallSize;
    context.strokeStyle = shade;
    context.stroke(path);
  }
  context.restore();
}

/**
 * Strokes a wall that does no harm: it has no halo and no bright core.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {Path2D} path
 * @param {string} color
 * @param {number} wallSize
 */
export function strokePassable(context, path, color, wallSize) {
  context.save();
  context.globalCompositeOperation = "lighten";
  context.lineCap = "round";
  context.lineJoin = "round";
  context.lineWidth = wallSize;
  context.strokeStyle = mix(FLOOR, color, 0.36);
  context.stroke(path);
  context.restore();
}

/**
 * Joins walls into one path for each colour.
 *
 * @param {Wall[]} walls
 */
export function pathsByColor(walls) {
  /** @type {Map<string, Path2D>} */
  const paths = new Map();
  /** @type {Map<string, Wall>} */
  const latest = new Map();
  for (const wall of walls) {
    const { color } = wall.trail;
    const path = paths.get(color) ?? new Path2D();
    const end = latest.get(color)?.to;
    if (end?.x !== wall.from.x || end.y !== wall.from.y) path.moveTo(wall.from.x, wall.from.y);
    path.lineTo(wall.to.x, wall.to.y);
    paths.set(color, path);
    latest.set(color, wall);
  }
  return paths;
}
