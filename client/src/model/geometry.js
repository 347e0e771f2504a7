/** @typedef {{x: number, y: number}} Point */
/** @typedef {{from: Point, to: Point}} Segment */

/** Arena units. More than the rounding of a coordinate, and far less than a step. */
const TOLERANCE = 0.25;

/**
 * @param {Point} a
 * @param {Point} b
 */
export function distance(a, b) {
  return Math.hypot(b.x - a.x, b.y - a.y);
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

/** @param {number} share */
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
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const share = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy);
  return between(from, to, share);
}

/**
 * @param {number[]} flat Four numbers a segment, as on the wire.
 * @returns {Segment[]}
 */
export function segmentsOf(flat) {
  return Array.from({ length: flat.length / 4 }, (_, i) => ({
    from: { x: flat[4 * i], y: flat[4 * i + 1] },
    to: { x: flat[4 * i + 2], y: flat[4 * i + 3] },
  }));
}
