import { CELL_SIZE } from "../wall_index.js";
import { FLOOR, VOID } from "./theme.js";
import { strokeGlowing } from "./walls.js";

// Lengths are arena units.
const GRID_STEP = 50;
const MAJOR_EVERY = 5;
const BORDER_WIDTH = 6;
const HAZARD_WIDTH = 34;
/** Divides the cell size, so that the stripes of neighbouring tiles meet. */
const STRIPE_STEP = 32;

const MINOR_LINE = "#0e1728";
const MAJOR_LINE = "#15253f";
const STRIPE = "#18233a";
const BORDER = "#8fa9d6";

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
  if (atEdge) paintHazard(context, left, top, arenaSize);

  context.save();
  context.clip(square(arenaSize, 0));
  context.fillStyle = FLOOR;
  context.fillRect(left, top, CELL_SIZE, CELL_SIZE);
  paintGrid(context, left, top, scale, GRID_STEP, MINOR_LINE);
  paintGrid(context, left, top, scale, GRID_STEP * MAJOR_EVERY, MAJOR_LINE);
  context.restore();

  // The line lies outside the arena: its inner edge is what a rider hits.
  if (atEdge) strokeGlowing(context, square(arenaSize, BORDER_WIDTH / 2), BORDER, BORDER_WIDTH);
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

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} left
 * @param {number} top
 * @param {number} arenaSize
 */
function paintHazard(context, left, top, arenaSize) {
  context.save();
  context.clip(square(arenaSize, HAZARD_WIDTH));
  context.beginPath();
  for (let x = left; x <= left + 2 * CELL_SIZE; x += STRIPE_STEP) {
    context.moveTo(x + STRIPE_STEP, top - STRIPE_STEP);
    context.lineTo(x - CELL_SIZE - STRIPE_STEP, top + CELL_SIZE + STRIPE_STEP);
  }
  context.lineWidth = STRIPE_STEP / 3;
  context.strokeStyle = STRIPE;
  context.stroke();
  context.restore();
}
