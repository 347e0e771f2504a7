// Chooses between the picture from above and the 3D one, whose code is loaded when it is first wanted.

/** @import { Device } from "../draw3d/gl/device.js" */
/** @import { Renderer3d } from "../draw3d/render.js" */
/** @import { Spot } from "../draw3d/vectors.js" */
/** @import { State } from "../model/state.js" */
/** @import { Framing, Style } from "./render.js" */
/** @import { View } from "./view.js" */
import { Renderer } from "./render.js";

const NO_WEBGL = "The 3D view needs WebGL2, which this browser lacks or has turned off.";
const NO_CODE = "The 3D view could not be downloaded. Reload the page to try again.";

/** @type {Promise<void> | null} */
let loading = null;
/** @type {{device: Device, Renderer3d: typeof Renderer3d} | null} */
let loaded = null;
/** @type {string | null} */
let fault = null;

/** Loads the 3D view, once. It never rejects: `fault3d` tells of a failure. */
export function load3d() {
  loading ??= start3d();
  return loading;
}

async function start3d() {
  if (fault3d()) return;
  const code = await import("../draw3d/on_demand.js")
    .then(({ import3d }) => import3d())
    .catch(() => null);
  if (!code) {
    fault = NO_CODE;
    return;
  }
  try {
    loaded = { device: new code.Device(), Renderer3d: code.Renderer3d };
  } catch (error) {
    console.info("No 3D view:", error);
    fault = NO_WEBGL;
  }
}

/** Why there can be no 3D view, as far as is known yet, in a sentence for the player. */
export function fault3d() {
  return typeof WebGL2RenderingContext === "undefined" ? NO_WEBGL : fault;
}

/** @returns {"unloaded" | "loading" | "ready" | "lost" | "unsupported"} */
export function status3d() {
  if (fault3d()) return "unsupported";
  if (loaded) return loaded.device.isLost ? "lost" : "ready";
  return loading ? "loading" : "unloaded";
}

/** Draws a state on a canvas: in 3D if the style asks for that and it can be done, or else from above. */
export class Painter {
  #canvas;
  #renderer2d;
  /** @type {Renderer3d | null} */
  #renderer3d = null;

  /** @param {HTMLCanvasElement} canvas Its owner sets its size. */
  constructor(canvas) {
    this.#canvas = canvas;
    this.#renderer2d = new Renderer(canvas);
  }

  /**
   * @param {State} state
   * @param {Spot} focus The followed point.
   * @param {Partial<Style> & Framing} [style]
   * @returns {View} What was drawn. It has a `yaw` only if that was in 3D.
   */
  draw(state, focus, style = {}) {
    const wants3d = Boolean(style.orbit ?? style.eye);
    if (wants3d) load3d();
    if (!wants3d || !loaded || loaded.device.isLost) {
      return this.#renderer2d.draw(state, focus, style);
    }

    this.#renderer3d ??= new loaded.Renderer3d(this.#canvas, loaded.device);
    return this.#renderer3d.draw(state, focus, style);
  }
}
