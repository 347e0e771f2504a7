/** @import { CycleShape } from "../model/looks.js" */
import { paintCycle } from "../draw/cycles.js";
import { paintFigure } from "../draw/on_foot/figure.js";

/**
 * A cycle as it is in the arena, on a canvas that the style sheet scales.
 *
 * @param {CycleShape} shape
 * @param {string} color
 * @param {number} width In pixels of the canvas, which is half as high.
 */
export function cyclePicture(shape, color, width) {
  return picture(width, (canvas) => paintCycle(canvas, shape, color));
}

/**
 * A rider on foot who cheers, on a canvas that the style sheet scales.
 *
 * @param {string} color
 * @param {number} width
 */
export function figurePicture(color, width) {
  return picture(width, (canvas) => paintFigure(canvas, color));
}

/**
 * @param {number} width
 * @param {(canvas: HTMLCanvasElement) => void} paintOn
 */
function picture(width, paintOn) {
  const canvas = document.createElement("canvas");
  canvas.className = "cycle";
  canvas.width = width;
  canvas.height = width / 2;
  canvas.setAttribute("aria-hidden", "true");
  const paint = () => paintOn(canvas);
  // A reset of the GPU wipes every canvas.
  canvas.addEventListener("contextrestored", paint);
  paint();
  return canvas;
}
