/** @import { CameraMode } from "../director.js" */
/** @import { Playback } from "../playback.js" */

import { Soundscape } from "../../audio/soundscape.js";
import { contextOf } from "../../draw/canvas.js";
import { Director } from "../director.js";
import { Picture } from "../picture.js";
import { TICK_RATE } from "../playback.js";

/** A video is laid out like a window of this height in CSS pixels, whatever its size. */
const LAYOUT_HEIGHT = 640;

/**
 * @typedef {{width: number, height: number, fps: number, bitrate: number}} Format
 * @typedef {Format & {from: number, to: number, camera: CameraMode, followId: string,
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
   * @param {Playback} playback
   * @param {Plan} plan
   */
  constructor(playback, plan) {
    this.#playback = playback;
    this.#director = new Director(playback, plan.camera, plan.followId);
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

  /** @param {number} frame Draws it, and starts the sounds since the last. */
  show(frame) {
    const { from, fps, height, calm, patterned } = this.plan;
    const [playback, director] = [this.#playback, this.#director];
    playback.goTo(from + (frame * TICK_RATE) / fps, (message) =>
      this.sound.play(message, playback.state, director),
    );
    director.update();
    this.sound.follow(playback.state);
    this.#picture.draw(playback, director, { ratio: height / LAYOUT_HEIGHT, calm, patterned });
  }
}
