/** @import { Controls } from "./controls.js" */
/** @import { Point } from "../model/geometry.js" */
import { stickAngle } from "./stick.js";

// In CSS pixels.
const DEAD_ZONE = 8;
const NUDGE = 12;

/** Behind a cycle, each of these shares of the way from the middle to the window's side turns it faster. */
const TURN_BANDS = [0.12, 0.28, 0.44, 0.6];

/**
 * How hard the pointer turns a chased cycle.
 *
 * @param {number} x The pointer's distance from the window's left side.
 * @param {number} width The window's.
 */
export function pointerSide(x, width) {
  const offset = (2 * x) / width - 1;
  const passed = TURN_BANDS.filter((band) => Math.abs(offset) > band).length;
  return passed === 0 ? 0 : (Math.sign(offset) * passed) / TURN_BANDS.length;
}

/** Aims from where the own rider is drawn to the pointer. Behind a cycle, it turns toward the pointer's side. */
export class Mouse {
  /** @type {Point | null} */
  #position = null;
  /** Where the pointer was left; it does not steer until it moves away. @type {Point | null} */
  #parkedAt = null;
  #side = 0;
  #parts;

  /**
   * @param {{canvas: HTMLCanvasElement, controls: Controls, turns: () => boolean,
   *   riderPlace: () => Point | null | undefined}} parts `riderPlace` is in CSS pixels from the
   *   canvas's corner.
   */
  constructor(parts) {
    this.#parts = parts;
    addEventListener("pointermove", (event) => {
      if (event.pointerType === "mouse") this.#move(event);
    });
    // A pointer that has left the window would turn the rider in circles.
    document.documentElement.addEventListener("mouseleave", () => this.#turn(0));
    addEventListener("blur", () => this.#turn(0));
  }

  /** The direction from the rider to the pointer, if it has one. */
  get angle() {
    const { canvas, riderPlace } = this.#parts;
    const rider = riderPlace();
    if (!rider || !this.#position) return null;
    const { left, top } = canvas.getBoundingClientRect();
    const { x, y } = this.#position;
    return stickAngle(x - left - rider.x, y - top - rider.y, DEAD_ZONE);
  }

  /** Ignores small movements, such as the tremor of the click that asked for a new life. */
  park() {
    this.#parkedAt = this.#position;
    this.#turn(0);
  }

  /** @param {PointerEvent} event */
  #move({ clientX: x, clientY: y }) {
    this.#position = { x, y };
    if (this.#parkedAt && Math.hypot(x - this.#parkedAt.x, y - this.#parkedAt.y) < NUDGE) return;
    this.#parkedAt = null;
    if (this.#parts.turns()) {
      this.#turn(pointerSide(x, innerWidth));
      return;
    }
    const { angle } = this;
    if (angle !== null) this.#parts.controls.aim(angle);
  }

  /** @param {number} side */
  #turn(side) {
    if (side === this.#side) return;
    this.#side = side;
    this.#parts.controls.turn(side);
  }
}
