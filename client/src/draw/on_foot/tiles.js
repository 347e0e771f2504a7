// A floor of tiles over a void. Each function here takes a context in arena units.

/** @import { Tile } from "../../model/floor.js" */
/** @import { State } from "../../model/state.js" */
/** @import { View } from "../view.js" */
import { tilesAt } from "../../model/floor.js";
import { scatter } from "../scatter.js";
import { flashAlpha } from "../shapes.js";
import { DANGER, FLOOR, mix, VOID, WHITE } from "../theme.js";
import { boxOf, inView } from "../view.js";

/** How long a tile takes to drop out of sight, in milliseconds. */
const FALL_MS = 1100;

// As shares of a tile's side.
const SEAM = 0.025;
const THICKNESS = 0.17;
const INLAY = 0.14;

/** The void has a speck of light in each square of this many arena units. */
const SPECK_SPACING = 130;
/** The specks keep this share of the picture's movement, so that they seem far below. */
const PARALLAX = 0.45;

/**
 * Fills the canvas with the dark, and draws the tiles that are falling into it.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {State} state
 * @param {View} view
 * @param {boolean} calm Reduced motion: a tile fades where it lay, and the dark has no depth.
 */
export function drawVoid(context, state, view, calm) {
  const { left, top, right, bottom } = boxOf(view, 1);
  context.fillStyle = VOID;
  context.fillRect(left, top, right - left, bottom - top);
  drawSpecks(context, view, calm ? 1 : PARALLAX);

  const { side = 0, tiles = [] } = tilesAt(state) ?? {};
  for (const tile of tiles) {
    const { fallenMs } = tile;
    if (fallenMs === null || fallenMs >= FALL_MS || !inView(view, tile, 2 * side)) continue;
    drawFalling(context, tile, side, fallenMs / FALL_MS, calm);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {number} parallax
 */
function drawSpecks(context, view, parallax) {
  const { left, top, right, bottom } = boxOf(view, 0);
  const shiftX = ((1 - parallax) * (left + right)) / 2;
  const shiftY = ((1 - parallax) * (top + bottom)) / 2;
  /** @param {number} length */
  const cellOf = (length) => Math.floor(length / SPECK_SPACING);
  context.beginPath();
  for (let row = cellOf(top - shiftY); row <= cellOf(bottom - shiftY); row++) {
    for (let column = cellOf(left - shiftX); column <= cellOf(right - shiftX); column++) {
      const seed = 31 * row + 7.3 * column;
      const x = shiftX + (column + scatter(seed)) * SPECK_SPACING;
      const y = shiftY + (row + scatter(seed + 1)) * SPECK_SPACING;
      const size = 1.5 + 2 * scatter(seed + 2);
      context.rect(x, y, size, size);
    }
  }
  context.fillStyle = "#1c2b4a";
  context.fill();
}

/**
 * A falling tile is smaller and darker from the first moment, so that nobody takes it for floor.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {Tile} tile
 * @param {number} side
 * @param {number} progress From 0 to 1.
 * @param {boolean} calm
 */
function drawFalling(context, { x, y }, side, progress, calm) {
  const luck = scatter(x + 0.37 * y);
  const depth = calm ? 0 : progress * (0.7 + 0.6 * luck);
  const size = (0.82 * side) / (1 + 2.2 * depth);
  context.save();
  context.translate(x, y + side * depth ** 2);
  context.rotate((luck - 0.5) * 2.4 * depth);
  context.globalAlpha = 0.75 * (1 - progress) ** (calm ? 4 : 1.5);
  context.fillStyle = mix(VOID, DANGER, 0.22);
  context.fillRect(-size / 2, -size / 2, size, size);
  context.lineWidth = 2;
  context.strokeStyle = mix(VOID, DANGER, 0.7);
  context.strokeRect(-size / 2, -size / 2, size, size);
  context.restore();
}

/**
 * Draws the tiles that stand, with a bright line wherever the floor ends.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {State} state
 * @param {boolean} calm Reduced motion: a warning is steady.
 */
export function drawTiles(context, state, calm) {
  const floor = tilesAt(state);
  if (!floor) return;
  const { side, color } = floor;
  const standing = floor.tiles.filter(({ fallenMs }) => fallenMs === null);
  const safe = standing.filter(({ warned }) => warned === 0);
  const warned = standing.filter((tile) => tile.warned > 0);

  context.save();
  // The slab's near side shows below it, as a height shows above a shadow.
  context.translate(0, THICKNESS * side);
  fillSquares(context, standing, side, mix(VOID, color, 0.1));
  context.translate(0, -THICKNESS * side);
  fillSquares(context, standing, side, mix(FLOOR, color, 0.42));
  fillSquares(context, safe, (1 - SEAM) * side, mix(FLOOR, color, 0.19));
  fillSquares(context, safe, (1 - 2 * INLAY) * side, mix(FLOOR, color, 0.15));

  fillSquares(context, warned, (1 - SEAM) * side, mix(FLOOR, DANGER, 0.2));
  context.globalAlpha = 0.6 * flashAlpha(state.time, calm);
  fillSquares(context, warned, (1 - SEAM) * side, DANGER);
  context.globalAlpha = 1;
  // A hole grows in the middle as the time runs out, which also tells it apart without colour.
  for (const tile of warned) fillSquares(context, [tile], 0.7 * tile.warned * side, `${VOID}90`);

  strokeRim(context, standing, side, color);
  context.restore();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Tile[]} tiles
 * @param {number} side
 * @param {string} color
 */
export function fillSquares(context, tiles, side, color) {
  context.beginPath();
  for (const { x, y } of tiles) context.rect(x - side / 2, y - side / 2, side, side);
  context.fillStyle = color;
  context.fill();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Tile[]} tiles
 * @param {number} side
 * @param {string} color
 */
function strokeRim(context, tiles, side, color) {
  // Half sides make whole numbers of the middles, wherever the floor lies.
  const half = side / 2;
  /** @type {(x: number, y: number) => string} */
  const keyOf = (x, y) => `${Math.round(x / half)} ${Math.round(y / half)}`;
  const present = new Set(tiles.map(({ x, y }) => keyOf(x, y)));

  context.beginPath();
  for (const { x, y } of tiles) {
    for (const way of [-1, 1]) {
      if (!present.has(keyOf(x + way * side, y))) {
        context.moveTo(x + way * half, y - half);
        context.lineTo(x + way * half, y + half);
      }
      if (!present.has(keyOf(x, y + way * side))) {
        context.moveTo(x - half, y + way * half);
        context.lineTo(x + half, y + way * half);
      }
    }
  }
  context.lineCap = "square";
  context.lineWidth = 10;
  context.strokeStyle = `${color}38`;
  context.stroke();
  context.lineWidth = 2.5;
  context.strokeStyle = mix(color, WHITE, 0.45);
  context.stroke();
}
