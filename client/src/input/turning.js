/** @import { State } from "../model/state.js" */
/** @import { Steering } from "./steering.js" */
/** @import { Side } from "./controls.js" */
import { playTime } from "../time/play_time.js";

/** Radians a tick, 4°. A quarter turn takes 0.375 s, which leaves room for small corrections. */
export const TURN_RATE = 0.0698;

/** How far the aim is kept ahead of the turn, in radians. Half a turn would go the other way. */
const AIM_AHEAD = 1.5;
/** The radians of turning after which the aim is moved on. */
const AIM_STEP = 0.5;
const POLL_MS = 16;
/** For this long after a turn, an interpolated picture may not yet show all of it. */
const SETTLE_MS = 500;

/**
 * Left/right steering. The server knows only aims, so a turn is an aim that keeps ahead of the rider,
 * at a fixed rate. This counts the heading by the clock and ends the turn by aiming there, so the
 * length of a press decides the angle, whatever the delay or the frame rate.
 */
export class Turning {
  /** @type {Side} */
  #side = 0;
  /** Where the turning had got to, and when, on `playTime()`. */
  #reached = { heading: 0, at: -Infinity };
  /** The heading at the latest aim. It is null while the rider is not being turned. @type {number | null} */
  #aimedFrom = null;
  #timer = 0;
  #state;
  #steering;
  #shownHeading;

  /**
   * @param {State} state
   * @param {Steering} steering
   * @param {() => number | null} shownHeading The rider's as drawn, or null while it cannot turn.
   */
  constructor(state, steering, shownHeading) {
    this.#state = state;
    this.#steering = steering;
    this.#shownHeading = shownHeading;
  }

  /** @param {Side} side What is held now. */
  turn(side) {
    if (side === this.#side) return;
    this.#end();
    this.#side = side;
    clearInterval(this.#timer);
    if (side === 0) return;
    this.#timer = setInterval(() => this.#goOn(), POLL_MS);
    this.#goOn();
  }

  /** Forgets the heading, since a new life has its own. A turn that is held goes on from there. */
  reset() {
    this.#aimedFrom = null;
    this.#reached.at = -Infinity;
  }

  get #rate() {
    return Math.abs(this.#side) * Math.min(TURN_RATE, this.#state.settings?.maxTurn || Infinity);
  }

  #goOn() {
    const shown = this.#shownHeading();
    if (shown === null) {
      this.#end();
      return;
    }

    if (this.#aimedFrom === null) {
      const settled = playTime() - this.#reached.at > SETTLE_MS;
      this.#reached = { heading: settled ? shown : this.#reached.heading, at: playTime() };
    } else {
      this.#count();
    }

    const { heading } = this.#reached;
    if (this.#aimedFrom !== null && Math.abs(heading - this.#aimedFrom) < AIM_STEP) return;
    this.#aimedFrom = heading;
    this.#steering.aim(heading + Math.sign(this.#side) * AIM_AHEAD, this.#rate);
  }

  #end() {
    if (this.#aimedFrom === null) return;
    this.#count();
    this.#aimedFrom = null;
    this.#steering.aim(this.#reached.heading, this.#rate);
  }

  /** Brings the heading up to now. A stalled page's rider has stopped turning at the latest aim. */
  #count() {
    const { heading, at } = this.#reached;
    const now = playTime();
    const turned = (this.#rate * (now - at)) / this.#state.timeOf(1);
    const toAim = AIM_AHEAD - Math.abs(heading - (this.#aimedFrom ?? heading));
    this.#reached = { heading: heading + Math.sign(this.#side) * Math.min(turned, toAim), at: now };
  }
}
