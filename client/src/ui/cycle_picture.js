/** @import { Shape } from "../net/protocol.js" */
import { paintCycle } from "../draw/cycles.js";

/**
 * A cycle as it is in the arena, on a canvas that the style sheet scales.
 *
 * @param {Shape} shape
 * @param {string} color
 * @param {number} width In pixels of the canvas, which is half as high.
 */
export function cyclePicture(shape, color, width) {
  const canvas = document.createElement("canvas");
  canvas.className = "cycle";
  canvas.width = width;
  canvas.height = width / 2;
  canvas.setAttribute("aria-hidden", "true");
  const paint = () => paintCycle(canvas, shape, color);
  // A reset of the GPU wipes every canvas.
  canvas.addEventListener("contextrestored", paint);
  paint();
  return canvas;
}
