/** @import { Controls } from "./controls.js" */
/** @import { Point } from "../model/geometry.js" */
import { stickAngle } from "./stick.js";

// In CSS pixels.
const DEAD_ZONE = 8;
const NUDGE = 12;

/** Aims from where the own rider is drawn to the pointer. */
export class Mouse {
  /** @type {Point | null} */
  #position = null;
  /** Where the pointer was left; it does not steer until it moves away. @type {Point | null} */
  #parkedAt = null;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Controls} controls
   * @param {() => Point | null | undefined} riderPlace In CSS pixels from the canvas's corner.
   */
  constructor(canvas, controls, riderPlace) {
    addEventListener("pointermove", ({ pointerType, clientX: x, clientY: y }) => {
      if (pointerType !== "mouse") return;
      this.#position = { x, y };
      if (this.#parkedAt && Math.hypot(x - this.#parkedAt.x, y - this.#parkedAt.y) < NUDGE) return;
      this.#parkedAt = null;
      const rider = riderPlace();
      if (!rider) return;
      const { left, top } = canvas.getBoundingClientRect();
      const angle = stickAngle(x - left - rider.x, y - top - rider.y, DEAD_ZONE);
      if (angle !== null) controls.aim(angle);
    });
  }

  /** Ignores small movements, such as the tremor of the click that asked for a new life. */
  park() {
    this.#parkedAt = this.#position;
  }
}
