// The moves of a replay's free camera in 3D. Lengths are arena units, and angles are radians.

/** @import { Point } from "../model/geometry.js" */
/** @import { Eye } from "../draw/view.js" */
import { NORTH } from "../draw/orbit.js";
import { clamp, turnBetween } from "../model/geometry.js";
import { STEEPEST } from "./camera_track.js";

/** @typedef {{forward: number, right: number, up: number}} Travel Forward is the way that it looks. */

// The camera stays over the floor and near the arena, so that nobody gets lost.
const LEAST_HEIGHT = 12;
const MOST_HEIGHT = 3000;
const BEYOND_ARENA = 1500;

/** A camera that leaves the view from above looks down by this much. */
const FIRST_PITCH = 0.8;
/** A camera that looks at the sky, or nearly, is taken to look at the floor this far ahead. */
const FURTHEST_SPOT = 1200;

/**
 * A camera that shows what a view from above did.
 *
 * @param {Point} centre
 * @param {number} span The arena units across that view.
 * @returns {Eye}
 */
export function eyeOver({ x, y }, span) {
  const height = Math.min(0.4 * span, MOST_HEIGHT);
  return { x, y: y + height / Math.tan(FIRST_PITCH), height, yaw: NORTH, pitch: FIRST_PITCH };
}

/**
 * The point of the arena in the middle of a camera's picture.
 *
 * @param {Eye} eye
 * @param {number} arenaSize
 * @returns {Point}
 */
export function spotAhead({ x, y, height, yaw, pitch }, arenaSize) {
  const ahead = pitch > 0 ? Math.min(height / Math.tan(pitch), FURTHEST_SPOT) : FURTHEST_SPOT;
  return {
    x: clamp(x + ahead * Math.cos(yaw), 0, arenaSize),
    y: clamp(y + ahead * Math.sin(yaw), 0, arenaSize),
  };
}

/**
 * @param {Eye} eye
 * @param {number} right
 * @param {number} down
 * @returns {Eye}
 */
export function turned(eye, right, down) {
  const pitch = clamp(eye.pitch + down, -STEEPEST, STEEPEST);
  return { ...eye, yaw: turnBetween(0, eye.yaw + right), pitch };
}

/**
 * @param {Eye} eye
 * @param {Travel} travel
 * @param {number} arenaSize
 * @returns {Eye}
 */
export function flown({ x, y, height, yaw, pitch }, { forward, right, up }, arenaSize) {
  /** @param {number} at */
  const nearArena = (at) => clamp(at, -BEYOND_ARENA, arenaSize + BEYOND_ARENA);
  const level = forward * Math.cos(pitch);
  return {
    x: nearArena(x + level * Math.cos(yaw) - right * Math.sin(yaw)),
    y: nearArena(y + level * Math.sin(yaw) + right * Math.cos(yaw)),
    height: clamp(height + up - forward * Math.sin(pitch), LEAST_HEIGHT, MOST_HEIGHT),
    yaw,
    pitch,
  };
}
