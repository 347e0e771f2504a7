// The geometry that the mouse, the thumbstick and the gamepad share.

/** @import { Point } from "../model/geometry.js" */
/** @import { Push } from "./controls.js" */

/**
 * The direction of a deflection, or null inside the dead zone, where it is mostly noise. The zone
 * is round: one for each axis would pull the aim toward the axes.
 *
 * @param {number} dx
 * @param {number} dy
 * @param {number} deadZone
 */
export function stickAngle(dx, dy, deadZone) {
  return Math.hypot(dx, dy) > deadZone ? Math.atan2(dy, dx) : null;
}

/**
 * How a deflection moves a figure on foot, or null inside the dead zone.
 *
 * @param {Point} deflection
 * @param {number} [deadZone]
 * @param {number} [full] The deflection from which it runs.
 * @returns {Push | null}
 */
export function stickPush({ x, y }, deadZone = 0, full = 1) {
  const angle = stickAngle(x, y, deadZone);
  if (angle === null) return null;
  return { angle, throttle: Math.min(1, (Math.hypot(x, y) - deadZone) / (full - deadZone)) };
}

/**
 * Where a floating stick's base is after the thumb has moved. The thumb drags it along, so turning
 * back never takes a longer stroke than the stick is wide.
 *
 * @param {Point} base
 * @param {Point} thumb
 * @param {number} radius
 * @returns {Point}
 */
export function dragBase(base, thumb, radius) {
  const distance = Math.hypot(thumb.x - base.x, thumb.y - base.y);
  if (distance <= radius) return base;
  const kept = radius / distance;
  return { x: thumb.x + (base.x - thumb.x) * kept, y: thumb.y + (base.y - thumb.y) * kept };
}
