// Where a rider on foot is, and where it has just been. Speeds are arena units per tick.

/** @import { Vector } from "../vectors.js" */
/** @import { Rider } from "../../model/rider.js" */
import { velocityOf } from "../../model/on_foot.js";
import { add, UP } from "../vectors.js";

const METRE = 40;

// These are the usual figures. They only pace animations and bend trails, so a room may have others.
export const RUN_SPEED = (8 * METRE) / 60;
export const JUMP_SPEED = (9.5 * METRE) / 60;
const GRAVITY = (22 * METRE) / 60 ** 2;

/**
 * @param {Rider} rider
 * @returns {Vector}
 */
export function feetOf({ pose }) {
  return { x: pose.x, y: pose.y, height: pose.height ?? 0 };
}

/**
 * @param {Rider} rider
 * @returns {Vector}
 */
export function motionOf(rider) {
  const { x, y, up } = velocityOf(rider);
  return { x, y, height: up };
}

/** @param {Rider} rider */
export function isAloft(rider) {
  return Math.abs(feetOf(rider).height) > 1 || velocityOf(rider).up !== 0;
}

/**
 * Where a rider's feet were, if it has flown freely since. This needs no past frame, so a trail is
 * the same after a seek.
 *
 * @param {Rider} rider
 * @param {number} ticks
 */
export function feetBefore(rider, ticks) {
  const straightBack = add(feetOf(rider), motionOf(rider), -ticks);
  return isAloft(rider) ? add(straightBack, UP, (-GRAVITY * ticks ** 2) / 2) : straightBack;
}
