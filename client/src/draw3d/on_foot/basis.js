// A body's own directions, and points that are measured along them.

/** @import { Vector } from "../vectors.js" */
/** @typedef {[forward: number, right: number, up: number]} Offset */
/** @typedef {{forward: Vector, right: Vector, up: Vector}} Basis Unit vectors at right angles. */
import { add, cross, level, scaled, UP, unit } from "../vectors.js";

/**
 * @param {number} angle An arena angle.
 * @returns {Basis}
 */
export function facing(angle) {
  return { forward: level(angle), right: level(angle + Math.PI / 2), up: UP };
}

/**
 * A basis whose `up` lies along a direction.
 *
 * @param {Vector} direction
 * @returns {Basis}
 */
export function pointing(direction) {
  const up = unit(direction);
  const right = unit(cross(up, Math.abs(up.height) < 0.9 ? UP : level(0)));
  return { forward: cross(right, up), right, up };
}

/**
 * @param {Basis} axes
 * @param {number} angle A positive one bows forward.
 * @returns {Basis}
 */
export function pitched({ forward, right, up }, angle) {
  return { forward: swung(forward, up, -angle), right, up: swung(up, forward, angle) };
}

/**
 * @param {Basis} axes
 * @param {number} angle A positive one turns to the right.
 * @returns {Basis}
 */
export function turned({ forward, right, up }, angle) {
  return { forward: swung(forward, right, angle), right: swung(right, forward, -angle), up };
}

/**
 * @param {Vector} from
 * @param {Vector} toward At right angles to `from`.
 * @param {number} angle
 */
function swung(from, toward, angle) {
  return add(scaled(from, Math.cos(angle)), toward, Math.sin(angle));
}

/**
 * @param {Vector} origin
 * @param {Basis} axes
 * @param {Offset} offset
 */
export function placed(origin, { forward, right, up }, [ahead, aside, above]) {
  return add(add(add(origin, forward, ahead), right, aside), up, above);
}

/**
 * The half-axes of a solid, as the scene takes them.
 *
 * @param {Basis} axes
 * @param {Offset} halfSizes
 * @returns {[Vector, Vector, Vector]}
 */
export function sized({ forward, right, up }, [length, width, height]) {
  return [scaled(forward, length), scaled(right, width), scaled(up, height)];
}
