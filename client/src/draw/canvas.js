/**
 * @param {HTMLCanvasElement} canvas
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
export function contextOf(canvas, settings) {
  const context = canvas.getContext("2d", settings);
  if (!context) throw new Error("this browser cannot draw on a canvas");
  return context;
}

/**
 * An offscreen square.
 *
 * @param {number} size Pixels.
 */
export function offscreen(size) {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = size;
  return contextOf(canvas);
}

/**
 * Gives a canvas one pixel for each device pixel that it covers.
 *
 * @param {HTMLCanvasElement} canvas
 */
export function fitToScreen(canvas) {
  const box = canvas.getBoundingClientRect();
  const width = Math.max(1, Math.round(box.width * devicePixelRatio));
  const height = Math.max(1, Math.round(box.height * devicePixelRatio));
  // Assigning a size reallocates the canvas even when the size is the same.
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}
