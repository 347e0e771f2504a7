// Points and directions in arena units. x and y are the arena's, and height is up.

/** @typedef {{x: number, y: number, height?: number}} Spot An absent height is 0. */
/** @typedef {{x: number, y: number, height: number}} Vector */
/** @typedef {Spot[]} Axes Three perpendicular half-axes: forward, to the right, and up. */

/** A whole turn, in radians. */
export const TURN = 2 * Math.PI;
export const ORIGIN = { x: 0, y: 0, height: 0 };
export const UP = { x: 0, y: 0, height: 1 };

/**
 * @param {Spot} a
 * @param {Spot} b
 * @param {number} [times] How much of `b` to add.
 * @returns {Vector}
 */
export function add(a, b, times = 1) {
  const height = (a.height ?? 0) + times * (b.height ?? 0);
  return { x: a.x + times * b.x, y: a.y + times * b.y, height };
}

/**
 * @param {Spot} spot
 * @param {number} times
 * @returns {Vector}
 */
export function scaled({ x, y, height = 0 }, times) {
  return { x: x * times, y: y * times, height: height * times };
}

/**
 * @param {Spot} a
 * @param {Spot} b
 */
export function dot(a, b) {
  return a.x * b.x + a.y * b.y + (a.height ?? 0) * (b.height ?? 0);
}

/**
 * @param {Spot} a
 * @param {Spot} b
 * @returns {Vector}
 */
export function cross({ x, y, height = 0 }, b) {
  const other = b.height ?? 0;
  return { x: y * other - height * b.y, y: height * b.x - x * other, height: x * b.y - y * b.x };
}

/**
 * The same direction with a length of 1. No direction stays none.
 *
 * @param {Spot} spot
 */
export function unit(spot) {
  return scaled(spot, 1 / (Math.sqrt(dot(spot, spot)) || 1));
}

/**
 * @param {Spot} from
 * @param {Spot} to
 * @param {number} share Of the way.
 */
export function mixSpots(from, to, share) {
  return add(scaled(from, 1 - share), to, share);
}

/**
 * @param {{x: number, y: number}} point
 * @param {number} height
 * @returns {Vector}
 */
export function atHeight({ x, y }, height) {
  return { x, y, height };
}

/**
 * The axes of a thing that is turned, then tipped, then leant.
 *
 * @param {number[]} halves Half of its length, its width and its height.
 * @param {number} [yaw] The arena angle that it faces.
 * @param {number} [pitch] Radians by which its nose dips.
 * @param {number} [roll] Radians by which it leans to its right.
 * @returns {Vector[]}
 */
export function axesOf([length, width, height], yaw = 0, pitch = 0, roll = 0) {
  const ahead = { x: Math.cos(yaw), y: Math.sin(yaw) };
  const right = { x: -ahead.y, y: ahead.x };
  const forward = atHeight(scaled(ahead, Math.cos(pitch)), -Math.sin(pitch));
  const up = atHeight(scaled(ahead, Math.sin(pitch)), Math.cos(pitch));
  return [
    scaled(forward, length),
    add(scaled(right, width * Math.cos(roll)), up, -width * Math.sin(roll)),
    add(scaled(up, height * Math.cos(roll)), right, height * Math.sin(roll)),
  ];
}

/**
 * @param {Vector} from
 * @param {Vector} to
 */
export function wayBetween(from, to) {
  return add(to, from, -1);
}

/** @param {Vector} vector */
export function lengthOf({ x, y, height }) {
  return Math.sqrt(x * x + y * y + height * height);
}

/**
 * The level unit vector of an arena angle.
 *
 * @param {number} angle
 * @returns {Vector}
 */
export function level(angle) {
  return { x: Math.cos(angle), y: Math.sin(angle), height: 0 };
}
