// Decides how much of the arena a canvas shows, and which part. The answer depends on the state
// alone, so a replay is framed the same way however its viewer came to a tick.

/** @import { Point } from "../model/geometry.js" */
/** @import { Box } from "../net/protocol.js" */
/** @import { State } from "../model/state.js" */
import { floorBox } from "../model/floor.js";
import { clamp, clampShare, distance } from "../model/geometry.js";
import { showsMatch } from "../model/match.js";
import { BORDER_REACH } from "./floor.js";
import { spanOf } from "./view.js";

/** Arena units. A large arena tells a client only of what is this near its rider. */
const KNOWN_REACH = 768;

// The HUD lies along the two ends of the window's longer side. Each limit is in CSS pixels, with
// the share of a small window that it may take.
const HUD_STRIP = { pixels: 360, share: 0.33 };
const HUD_STRIP_BESIDE_ARENA = { pixels: 260, share: 0.22 };
const EDGE_STRIP = { pixels: 96, share: 0.25 };

/** A hit launches a body far, so the picture is wider by a factor, in a window of so many CSS pixels. */
const ON_FOOT = { widening: 1.15, leastSide: 560 };
/** The share of the way from its rider to the middle of a floor of tiles at which the camera stays. */
const LEAN = 0.55;
/** The arena units of void that a whole picture shows around a floor of tiles. */
const VOID_MARGIN = 70;

/** Arena units over which the camera slows to its stop. */
const BRAKING = 90;
/** How long the camera takes over a move of its own, in milliseconds. */
const GLIDE_MS = 700;
/** The camera starts to leave the middle this long after a countdown, as the banner's Go ends. */
const AFTER_GO_MS = 500;
/** How long the camera keeps a new ghost in the middle, while its player reads of the crash. */
const CRASH_MS = 2500;

/** @typedef {{width: number, height: number}} Size In device pixels. */
/** @typedef {{centre: Point, span: number}} Frame `span` is the arena units across the longer side. */

/**
 * Follows a point, and stops short of the border so that the canvas shows floor.
 *
 * @param {State} state
 * @param {Point} focus
 * @param {Size} canvas
 * @param {number} ratio Device pixels per CSS pixel.
 * @returns {Frame}
 */
export function frameAround(state, focus, canvas, ratio) {
  const { width, height } = canvas;
  const reach = state.summary ? KNOWN_REACH : Infinity;
  const widens = state.catalog.onFoot && Math.min(width, height) / ratio > ON_FOOT.leastSide;
  const span = Math.min(spanOf(canvas) * (widens ? ON_FOOT.widening : 1), 2 * reach);
  const scale = Math.max(width, height) / span;
  const floor = floorSpanOf(state);
  const tiled = floorBox(state);

  /**
   * @param {"x" | "y"} axis
   * @param {number} pixels The canvas on that axis.
   * @param {{pixels: number, share: number}} strip What the focus must keep out of.
   */
  const shiftOf = (axis, pixels, strip) => {
    const at = focus[axis];
    const half = pixels / scale / 2;
    const leeway = Math.min(half - widthOf(strip, pixels, ratio) / scale, reach - half);
    if (tiled) return Math.max(-leeway, Math.min(leeway, LEAN * (middleOf(tiled)[axis] - at)));
    return stopBetween(at, floor.from + leeway, floor.to - leeway, leeway) - at;
  };
  const right = shiftOf("x", width, width >= height ? HUD_STRIP : EDGE_STRIP);
  const down = shiftOf("y", height, width >= height ? EDGE_STRIP : HUD_STRIP);

  const riding = 1 - centredByCrash(state, focus);
  const centre = { x: focus.x + right * riding, y: focus.y + down * riding * freedByStart(state) };
  return { centre, span };
}

/**
 * Fits the whole arena between the HUD's strips.
 *
 * @param {State} state
 * @param {Size} canvas
 * @param {number} ratio
 * @param {number} [size] The side to fit, if not the one that the picture has come to.
 * @returns {Frame}
 */
