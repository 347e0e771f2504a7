// A player decides on a press a moment before it arrives. If the screen changes in between, the
// press was meant for the screen before, and the new one must not take it. Times are milliseconds
// on `performance.now()`, as an event's `timeStamp` is.

/** Two like presses within this time are one double press. It is the usual double-click time. */
const DOUBLE_MS = 500;
/** How long a player takes to notice that one dialog has replaced another. */
const NOTICE_MS = 400;
/** How long a player whose eyes are on a rider takes to notice a dialog. */
const NOTICE_RIDING_MS = 700;
/** A player who goes on steering has not noticed, but the dialog must answer in the end. */
const LONGEST_MS = 3000;

/**
 * The death dialog is a kind of its own, since a rider expects it and may be quick to ride again.
 *
 * @typedef {"arena" | "death" | "dialog"} ScreenKind
 */

/**
 * A key, a gamepad's button, a click or a tap.
 *
 * @typedef {object} Press
 * @property {string} source Equal for presses of one key, or of one place.
 * @property {number} at
 * @property {boolean} [operates] Whether it moves the focus or presses a control. One that means
 *   the same on every screen, such as Esc, does not.
 * @property {boolean} [rides] Whether it would steer or act if the arena were on top.
 * @property {boolean} [single] Whether a double press counts as one, should the screen change.
 * @property {boolean} [once] Whether a double press counts as one, even if the screen stays.
 */

/** Tells the presses that are meant for the present screen from those that came too soon for it. */
export class Guard {
  /** The number of times that the screen has changed. */
  changes = 0;

  /** @type {ScreenKind} */
  #screen = "dialog";
  /** The latest press to be admitted, and the value of `changes` at that time. */
  #last = { source: "", at: -Infinity, changes: 0 };
  /** When the player will have noticed the screen. */
  #noticedAt = -Infinity;
  /** The furthest that steering can put `#noticedAt` off. */
  #deadline = -Infinity;

  /**
   * @param {ScreenKind} screen
   * @param {number} now
   * @param {boolean} asked Whether a press has just made the change, so that it is no surprise.
   */
  changed(screen, now, asked) {
    const wasRiding = this.#screen === "arena";
    this.#screen = screen;
    this.changes++;
    if (asked || screen === "arena") {
      this.#noticedAt = -Infinity;
      this.#deadline = -Infinity;
      return;
    }

    const delay = wasRiding ? NOTICE_RIDING_MS : NOTICE_MS;
    this.#noticedAt = Math.max(this.#noticedAt, now + delay);
    if (wasRiding) this.#deadline = now + LONGEST_MS;
  }

  /**
   * Judges each press once, in order.
   *
   * @param {Press} press
   */
  admits(press) {
    if (this.#isSecondOfDouble(press)) return false;
    if (this.#isTooSoon(press)) {
      if (press.rides && this.#screen === "dialog") this.#waitLonger(press.at);
      return false;
    }
    this.#last = { source: press.source, at: press.at, changes: this.changes };
    return true;
  }

  /** @param {Press} press */
  #isSecondOfDouble({ source, at, single, once }) {
    const last = this.#last;
    if (!single || source !== last.source || at - last.at >= DOUBLE_MS) return false;
    return once === true || last.changes !== this.changes;
  }

  /** @param {Press} press */
  #isTooSoon({ at, operates, rides }) {
    if (!operates || at >= this.#noticedAt) return false;
    return this.#screen !== "death" || rides === true;
  }

  /** @param {number} steeredAt */
  #waitLonger(steeredAt) {
    const later = Math.min(steeredAt + NOTICE_RIDING_MS, this.#deadline);
    this.#noticedAt = Math.max(this.#noticedAt, later);
  }
}
