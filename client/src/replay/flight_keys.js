/** @import { Travel } from "./flight.js" */

/** Arena units per millisecond. */
const SPEED = 0.6;
/** A longer gap between frames, in milliseconds, is a stall, and the camera flies no further for it. */
const LONGEST_FRAME_MS = 250;

/** The keys go by their place on the keyboard, whatever its layout. @type {Map<string, [keyof Travel, number]>} */
const KEYS = new Map([
  ["KeyW", ["forward", 1]],
  ["KeyS", ["forward", -1]],
  ["KeyD", ["right", 1]],
  ["KeyA", ["right", -1]],
  ["KeyE", ["up", 1]],
  ["KeyQ", ["up", -1]],
]);

/** The keys that fly the free camera for as long as they are held. */
export class FlightKeys {
  /** @type {Set<string>} */
  #held = new Set();
  /** The keys pressed since the last frame, so that a tap between two frames counts. @type {Set<string>} */
  #pressed = new Set();
  #now = 0;

  /** @param {EventTarget} [target] Where a key's release is heard. */
  constructor(target = globalThis) {
    target.addEventListener("keyup", (event) => {
      this.#held.delete(/** @type {KeyboardEvent} */ (event).code);
    });
    target.addEventListener("blur", () => this.#held.clear());
  }

  /**
   * @param {{code: string}} event
   * @returns {boolean} Whether it is one of these keys.
   */
  press({ code }) {
    if (!KEYS.has(code)) return false;
    this.#held.add(code);
    this.#pressed.add(code);
    return true;
  }

  /**
   * How far the keys have flown the camera since the last call, if any is down.
   *
   * @param {number} now Local milliseconds.
   * @returns {Travel | null}
   */
  travel(now) {
    const length = SPEED * Math.min(now - this.#now, LONGEST_FRAME_MS);
    this.#now = now;
    const down = [...KEYS].filter(([code]) => this.#held.has(code) || this.#pressed.has(code));
    this.#pressed.clear();
    if (down.length === 0) return null;

    const travel = { forward: 0, right: 0, up: 0 };
    for (const [, [axis, sign]] of down) travel[axis] += sign * length;
    return travel;
  }
}
