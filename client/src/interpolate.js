/** @import { Moved } from "./protocol.js" */

/**
 * Where a rider is drawn.
 *
 * @typedef {object} Pose
 * @property {number} x
 * @property {number} y
 * @property {number} angle
 * @property {number[]} corners The x, y of each corner passed since the last applied update.
 */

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

/**
 * @param {{x: number, y: number, angle: number}} rider
 * @returns {Pose}
 */
export function poseAt({ x, y, angle }) {
  return { x, y, angle, corners: [] };
}

/**
 * The pose part of the way to the next update. It follows the walls that update brings: a straight
 * line would cut corners, and swing the whole open wall with it.
 *
 * @param {{x: number, y: number, angle: number}} from
 * @param {Moved} to
 * @param {number} fraction Clamped to 0..1: a rider is never drawn where the server has not put it.
 * @returns {Pose}
 */
export function poseBetween(from, to, fraction) {
  const share = fraction > 0 ? Math.min(fraction, 1) : 0;
  const legs = legsBetween(from, to);
  let distance = share * legs.reduce((sum, leg) => sum + leg.length, 0);

  const pose = poseAt(from);
  pose.angle += share * turnBetween(from.angle, to.angle);
  for (const leg of legs) {
    const part = distance < leg.length ? distance / leg.length : 1;
    pose.x += part * (leg.x - pose.x);
    pose.y += part * (leg.y - pose.y);
    if (part < 1 || leg === legs.at(-1)) break;
    pose.corners.push(leg.x, leg.y);
    distance -= leg.length;
  }
  return pose;
}

/**
 * The end and the length of each straight stretch on the way.
 *
 * @param {{x: number, y: number}} from
 * @param {Moved} to
 */
function legsBetween(from, { x, y, newSegments }) {
  /** @type {{x: number, y: number}[]} */
  const ends = [];
  for (let i = 0; i < newSegments.length; i += 4) {
    ends.push({ x: newSegments[i + 2], y: newSegments[i + 3] });
  }
  ends.push({ x, y });
  return ends.map((end, i) => {
    const start = ends[i - 1] ?? from;
    return { ...end, length: Math.hypot(end.x - start.x, end.y - start.y) };
  });
}
