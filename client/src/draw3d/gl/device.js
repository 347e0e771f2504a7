/** @import { WallStore } from "../cycles/wall_store.js" */
/** @import { Setting } from "./pipeline.js" */
import { Atlas } from "../atlas.js";
import { Scene } from "../scene.js";
import { Pipeline } from "./pipeline.js";

/** The most pixels that are rendered. A larger canvas gets them stretched, under its sharp text. */
const MOST_PIXELS = { hardware: 2.1e6, software: 0.52e6 };

/**
 * The page's one WebGL context. Browsers allow only a few, so the arena, the replay viewer and the
 * video all render here in turn, and copy the picture to their own canvases.
 */
export class Device {
  scene = new Scene(new Atlas());
  #mostPixels;
  /** Null while the context is lost. @type {Pipeline | null} */
  #pipeline;

  /** @throws Without WebGL2, or if its driver refuses a shader. */
  constructor() {
    const fast = contextWith({ antialias: true, failIfMajorPerformanceCaveat: true });
    const gl = fast ?? contextWith({ antialias: false });
    if (!gl) throw new Error("this browser has no WebGL2");
    this.gl = gl;
    this.#mostPixels = fast ? MOST_PIXELS.hardware : MOST_PIXELS.software;
    this.#pipeline = new Pipeline(gl);

    gl.canvas.addEventListener("webglcontextlost", (event) => {
      // Without this the browser would never restore the context.
      event.preventDefault();
      this.#pipeline = null;
    });
    gl.canvas.addEventListener("webglcontextrestored", () => {
      this.#pipeline = new Pipeline(gl);
    });
  }

  /** The context is lost a moment before its event says so. */
  get isLost() {
    return this.#pipeline === null || this.gl.isContextLost();
  }

  /**
   * Covers a canvas with the scene.
   *
   * @param {CanvasRenderingContext2D} context
   * @param {WallStore} store
   * @param {Setting} setting
   */
  paint(context, store, setting) {
    const { canvas } = this.gl;
    const target = context.canvas;
    const share = Math.min(1, Math.sqrt(this.#mostPixels / (target.width * target.height)));
    const width = Math.max(1, Math.round(share * target.width));
    const height = Math.max(1, Math.round(share * target.height));
    // Assigning a size reallocates the canvas even when the size is the same.
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;

    this.#pipeline?.draw(this.scene, store, setting);
    context.resetTransform();
    context.drawImage(canvas, 0, 0, target.width, target.height);
  }
}

/** @param {WebGLContextAttributes} attributes */
function contextWith(attributes) {
  return document.createElement("canvas").getContext("webgl2", { alpha: false, ...attributes });
}
