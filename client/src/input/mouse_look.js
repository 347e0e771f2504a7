/** @import { Orbit } from "../draw/orbit.js" */

/** Radians for each CSS pixel that the mouse moves. */
const SENSITIVITY = 0.0028;
/** Browsers now and then report a leap across the screen, above all as a lock starts. In CSS pixels. */
const LONGEST_MOVE = 400;

/** Aims the camera with the mouse: under pointer lock, or by dragging for those who only watch. */
export class MouseLook {
  /** Whether the lock was wanted at the latest update. */
  #wanted = false;
  /** Whether the player has taken the pointer back, so that only a click may lock it again. */
  #escaped = false;
  /** Whether the browser has refused a click's request. The free pointer then aims, as far as it can go. */
  #refused = false;
  /** Whether the latest request came from a click. Another may fail for want of a gesture. */
  #clicked = false;
  #surface;

  /**
   * @param {HTMLElement} surface
   * @param {Orbit} orbit
   * @param {() => boolean} isAimable
   */
  constructor(surface, orbit, isAimable) {
    this.#surface = surface;
    document.addEventListener("pointerlockchange", () => {
      if (this.#locked) this.#refused = false;
      this.#escaped = !this.#locked && this.#wanted;
      this.#releaseIfUnwanted();
    });
    document.addEventListener("pointerlockerror", () => this.#failed());
    surface.addEventListener("pointermove", (event) => {
      const { pointerType, buttons, movementX, movementY } = event;
      if (pointerType !== "mouse" || !isAimable()) return;
      const drags = !this.#wanted && buttons !== 0;
      if ((!this.aims && !drags) || Math.hypot(movementX, movementY) > LONGEST_MOVE) return;
      orbit.turn(movementX * SENSITIVITY, movementY * SENSITIVITY, performance.now());
    });
  }

  /** Whether moving the mouse aims the camera now. */
  get aims() {
    return this.#wanted && (this.#locked || this.#refused);
  }

  /** Whether the mouse would aim the camera after a click. */
  get awaitsClick() {
    return this.#wanted && !this.aims;
  }

  get #locked() {
    return document.pointerLockElement === this.#surface;
  }

  /**
   * @param {boolean} wanted Whether the pointer should be locked.
   * @param {boolean} chosen Whether the player has chosen the mouse, and so expects a lock without a click.
   */
  update(wanted, chosen) {
    const begins = wanted && !this.#wanted;
    this.#wanted = wanted;
    if (begins) this.#escaped = false;
    if (begins && chosen) this.resume();
    this.#releaseIfUnwanted();
  }

  /** Locks the pointer, unless the player has freed it. Browsers allow that soon after a key or a click. */
  resume() {
    if (this.awaitsClick && !this.#escaped && navigator.userActivation?.isActive) this.#lock(false);
  }

  /** @returns {boolean} Whether the click is spent on locking the pointer, and so is no attack. */
  click() {
    const spent = this.awaitsClick;
    if (this.#wanted && !this.#locked) this.#lock(true);
    return spent;
  }

  /** @param {boolean} clicked */
  async #lock(clicked) {
    this.#clicked = clicked;
    try {
      await this.#surface.requestPointerLock();
    } catch {
      this.#failed();
    }
  }

  #failed() {
    if (this.#clicked) this.#refused = true;
  }

  #releaseIfUnwanted() {
    if (this.#locked && !this.#wanted) document.exitPointerLock();
  }
}
