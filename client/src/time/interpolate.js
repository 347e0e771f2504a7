/** @import { Point, Segment } from "../model/geometry.js" */
/** @import { Moved, Powers } from "../net/protocol.js" */
import {
  between,
  clampShare,
  distance,
  liesOn,
  segmentsOf,
  turnBetween,
} from "../model/geometry.js";
import { heightIn } from "../model/on_foot.js";

/** How much longer than a straight line the way over a gap may be, for a rider that turns. */
const DETOUR = 1.05;

/**
 * Where a rider is drawn.
 *
 * @typedef {object} Pose
 * @property {number} x
 * @property {number} y
 * @property {number} angle
 * @property {number} height Of its feet over the floor. It is 0 unless it is on foot.
 * @property {Segment[]} laid The wall ridden since the last applied update.
 * @property {number} cut The distance along its trail before which the tail has passed.
 * @property {boolean} [predicted] Whether the server has yet to confirm it.
 */

/**
 * @param {{x: number, y: number, angle: number, powers?: Powers}} rider
 * @returns {Pose}
 */
export function poseAt({ x, y, angle, powers }) {
  return { x, y, angle, height: heightIn(powers), laid: [], cut: -Infinity };
}

/**
 * The pose of a rider on foot part of the way to the next update. It goes straight and lays no
 * wall, and however far a hit has launched it, it has not been teleported.
 *
 * @param {Pose} from
 * @param {Moved} to
 * @param {number} fraction Clamped to 0..1.
 * @returns {Pose}
 */
export function poseOnFootBetween(from, to, fraction) {
  const share = clampShare(fraction);
  const angle = from.angle + share * turnBetween(from.angle, to.angle);
  // The dead have no powers, and so no height to go to.
  const rise = to.state === "alive" ? heightIn(to.powers) - from.height : 0;
  return { ...poseAt({ ...between(from, to, share), angle }), height: from.height + share * rise };
}

/**
 * The pose part of the way to the next update. It follows the walls that update brings: a straight
 * line would cut corners, and swing the whole open wall with it.
 *
 * @param {{x: number, y: number, angle: number}} from
 * @param {Moved} to
 * @param {number} fraction Clamped to 0..1: a rider is never drawn where the server has not put it.
 * @param {number} [reach] The furthest that it can have ridden. It covers any more in no time.
 * @returns {Pose}
 */
export function poseBetween(from, to, fraction, reach = Infinity) {
  const share = clampShare(fraction);
  const legs = legsBetween(from, to, reach);
  let left = share * legs.reduce((sum, leg) => sum + distance(leg.from, leg.to), 0);

  const pose = poseAt(from);
  pose.angle += share * turnBetween(from.angle, to.angle);
  for (const leg of legs) {
    if (left <= 0) break;
    const length = distance(leg.from, leg.to);
    const end = between(leg.from, leg.to, left / length);
    Object.assign(pose, end);
    if (leg.solid) pose.laid.push({ from: leg.from, to: end });
    left -= length;
  }
  return pose;
}

/**
 * Where an update says that the open wall starts, if that is not at the end of the last wall.
 *
 * @param {Moved} moved
 * @returns {Point | undefined}
 */
export function openStart({ x, y, gap, openX, openY }) {
  if (gap) return { x, y };
  return openX === undefined || openY === undefined ? undefined : { x: openX, y: openY };
}

/**
 * Each straight stretch on the way, and whether it leaves a wall. An update's walls may also be
 * what holes have left elsewhere on the trail, and those are no part of the way.
 *
 * @param {Point} from
 * @param {Moved} to
 * @param {number} reach
 */
function legsBetween(from, to, reach) {
  const goal = { x: to.x, y: to.y };
  /** @type {(Segment & {solid: boolean})[]} */
  const legs = [];
  let at = { x: from.x, y: from.y };
  /**
   * @param {Point} end
   * @param {boolean} solid
   */
  const ride = (end, solid) => {
    const length = distance(at, end);
    if (length > 0 && length <= reach) legs.push({ from: at, to: end, solid });
    at = end;
  };
  /** @param {Segment} wall */
  const liesAhead = (wall) => {
    const onward = distance(wall.from, wall.to) + distance(wall.to, goal);
    // A teleport is no straight line, so what follows one is known only by being near the goal.
    if (distance(at, goal) > reach) return onward <= reach;
    return distance(at, wall.from) + onward <= DETOUR * distance(at, goal);
  };

  for (const wall of segmentsOf(to.newSegments)) {
    if (!liesOn(at, wall)) {
      if (!liesAhead(wall)) continue;
      ride(wall.from, false);
    }
    ride(wall.to, true);
  }
  const start = openStart(to);
  if (start) {
    const open = { from: start, to: goal };
    if (!liesOn(at, open) && liesAhead(open)) ride(open.from, false);
  }
  ride(goal, true);
  return legs;
}
