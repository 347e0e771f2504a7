import { FLOOR } from "./theme.js";

/**
 * Text that can be read on top of a trail.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {string} color
 */
export function outlinedText(context, text, x, y, color) {
  context.lineJoin = "round";
  context.lineWidth = 4;
  context.strokeStyle = FLOOR;
  context.strokeText(text, x, y);
  context.fillStyle = color;
  context.fillText(text, x, y);
}

/**
 * As much of a text as fits a width, with an ellipsis for the rest.
 *
 * @param {CanvasRenderingContext2D} context With the font set.
 * @param {string} text
 * @param {number} width
 */
export function shortened(context, text, width) {
  if (context.measureText(text).width <= width) return text;
  const letters = [...text.slice(0, 64)];
  while (letters.length > 0 && context.measureText(`${letters.join("")}…`).width > width) {
    letters.pop();
  }
  return `${letters.join("")}…`;
}