export function frameWhole(state, { width, height }, ratio, size = easedSize(state)) {
  const longer = Math.max(width, height);
  const between = longer - 2 * widthOf(HUD_STRIP_BESIDE_ARENA, longer, ratio);
  const side = Math.min(width, height, between);
  const tiled = floorBox(state);
  if (tiled) {
    const { left, top, right, bottom } = tiled;
    const across = Math.max(right - left, bottom - top) + 2 * VOID_MARGIN;
    return { centre: middleOf(tiled), span: (across * longer) / side };
  }
  return {
    centre: { x: size / 2, y: size / 2 },
    span: ((size + 2 * BORDER_REACH) * longer) / side,
  };
}

/** @param {Box} box */
function middleOf({ left, top, right, bottom }) {
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}

/**
 * @param {{pixels: number, share: number}} strip
 * @param {number} side The canvas across the strip. Like the result, it is in device pixels.
 * @param {number} ratio
 */
function widthOf({ pixels, share }, side, ratio) {
  return Math.min(pixels * ratio, share * side);
}

/**
 * Clamps a coordinate with rounded corners. Limits that have crossed give their middle.
 *
 * @param {number} at
 * @param {number} least
 * @param {number} most
 * @param {number} leeway The furthest that the result may be from `at`.
 */
function stopBetween(at, least, most, leeway) {
  const middle = (least + most) / 2;
  const limit = Math.max(0, most - middle);
  const braking = Math.min(BRAKING, limit, leeway);
  const out = Math.abs(at - middle);
  const braked = Math.max(0, braking - Math.abs(out - limit));
  const rounding = braked > 0 ? braked ** 2 / (4 * braking) : 0;
  const stopped = middle + Math.sign(at - middle) * (Math.min(out, limit) - rounding);
  return clamp(stopped, at - leeway, at + leeway);
}

/**
 * How far a move has come, from 0 to 1, with a gentle start and end.
 *
 * @param {number} age Milliseconds.
 */
function glide(age) {
  const share = clampShare(age / GLIDE_MS);
  return share * share * (3 - 2 * share);
}

/**
 * The arena's side, which takes a moment to follow a change.
 *
 * @param {State} state
 */
function easedSize({ settings, resize, time }) {
  const size = settings?.arenaSize ?? 0;
  return resize ? resize.from + (size - resize.from) * glide(time - resize.time) : size;
}

/**
 * Where the floor begins and ends on either axis.
 *
 * @param {State} state
 */
function floorSpanOf(state) {
  const { edge, fall, time } = state;
  const fallen = fall ? fall.from + (fall.to - fall.from) * glide(time - fall.time) : edge?.safe;
  return { from: fallen ?? 0, to: easedSize(state) - (fallen ?? 0) };
}

/**
 * How far the camera has gone to the middle after the own crash, from 0 to 1.
 *
 * The banner and the death dialog leave the middle free, so the camera goes there after the own
 * crash. It stays there for as long as it rests on the wreck, but a ghost rides on.
 *
 * @param {State} state
 * @param {Point} focus
 */
function centredByCrash({ own, time }, focus) {
  if (!own || own.alive || distance(own.pose, focus) > 0) return 0;
  const age = time - (own.crash?.time ?? -Infinity);
  return glide(age) * (own.ghost ? 1 - glide(age - CRASH_MS) : 1);
}

/**
 * How free the camera is to move up and down, from 0 to 1. The countdown is shown above the middle,
 * so until it has gone the rider must not be.
 *
 * @param {State} state
 */
function freedByStart(state) {
  const { room, phaseSince, time } = state;
  if (room?.phase === "countdown") return 0;
  return room?.phase === "round" && showsMatch(state) ? glide(time - phaseSince - AFTER_GO_MS) : 1;
}
