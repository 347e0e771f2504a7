/** The speed of the picture while it falls back from a predicted time to the interpolated one. */
const EASING_SPEED = 0.75;

/** Chooses between the predicted time and the interpolated. All times are milliseconds. */
export class DrawnTime {
  /** The latest predicted time, until it has been caught up. @type {{time: number, now: number} | null} */
  #last = null;

  /**
   * Going ahead is a jump, because inputs are already stamped for there. Coming back is slow
   * motion, so that nothing is shown twice.
   *
   * @param {number} now Local time.
   * @param {number} interpolated
   * @param {number | null} predicted
   * @returns {{time: number, ahead: boolean}}
   */
  at(now, interpolated, predicted) {
    if (predicted !== null) {
      this.#last = { time: predicted, now };
      return { time: predicted, ahead: true };
    }
    const eased = this.#last && this.#last.time + EASING_SPEED * Math.max(0, now - this.#last.now);
    if (eased !== null && eased > interpolated) return { time: eased, ahead: true };
    this.#last = null;
    return { time: interpolated, ahead: false };
  }
}
