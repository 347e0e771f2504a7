/** @import { WallStore } from "../cycles/wall_store.js" */
/** @import { Visibility } from "./pipeline.js" */
import { Atlas } from "../atlas.js";
import { Scene } from "../scene.js";
import { Pipeline } from "./pipeline.js";

/** The most pixels that are rendered. A larger canvas gets them stretched, under its sharp text. */
const MOST_PIXELS = { hardware: 2.1e6, software: 0.52e6 };
/** The names of the drivers that draw on the processor. */
const SOFTWARE = /SwiftShader|llvmpipe|Software|Basic Render/i;
/** The canvas shrinks after this many pictures in a row that do not fill it. */
const SHRINK_AFTER = 8;

/**
 * The page's one WebGL context. Browsers allow only a few, so the arena, the replay viewer and the
 * video all render here in turn, and copy the picture to their own canvases.
 */
export class Device {
  scene = new Scene(new Atlas());
  #mostPixels;
  #smallerPictures = 0;
  /** The pipeline is null while the context is lost. @type {Pipeline | null} */
  #pipeline;

  /** @throws Without WebGL2, or if its driver refuses a shader. */
  constructor() {
    const first = newContext({ antialias: true });
    const isEmulated = SOFTWARE.test(rendererOf(first));
    // Antialiasing cannot be turned off later, so a processor that draws gets a context without it.
    const gl = isEmulated ? newContext({ antialias: false }) : first;
    this.gl = gl;
    this.#mostPixels = isEmulated ? MOST_PIXELS.software : MOST_PIXELS.hardware;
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
   * @param {Visibility} visibility
   */
  paint(context, store, visibility) {
    const { canvas } = this.gl;
    const target = context.canvas;
    const share = Math.min(1, Math.sqrt(this.#mostPixels / (target.width * target.height)));
    const width = Math.max(1, Math.round(share * target.width));
    const height = Math.max(1, Math.round(share * target.height));
    this.#fit(width, height);

    this.#pipeline?.draw(this.scene, store, visibility, { width, height });
    context.resetTransform();
    // WebGL counts rows from the bottom, so that is where a smaller picture lies.
    const top = canvas.height - height;
    context.drawImage(canvas, 0, top, width, height, 0, 0, target.width, target.height);
  }

  /**
   * Makes the canvas hold a picture. A new size reallocates it, so it stays large while a small
   * picture, such as the kill cam's, takes turns with a large one.
   *
   * @param {number} width
   * @param {number} height
   */
  #fit(width, height) {
    const { canvas } = this.gl;
    const isExact = canvas.width === width && canvas.height === height;
    const holds = canvas.width >= width && canvas.height >= height;
    this.#smallerPictures = isExact ? 0 : this.#smallerPictures + 1;
    if (holds && this.#smallerPictures < SHRINK_AFTER) return;
    canvas.width = width;
    canvas.height = height;
    this.#smallerPictures = 0;
  }
}

/** @param {WebGLContextAttributes} attributes */
function newContext(attributes) {
  const gl = document.createElement("canvas").getContext("webgl2", { alpha: false, ...attributes });
  if (!gl) throw new Error("this browser has no WebGL2");
  return gl;
}

/**
 * The name of what draws. Firefox gives it directly and warns of the extension, which the others need.
 *
 * @param {WebGL2RenderingContext} gl
 */
function rendererOf(gl) {
  const name = String(gl.getParameter(gl.RENDERER));
  const info = name === "WebKit WebGL" ? gl.getExtension("WEBGL_debug_renderer_info") : null;
  return info ? String(gl.getParameter(info.UNMASKED_RENDERER_WEBGL)) : name;
}
