import { fitToScreen } from "./canvas.js";

/**
 * Keeps a canvas that no transform scales fitted to the screen. Measuring makes the browser lay the
 * page out ahead of time, so this measures only after a change of size, or while the canvas is hidden.
 */
export class FittedCanvas {
  #canvas;
  /** @type {DOMRect | null} */
  #box = null;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    const forget = () => {
      this.#box = null;
    };
    new ResizeObserver(forget).observe(canvas);
    // The observer is told after a frame's script, and this listener before it.
    addEventListener("resize", forget);
  }

  /** Call it before drawing. */
  fit() {
    if (!this.#box?.width) this.#box = this.#canvas.getBoundingClientRect();
    fitToScreen(this.#canvas, this.#box);
  }
}
