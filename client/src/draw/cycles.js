// The four vehicles, seen from above and riding to the right. The origin is the middle of the
// collision circle. A vehicle's nose fills that circle and its body trails behind, never wider, so
// nothing that is drawn reaches a wall before the rider does.

/** @import { CycleShape } from "../model/looks.js" */
import { shapeNamed } from "../model/looks.js";
import { contextOf } from "./canvas.js";
import { FLOOR, mix, WHITE } from "./theme.js";

/** The collision circle's radius in the units of the designs. */
export const RADIUS = 10;
/** How far the longest body reaches behind the origin. */
export const TAIL = 34;
const OUTLINE = 3;

/**
 * @template T
 * @typedef {object} Layers From the bottom up.
 * @property {T} hull The silhouette, in a pale shade of the player's colour.
 * @property {T} paint Panels in the player's colour.
 * @property {T} dark Tyres, tracks and glass.
 */

/** The upper half of each, as SVG paths. @type {Record<CycleShape, Layers<string>>} */
const DESIGNS = {
  // A motorcycle: front wheel, fairing with a windscreen, saddle, and a fat rear tyre.
  cycle: {
    hull:
      "M10 0Q10 -2.8 7 -3.2Q2 -8.6 -6 -9L-10 -8.6L-8.6 -5.4Q-13 -3.8 -18 -4.8" +
      "Q-23 -6.4 -28 -5.4Q-33.5 -4.4 -33.5 0",
    paint: "M3 -4.2Q-1 -7.2 -7.6 -7.4L-6.4 -4.6ZM-9 0Q-9 -3 -14 -3Q-20 -3 -21 0Z",
    dark: "M8.6 0Q8.6 -1.5 7 -1.5H2V0ZM0.6 0Q0 -3.2 -5.6 -3.8L-4.4 0ZM-22.6 0V-3H-29Q-32 -3 -32 0Z",
  },
  // An arrowhead with barbs and tail fins.
  dart: {
    hull: "M10 0L-11 -9.6L-8 -3.8L-21 -3.2L-33 -9L-28.5 0",
    paint: "M1 -2.6L-8.4 -7L-6.2 -2.8ZM-20 0V-1.8L-30 -6.4L-26.6 0Z",
    dark: "M4 0L-5 -2L-17 -1.2V0Z",
  },
  // A blunt box on two tracks, with a turret.
  tank: {
    hull: "M9.4 0V-3.4L5 -6L2 -9.6H-28L-30.5 -7V-4H-28.5V0",
    paint: "M-2 0V-4.4H-26V0Z",
    dark:
      "M1 -8.4h-5.4v2.8h5.4ZM-6 -8.4h-5.8v2.8h5.8ZM-13.4 -8.4h-5.8v2.8h5.8Z" +
      "M-20.8 -8.4h-6.6v2.8h6.6ZM7 0V-1.2H-10L-12 -3.4H-18L-20.5 -1.4V0Z",
  },
  // A crescent with two booms.
  wing: {
    hull: "M10 0C9 -6 3 -10 -5 -10L-33 -9L-22 -5.6L-12 -5Q-10 -3 -13 -2.4L-22 0",
    paint: "M4 -4.4Q1 -8 -5 -8.3L-24 -8L-10 -6.6Q-4 -6.4 -3 -4.4Z",
    dark: "M7 0Q5 -2.8 0 -2.8Q-6 -2.4 -11 0Z",
  },
};

/** @type {Map<CycleShape, Layers<Path2D>>} */
const built = new Map();

/** @param {string} half */
function mirrored(half) {
  const path = new Path2D(half);
  path.addPath(new Path2D(half), { d: -1 });
  return path;
}

/** @param {CycleShape} shape */
function layersOf(shape) {
  let layers = built.get(shape);
  if (!layers) {
    const { hull, paint, dark } = DESIGNS[shape];
    layers = { hull: mirrored(hull), paint: mirrored(paint), dark: mirrored(dark) };
    built.set(shape, layers);
  }
  return layers;
}

/**
 * @param {CanvasRenderingContext2D} context In the units of the designs.
 * @param {CycleShape} shape
 * @param {string} color
 */
export function drawCycle(context, shape, color) {
  const { hull, paint, dark } = layersOf(shape);
  // The outline sets the vehicle off from the bright trail under it.
  context.lineWidth = OUTLINE;
  context.strokeStyle = FLOOR;
  context.stroke(hull);
  context.fillStyle = mix(color, WHITE, 0.8);
  context.fill(hull);
  context.fillStyle = color;
  context.fill(paint);
  context.fillStyle = FLOOR;
  context.fill(dark);
}

/**
 * A vehicle with its lights off, as a wreck or a ghost is.
 *
 * @param {CanvasRenderingContext2D} context In the units of the designs.
 * @param {CycleShape} shape
 * @param {string} color
 */
export function drawHusk(context, shape, color) {
  const { hull, paint } = layersOf(shape);
  context.lineWidth = OUTLINE;
  context.strokeStyle = color;
  context.stroke(hull);
  context.fillStyle = FLOOR;
  context.fill(hull);
  context.fillStyle = mix(FLOOR, color, 0.4);
  context.fill(paint);
}

/**
 * Draws a vehicle as large as fits, in the middle of a box.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {CycleShape} shape
 * @param {string} color
 * @param {{left: number, top: number, width: number, height: number}} box
 */
export function drawCycleIn(context, shape, color, { left, top, width, height }) {
  const scale = Math.min(width / (RADIUS + TAIL + OUTLINE), height / (2 * RADIUS + OUTLINE));
  context.save();
  context.translate(left + width / 2, top + height / 2);
  context.scale(scale, scale);
  context.translate((TAIL - RADIUS) / 2, 0);
  context.lineCap = "round";
  context.lineJoin = "round";
  drawCycle(context, shape, color);
  context.restore();
}

/**
 * Fills a small canvas with a vehicle, for a picker or a podium. Twice as wide as high fits best.
 *
 * @param {HTMLCanvasElement} canvas Its owner sets its size.
 * @param {string | undefined} shape As in a message, where the usual one has no name.
 * @param {string} color `#rrggbb`.
 */
export function paintCycle(canvas, shape, color) {
  const { width, height } = canvas;
  const context = contextOf(canvas);
  context.clearRect(0, 0, width, height);
  drawCycleIn(context, shapeNamed(shape), color, { left: 0, top: 0, width, height });
}
