/** How far the picture runs behind the server, in milliseconds: three updates. */
export const DRAW_DELAY_MS = 100;

/** A larger error is a jump, not jitter. */
const JUMP_MS = 250;
/** How long updates must stay that late before the clock believes them. */
const PATIENCE_MS = 500;

// The share of an error corrected per update. The network can only delay an update, so an early
// one says more about the server's clock than a late one.
const EARLY_GAIN = 0.1;
const LATE_GAIN = 0.02;

/** Estimates an arena's time from when its updates arrive. All times are milliseconds. */
export class Clock {
  /** Arena time minus local time. Until the first update, the drawn time is before everything. */
  #offset = -Infinity;
  /** @type {number | null} */
  #lateSince = null;

  /**
   * @param {number} arenaTime The time an update carries.
   * @param {number} now The local time of its arrival.
   */
  observe(arenaTime, now) {
    const sample = arenaTime - now;
    const error = sample - this.#offset;
    if (error < -JUMP_MS) {
      // A backlog arrives in one burst and is skipped; a server that lost time stays late.
      this.#lateSince ??= now;
      if (now - this.#lateSince < PATIENCE_MS) return;
    }
    this.#lateSince = null;
    if (Math.abs(error) > JUMP_MS) this.#offset = sample;
    else this.#offset += error * (error > 0 ? EARLY_GAIN : LATE_GAIN);
  }

  /**
   * The arena time to draw.
   *
   * @param {number} now Local time.
   */
  drawnTime(now) {
    return now + this.#offset - DRAW_DELAY_MS;
  }
}
