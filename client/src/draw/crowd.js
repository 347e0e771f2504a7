import { ACCENT } from "./theme.js";

/** The highest digit in a map. */
const MOST = 9;

/**
 * Shades each square of a large arena by how crowded it is.
 *
 * @param {CanvasRenderingContext2D} context In pixels.
 * @param {string} map A digit for each square, row by row.
 */
export function drawCrowd(context, map) {
  const side = Math.round(Math.sqrt(map.length));
  /** A square's edges fall on whole pixels, so that no seams show. @param {number} i */
  const edge = (i) => Math.round((i * context.canvas.width) / side);
  context.fillStyle = ACCENT;
  for (let i = 0; i < map.length; i++) {
    const column = i % side;
    const row = Math.floor(i / side);
    const digit = Number(map[i]);
    if (!digit) continue;
    context.globalAlpha = 0.05 + 0.5 * (digit / MOST) ** 2;
    const left = edge(column);
    const top = edge(row);
    context.fillRect(left, top, edge(column + 1) - left, edge(row + 1) - top);
  }
  context.globalAlpha = 1;
}
