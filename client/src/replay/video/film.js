/** @import { Setup } from "../director.js" */
/** @import { Playback } from "../playback.js" */

import { Soundscape } from "../../audio/soundscape.js";
import { contextOf } from "../../draw/canvas.js";
import { fault3d, load3d, status3d } from "../../draw/painter.js";
import { Director } from "../director.js";
import { Picture } from "../picture.js";
import { TICK_RATE } from "../playback.js";

/** A video is laid out like a window of this height in CSS pixels, whatever its size. */
const LAYOUT_HEIGHT = 640;

const LOST_3D = "the browser reset its graphics, and the 3D picture was lost. Export it again";

/**
 * @typedef {{width: number, height: number, fps: number, bitrate: number}} Format
 * @typedef {Format & {from: number, to: number, camera: Partial<Setup>,
 *   calm: boolean, patterned: boolean}} Plan `from` and `to` are ticks.
 * @typedef {{signal: AbortSignal, progress: (share: number) => void}} Job
 */

/**
 * Frame n shows the tick `from + n * 60 / fps`, up to but not including `to`.
 *
 * @param {{from: number, to: number, fps: number}} plan
 */
export function frameCount({ from, to, fps }) {
  return Math.max(1, Math.ceil(((to - from) * fps) / TICK_RATE));
}

/** The frames of a video and their sounds, with no clock: whoever records it sets the pace. */
export class Film {
  canvas = document.createElement("canvas");
  sound = new Soundscape();
  #picture = new Picture(this.canvas);
  #director;
  #playback;

  /**
   * Waits for the 3D view's code, if the film needs it. It throws if there can be no 3D.
   *
   * @param {Playback} playback
   * @param {Plan} plan
   */
  static async of(playback, plan) {
    if (plan.camera.view === "3d") {
      await load3d();
      if (status3d() !== "ready") throw new Error(fault3d() ?? LOST_3D);
    }
    return new Film(playback, plan);
  }

  /**
   * @param {Playback} playback
   * @param {Plan} plan
   */
  constructor(playback, plan) {
    this.#playback = playback;
    this.#director = Object.assign(new Director(playback), plan.camera);
    this.plan = plan;
    this.frames = frameCount(plan);
    this.canvas.width = plan.width;
    this.canvas.height = plan.height;
  }

  /** Waits while a reset of the GPU has taken the canvas away, when any frame would be blank. */
  async whenDrawable() {
    if (!contextOf(this.canvas).isContextLost?.()) return;
    await new Promise((done) =>
      this.canvas.addEventListener("contextrestored", done, { once: true }),
    );
  }

  /**
   * Throws if a film in 3D has lost its WebGL context. The page hears of a loss only some frames
   * after it, and those are blank, so the film cannot go on from where it is.
   */
  checkIntact() {
    if (this.#director.in3d && status3d() !== "ready") throw new Error(LOST_3D);
  }

  /** @param {number} frame Draws it, and starts the sounds since the last. */
  show(frame) {
    const { from, fps, height, calm, patterned } = this.plan;
    const playback = this.#playback;
    const director = this.#director;
    playback.goTo(from + (frame * TICK_RATE) / fps, (message) =>
      this.sound.play(message, playback.state, director),
    );
    director.update();
    this.sound.follow(playback.state);
    this.#picture.draw(playback, director, { ratio: height / LAYOUT_HEIGHT, calm, patterned });
    this.checkIntact();
  }
}
