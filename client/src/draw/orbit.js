// Which way the live 3D camera looks. Angles are radians, and times are milliseconds.

/** @import { Rider } from "../model/rider.js" */
import { clamp, turnBetween } from "../model/geometry.js";

/** The yaw at which up on the screen is up in the arena, as it is from above. */
export const NORTH = -Math.PI / 2;

const CHASE_PITCH = 0.42;
const USUAL_PITCH = 0.5;
const LEAST_PITCH = 0.12;
const MOST_PITCH = 1.25;

/** How fast a held arrow or a stick at full tilt turns the camera, per millisecond. */
const YAW_RATE = 2.6 / 1000;
const PITCH_RATE = 1.2 / 1000;
/** How fast the camera comes round after a figure that runs straight across the picture. */
const SETTLE_RATE = 0.8 / 1000;
/** The camera stays where the player has put it for this long, before it starts to settle. */
const SETTLE_AFTER_MS = 900;
/** A frame that comes later than this, as after a hidden tab, settles no further for it. */
const LONGEST_STEP_MS = 250;

// Each is the time in which the camera closes 63% of a gap.
const CHASE_LAG_MS = 140;
const RECENTRE_LAG_MS = 70;
const HEIGHT_LAG_MS = 220;

/** The share of a figure's height that the camera rises by. With all of it, the floor would seem to jump. */
export const HEIGHT_SHARE = 0.6;

/**
 * The share of a gap that closes in some time, whatever the frame rate.
 *
 * @param {number} elapsed
 * @param {number} lag
 */
function shareClosed(elapsed, lag) {
  return 1 - Math.exp(-elapsed / lag);
}

/** The direction of a camera that circles a figure on foot, or chases a cycle. */
export class Orbit {
  /** The arena angle that the camera looks along. */
  yaw = NORTH;
  /** How far it looks down. */
  pitch = USUAL_PITCH;
  /** The height of the point that it looks at, in arena units. */
  height = 0;
  /** The share of a run at which the player is moving, or 0 if the camera is not to settle behind them. */
  settling = 0;

  /** What is held, from -1 to 1: to the right, and downward. */
  #spin = { x: 0, y: 0 };
  #spunAt = 0;
  #followedAt = 0;
  #aimedAt = -Infinity;
  /** The yaw that the camera is swinging to. @type {number | null} */
  #goal = null;

  /**
   * Turns the camera at once, as a mouse or a finger does.
   *
   * @param {number} right
   * @param {number} down
   * @param {number} now
   */
  turn(right, down, now) {
    this.yaw = turnBetween(0, this.yaw + right);
    this.pitch = clamp(this.pitch + down, LEAST_PITCH, MOST_PITCH);
    this.#aimedAt = now;
    this.#goal = null;
  }

  /**
   * Keeps the camera turning, as a key or a stick does. The length of a press decides the angle.
   *
   * @param {{x: number, y: number}} spin
   * @param {number} now
   */
  spin(spin, now) {
    this.#spinUntil(now);
    this.#spin = spin;
  }

  /** @param {number} heading What the camera is to swing behind. */
  recentre(heading) {
    this.#goal = heading;
  }

  /**
   * Jumps behind a rider, as at the start of a life.
   *
   * @param {Rider} rider
   */
  cutTo({ pose }) {
    this.yaw = pose.angle;
    this.height = 0;
    this.#goal = null;
  }

  /**
   * @param {Rider | undefined} rider A cycle.
   * @param {number} now
   */
  chase(rider, now) {
    const elapsed = this.#elapsed(now);
    this.height = 0;
    if (rider) this.#swing(rider.pose.angle, shareClosed(elapsed, CHASE_LAG_MS));
    return { yaw: this.yaw, pitch: CHASE_PITCH };
  }

  /**
   * @param {Rider | undefined} rider A figure on foot.
   * @param {number} now
   */
  circle(rider, now) {
    const elapsed = this.#elapsed(now);
    this.#spinUntil(now);
    if (this.#goal !== null) this.#swingToGoal(this.#goal, elapsed);
    else if (rider?.alive) this.#settle(rider.pose.angle, elapsed, now);

    // The camera stays at the floor's level, and watches a faller drop out of the picture.
    const height = rider?.alive ? Math.max(0, rider.pose.height ?? 0) : 0;
    this.height += (height * HEIGHT_SHARE - this.height) * shareClosed(elapsed, HEIGHT_LAG_MS);
    return { yaw: this.yaw, pitch: this.pitch };
  }

  /** @param {number} now */
  #elapsed(now) {
    const elapsed = Math.max(0, now - this.#followedAt);
    this.#followedAt = now;
    return elapsed;
  }

  /** @param {number} now */
  #spinUntil(now) {
    const { x, y } = this.#spin;
    const elapsed = Math.max(0, now - this.#spunAt);
    this.#spunAt = now;
    if (x !== 0 || y !== 0) this.turn(x * YAW_RATE * elapsed, y * PITCH_RATE * elapsed, now);
  }

  /**
   * @param {number} heading
   * @param {number} share
   */
  #swing(heading, share) {
    this.yaw = turnBetween(0, this.yaw + turnBetween(this.yaw, heading) * share);
  }

  /**
   * @param {number} goal
   * @param {number} elapsed
   */
  #swingToGoal(goal, elapsed) {
    const share = shareClosed(elapsed, RECENTRE_LAG_MS);
    this.#swing(goal, share);
    this.pitch += (USUAL_PITCH - this.pitch) * share;
    if (Math.abs(turnBetween(this.yaw, goal)) + Math.abs(USUAL_PITCH - this.pitch) < 0.01) {
      this.#goal = null;
    }
  }

  /**
   * The sine leaves the camera still while a figure runs toward it, so that backing off does not spin the picture.
   *
   * @param {number} heading
   * @param {number} elapsed
   * @param {number} now
   */
  #settle(heading, elapsed, now) {
    if (now - this.#aimedAt < SETTLE_AFTER_MS) return;
    const rate = SETTLE_RATE * this.settling * Math.sin(heading - this.yaw);
    this.yaw = turnBetween(0, this.yaw + rate * Math.min(elapsed, LONGEST_STEP_MS));
  }
}
