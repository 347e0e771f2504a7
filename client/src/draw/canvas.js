let wipes = 0;

function noteWipe() {
  wipes++;
}

/**
 * How often the browser has handed a canvas back blank, as it does after a reset of the GPU. A
 * picture that was painted before this last changed must be painted again.
 */
export function canvasWipes() {
  return wipes;
}

/**
 * Holds what has been painted for use in later frames.
 *
 * @template T
 */
export class PaintCache {
  /** @type {{value: T, inputs: unknown[]} | null} */
  #kept = null;

  /**
   * @param {unknown[]} inputs All that the painting depends on, compared by identity.
   * @param {() => T} paint Called if an input has changed, or a canvas has been wiped.
   */
  get(inputs, paint) {
    const wanted = [wipes, ...inputs];
    const fits = this.#kept?.inputs.every((input, i) => input === wanted[i]);
    if (!this.#kept || !fits) this.#kept = { value: paint(), inputs: wanted };
    return this.#kept.value;
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
export function contextOf(canvas, settings) {
  const context = canvas.getContext("2d", settings);
  if (!context) throw new Error("this browser cannot draw on a canvas");
  canvas.addEventListener("contextrestored", noteWipe);
  return context;
}

/**
 * An offscreen square.
 *
 * @param {number} size Pixels.
 */
export function offscreen(size) {
  const canvas = document.createElement("canvas");
  canvas.width = size;
  canvas.height = size;
  return contextOf(canvas);
}

/**
 * Gives a canvas one pixel for each device pixel that it covers.
 *
 * @param {HTMLCanvasElement} canvas
 * @param {{width: number, height: number}} [box] Its size in CSS pixels, if that is known.
 */
export function fitToScreen(canvas, box = canvas.getBoundingClientRect()) {
  const width = Math.max(1, Math.round(box.width * devicePixelRatio));
  const height = Math.max(1, Math.round(box.height * devicePixelRatio));
  // Assigning a size reallocates the canvas even when the size is the same.
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}
