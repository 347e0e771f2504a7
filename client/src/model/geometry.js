/** @typedef {{x: number, y: number}} Point */
/** @typedef {{from: Point, to: Point}} Segment */

/** Arena units. More than the rounding of a coordinate, and far less than a step. */
const TOLERANCE = 0.25;

/**
 * @param {Point} a
 * @param {Point} b
 */
export function distance(a, b) {
  // Math.hypot is many times slower, to guard against sizes that no arena has.
  return Math.sqrt((b.x - a.x) ** 2 + (b.y - a.y) ** 2);
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} share Of the way. Clamped to 0..1, and 0 if it is not a number.
 * @returns {Point}
 */
export function between(from, to, share) {
  const part = clampShare(share);
  return { x: from.x + part * (to.x - from.x), y: from.y + part * (to.y - from.y) };
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most It wins if the two limits have crossed.
 */
export function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

/** @param {number} share It is kept from 0 to 1, and is 0 if it is not a number. */
export function clampShare(share) {
  return share > 0 ? Math.min(share, 1) : 0;
}

/**
 * @param {Point} point
 * @param {Segment} segment
 */
export function liesOn(point, segment) {
  return distance(point, nearestOn(segment, point)) < TOLERANCE;
}

/**
 * @param {Segment} segment
 * @param {Point} point
 */
export function nearestOn({ from, to }, point) {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const share = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy);
  return between(from, to, share);
}

/**
 * @param {number[]} flat Four numbers a segment, as on the wire.
 * @returns {Segment[]}
 */
export function segmentsOf(flat) {
  const segments = [];
  for (let i = 0; i < flat.length; i += 4) {
    segments.push({ from: { x: flat[i], y: flat[i + 1] }, to: { x: flat[i + 2], y: flat[i + 3] } });
  }
  return segments;
}

/**
 * The shorter turn from one angle to another, from -π to π.
 *
 * @param {number} from
 * @param {number} to
 */
export function turnBetween(from, to) {
  const turn = to - from;
  return turn - 2 * Math.PI * Math.round(turn / (2 * Math.PI));
}
