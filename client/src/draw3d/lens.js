// Where the 3D camera stands, and how the arena maps to its picture.

import { NORTH } from "../draw/orbit.js";
/** @import { Framing } from "../draw/render.js" */
/** @import { Eye, View } from "../draw/view.js" */
/** @import { State } from "../model/state.js" */
/** @import { Spot } from "./vectors.js" */
import { viewOf } from "../draw/view.js";
import { clamp } from "../model/geometry.js";
import { add, atHeight, axesOf, dot } from "./vectors.js";

/** @typedef {Required<View>} View3d */
/** @typedef {{width: number, height: number}} Size In device pixels. */

/** The focal length, as a share of the side of a square with the canvas's area. */
const FOCAL = 0.72;
/** Arena units from the eye to the focus, and from the focus up to what is in the middle. */
const ORBITS = { onFoot: { distance: 330, above: 55 }, cycle: { distance: 210, above: 34 } };
/** An upright screen is narrow, so its camera stands further back by up to this share. */
const PORTRAIT_STEP_BACK = 0.3;
/** An upright screen's camera also looks further down by up to this many radians, or a third of it would be sky. */
const PORTRAIT_TILT = 0.2;
/** Arena units. An orbit never takes the eye lower than this over the focus. */
const LOWEST_EYE = 14;
const WHOLE = { yaw: NORTH, pitch: 0.9, margin: 0.9 };

/** Arena units about the focus in which things are drawn. A large arena is known no further. */
const REACH = { usual: 2200, large: 800 };

/**
 * The pixels that an arena unit covers at a depth of one unit.
 *
 * @param {Size} canvas
 */
export function focalOf({ width, height }) {
  return FOCAL * Math.sqrt(width * height);
}

/**
 * The directions in which an eye looks, and has its right and its top.
 *
 * @param {{yaw: number, pitch: number}} eye
 */
export function basisOf({ yaw, pitch }) {
  const [forward, right, up] = axesOf([1, 1, 1], yaw, pitch);
  return { forward, right, up };
}

/**
 * @param {State} state
 * @param {Spot} focus
 * @param {Size} canvas
 * @param {Framing} framing
 * @returns {Eye}
 */
export function eyeOf(state, focus, canvas, { eye, orbit, shot }) {
  if (eye) return eye;
  if (!orbit || shot === "whole") return eyeOverWhole(state, canvas);

  const usual = state.catalog.onFoot ? ORBITS.onFoot : ORBITS.cycle;
  const upright = clamp(canvas.height / canvas.width - 1, 0, 1);
  const wished = (orbit.distance ?? usual.distance) / (orbit.zoom ?? 1);
  const distance = wished * (1 + PORTRAIT_STEP_BACK * upright);
  const pitch = Math.min(orbit.pitch + PORTRAIT_TILT * upright, Math.PI / 2);
  const { forward } = basisOf({ yaw: orbit.yaw, pitch });
  const floor = focus.height ?? 0;
  const place = add(atHeight(focus, floor + usual.above), forward, -distance);
  const height = Math.max(place.height, floor + LOWEST_EYE);
  return { x: place.x, y: place.y, height, yaw: orbit.yaw, pitch };
}

/**
 * Stands back until the arena's near corners, which look largest, are in the picture.
 *
 * @param {State} state
 * @param {Size} canvas
 * @returns {Eye}
 */
function eyeOverWhole({ settings }, canvas) {
  const { yaw, pitch, margin } = WHOLE;
  const half = (settings?.arenaSize ?? 0) / 2;
  // The far half looks smaller, so the eye aims a little short of the middle.
  const aim = { x: half, y: 1.16 * half };
  const toNearSide = 2 * half - aim.y;
  const perPixel = (2 * focalOf(canvas)) / margin;
  const fitsWidth = (half * perPixel) / canvas.width;
  const fitsHeight = (toNearSide * Math.sin(pitch) * perPixel) / canvas.height;
  const distance = toNearSide * Math.cos(pitch) + Math.max(fitsWidth, fitsHeight);
  return { ...add(aim, basisOf(WHOLE).forward, -distance), yaw, pitch };
}

/**
 * The square of the arena whose things are drawn.
 *
 * @param {State} state
 * @param {Spot} focus
 * @param {Framing} framing
 * @returns {{centre: Spot, reach: number}}
 */
export function rangeOf({ settings, summary }, focus, { eye, shot }) {
  if (summary) return { centre: focus, reach: REACH.large };
  const size = settings?.arenaSize ?? 0;
  if (!eye && shot !== "whole") return { centre: focus, reach: REACH.usual };
  return { centre: { x: size / 2, y: size / 2 }, reach: Math.max(REACH.usual, 2 * size) };
}

/**
 * @param {Size} canvas
 * @param {number} ratio
 * @param {Eye} eye
 * @param {{centre: Spot, reach: number}} range
 * @returns {View3d}
 */
export function viewFrom(canvas, ratio, eye, { centre, reach }) {
  const { width, height } = canvas;
  const { forward, right, up } = basisOf(eye);
  const focal = focalOf(canvas);

  /** @param {Spot} spot */
  function project(spot) {
    const ray = add(spot, eye, -1);
    const depth = dot(ray, forward);
    // What is behind the eye goes far off the canvas, on the side where it lies.
    const scale = focal / Math.max(depth, 1);
    const x = width / 2 + scale * dot(ray, right);
    const y = height / 2 - scale * dot(ray, up);
    return { x, y, scale, depth };
  }

  /** @param {{x: number, y: number}} pixel */
  function floorAt({ x, y }, level = 0) {
    const across = add(forward, right, (x - width / 2) / focal);
    const ray = add(across, up, (height / 2 - y) / focal);
    const length = (level - eye.height) / ray.height;
    if (!(length > 0 && Number.isFinite(length))) return null;
    return { x: eye.x + length * ray.x, y: eye.y + length * ray.y };
  }

  const span = (2 * reach * Math.max(width, height)) / Math.min(width, height);
  const { unit } = viewOf(canvas, ratio, centre);
  return { ...viewOf(canvas, ratio, centre, span), unit, yaw: eye.yaw, eye, project, floorAt };
}
