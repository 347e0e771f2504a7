// Where a replay's 3D camera is, behind the rider that it follows. Angles are radians.

/** @import { Angles } from "./camera_track.js" */
/** @import { Playback } from "./playback.js" */
import { HEIGHT_SHARE, NORTH } from "../draw/orbit.js";
import { clamp, clampShare, turnBetween } from "../model/geometry.js";

/** @typedef {Angles & {zoom?: number}} Orbit `zoom` is how many times nearer than usual it is. */
/** @typedef {Angles & {zoom: number}} Swing What a viewer has added to the place behind a rider. */

/** @type {Swing} */
export const NO_SWING = { yaw: 0, pitch: 0, zoom: 1 };

const USUAL_PITCH = 0.45;
const LEAST_PITCH = 0.08;
const MOST_PITCH = 1.4;
const LEAST_ZOOM = 0.25;
const MOST_ZOOM = 2;

// The ticks over which the camera comes round. A figure faces a new way at once and often, so its
// camera takes much longer. Each pair adds up to less than the lead-in of a seek.
const CYCLE_TICKS = { steady: 0, swing: 24 };
const FIGURE_TICKS = { steady: 70, swing: 110 };
const HEIGHT_TICKS = 24;

/** By this depth under the floor, in arena units, the camera has tipped to look down after a faller. */
const FALL_DEPTH = 200;
const FALL_PITCH = 1.2;

/**
 * @param {Pick<Playback, "state" | "track">} playback
 * @param {string | null} id
 * @param {Swing} swing
 * @returns {Orbit}
 */
export function behind({ state, track }, id, swing) {
  const heading = track.heading(id, state.catalog.onFoot ? FIGURE_TICKS : CYCLE_TICKS) ?? NORTH;
  const pitch = USUAL_PITCH + swing.pitch;
  const fallen = clampShare(-track.height(id, HEIGHT_TICKS) / FALL_DEPTH);
  return {
    yaw: turnBetween(0, heading + swing.yaw),
    pitch: pitch + fallen * Math.max(0, FALL_PITCH - pitch),
    zoom: swing.zoom,
  };
}

/**
 * The height of the point that the camera looks at. It does not go under the floor.
 *
 * @param {Pick<Playback, "track">} playback
 * @param {string | null} id
 */
export function heightOf({ track }, id) {
  return HEIGHT_SHARE * Math.max(0, track.height(id, HEIGHT_TICKS));
}

/**
 * @param {Swing} swing
 * @param {number} right
 * @param {number} down
 * @returns {Swing}
 */
export function swung({ yaw, pitch, zoom }, right, down) {
  return {
    yaw: turnBetween(0, yaw + right),
    pitch: clamp(pitch + down, LEAST_PITCH - USUAL_PITCH, MOST_PITCH - USUAL_PITCH),
    zoom,
  };
}

/**
 * @param {Swing} swing
 * @param {number} factor
 * @returns {Swing}
 */
export function zoomed(swing, factor) {
  return { ...swing, zoom: clamp(swing.zoom * factor, LEAST_ZOOM, MOST_ZOOM) };
}

/**
 * The swing that takes a camera from one orbit to another.
 *
 * @param {Angles} to
 * @param {Angles} from
 */
export function swingTo(to, from) {
  return swung(NO_SWING, to.yaw - from.yaw, to.pitch - from.pitch);
}
