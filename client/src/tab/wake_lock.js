/** How long the screen stays on for a player who only waits, in milliseconds. */
export const PATIENCE_MS = 5 * 60_000;
/** How long after asking for a lock it may be asked for again. A low battery makes browsers refuse. */
const RETRY_MS = 5000;

/**
 * `active` is riding or watching. `waiting` is a lobby, a result, a death or a lost connection.
 *
 * @typedef {"active" | "waiting" | "idle"} Activity
 */

/** Keeps the screen on. Neither watching nor a gamepad tells the device that somebody is there. */
export class ScreenLock {
  /** @type {WakeLockSentinel | null} */
  #held = null;
  #asking = false;
  #askedAt = -Infinity;
  /** The latest time at which the player was not waiting. */
  #waitingSince = 0;
  #locks;

  /** @param {WakeLock | undefined} locks Browsers have them only on HTTPS and localhost. */
  constructor(locks) {
    this.#locks = locks;
  }

  /**
   * Call it for every frame. The browser takes the lock from a hidden tab, and the first frame
   * afterwards asks for another.
   *
   * @param {Activity} activity
   * @param {number} now
   */
  update(activity, now) {
    if (activity !== "waiting") this.#waitingSince = now;
    const wanted = activity !== "idle" && now - this.#waitingSince < PATIENCE_MS;
    if (this.#held && (this.#held.released || !wanted)) {
      this.#held.release();
      this.#held = null;
      this.#askedAt = -Infinity;
    }
    if (wanted && !this.#held && !this.#asking && now - this.#askedAt >= RETRY_MS) this.#ask(now);
  }

  /** @param {number} now */
  async #ask(now) {
    this.#asking = true;
    this.#askedAt = now;
    this.#held = (await this.#locks?.request("screen").catch(() => null)) ?? null;
    this.#asking = false;
  }
}
