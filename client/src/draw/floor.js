import { CELL_SIZE } from "../model/wall_index.js";
import { offscreen, PaintCache } from "./canvas.js";
import { BORDER, FLOOR, VOID } from "./theme.js";
import { strokeGlowing } from "./walls.js";

// Lengths are arena units.
const GRID_STEP = 50;
const MAJOR_EVERY = 5;
const BORDER_WIDTH = 6;
const HAZARD_WIDTH = 34;
const STRIPE_STEP = 32;
/** How far beyond the floor anything is painted. */
export const BORDER_REACH = HAZARD_WIDTH + 2;

/** The side of the image that the stripes are repeated from, fine enough for a dense screen. */
const STRIPE_PIXELS = 64;

const MINOR_LINE = "#0e1728";
const MAJOR_LINE = "#15253f";
const STRIPE = "#18233a";

/** @type {PaintCache<CanvasPattern | null>} */
const stripes = new PaintCache();

/**
 * Paints all that never changes in one cell: floor, grid, border and the dark beyond.
 *
 * @param {CanvasRenderingContext2D} context In arena units.
 * @param {number} left The cell's corner.
 * @param {number} top
 * @param {number} arenaSize
 * @param {number} scale Pixels per arena unit.
 */
export function paintFloor(context, left, top, arenaSize, scale) {
  context.fillStyle = VOID;
  context.fillRect(left, top, CELL_SIZE, CELL_SIZE);
  const atEdge = Math.min(left, top) <= 0 || Math.max(left, top) + 2 * CELL_SIZE > arenaSize;
  if (atEdge) strokeHazard(context, arenaSize, 0);

  context.save();
  context.clip(square(arenaSize, 0));
  context.fillStyle = FLOOR;
  context.fillRect(left, top, CELL_SIZE, CELL_SIZE);
  paintGrid(context, left, top, scale, GRID_STEP, MINOR_LINE);
  paintGrid(context, left, top, scale, GRID_STEP * MAJOR_EVERY, MAJOR_LINE);
  context.restore();

  if (atEdge) strokeBorder(context, arenaSize, 0);
}

/**
 * Draws the border. Its line lies outside the floor: its inner edge is what a rider hits.
 *
 * @param {CanvasRenderingContext2D} context In arena units.
 * @param {number} arenaSize
 * @param {number} inset How much floor has gone from each side.
 */
export function strokeBorder(context, arenaSize, inset) {
  strokeGlowing(context, square(arenaSize, BORDER_WIDTH / 2 - inset), BORDER, BORDER_WIDTH);
}

/**
 * The striped band around the floor.
 *
 * @param {CanvasRenderingContext2D} context In arena units.
 * @param {number} arenaSize
 * @param {number} inset How much floor has gone from each side.
 */
export function strokeHazard(context, arenaSize, inset) {
  context.lineWidth = HAZARD_WIDTH;
  context.strokeStyle = stripes.get([], makeStripes) ?? STRIPE;
  context.stroke(square(arenaSize, HAZARD_WIDTH / 2 - inset));
}

/**
 * The arena's outline, grown on every side.
 *
 * @param {number} arenaSize
 * @param {number} margin
 */
function square(arenaSize, margin) {
  const path = new Path2D();
  path.rect(-margin, -margin, arenaSize + 2 * margin, arenaSize + 2 * margin);
  return path;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} left
 * @param {number} top
 * @param {number} scale
 * @param {number} step
 * @param {string} color
 */
function paintGrid(context, left, top, scale, step, color) {
  /** @param {number} length */
  const toWholePixels = (length) => Math.round(length * scale) / scale;
  const width = Math.max(1 / scale, toWholePixels(1));
  context.fillStyle = color;
  for (let x = Math.floor(left / step) * step; x <= left + CELL_SIZE; x += step) {
    context.fillRect(toWholePixels(x), top, width, CELL_SIZE);
  }
  for (let y = Math.floor(top / step) * step; y <= top + CELL_SIZE; y += step) {
    context.fillRect(left, toWholePixels(y), CELL_SIZE, width);
  }
}

function makeStripes() {
  const size = STRIPE_PIXELS;
  const context = offscreen(size);
  for (const x of [0, size, 2 * size]) {
    context.moveTo(x + size, -size);
    context.lineTo(x - 2 * size, 2 * size);
  }
  context.lineWidth = size / 3;
  context.strokeStyle = STRIPE;
  context.stroke();
  const pattern = context.createPattern(context.canvas, "repeat");
  pattern?.setTransform(new DOMMatrix().scale(STRIPE_STEP / size));
  return pattern;
}
