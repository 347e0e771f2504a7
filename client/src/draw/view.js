import { clamp } from "../model/geometry.js";
import { CELL_SIZE } from "../model/wall_index.js";

/** Every window shows as much floor as a square of this many arena units, whatever its shape. */
export const SQUARE_SPAN = 900;

// In a view of a whole arena, names grow once the shorter side has more pixels than `SMALL_SCREEN`.
// Vehicles are enlarged until an arena unit of them is `LEAST_VEHICLE` of the view's `unit`.
const SMALL_SCREEN = 680;
const LEAST_VEHICLE = 0.55;
const MOST_ENLARGED = 2;

/**
 * The arena units across a canvas's longer side.
 *
 * @param {{width: number, height: number}} canvas
 */
export function spanOf({ width, height }) {
  return SQUARE_SPAN * Math.sqrt(Math.max(width, height) / Math.min(width, height));
}

/**
 * How the arena maps to a canvas for one frame. Pixels are device pixels.
 *
 * @typedef {object} View
 * @property {number} width
 * @property {number} height
 * @property {number} ratio Device pixels per CSS pixel.
 * @property {number} tileSize Pixels per cell, a whole number.
 * @property {number} scale Pixels per arena unit.
 * @property {number} unit Pixels per unit of text and markers. It is a CSS pixel on a small screen,
 *   where they must stay legible, and grows with the arena on a large one.
 * @property {number} enlarged How many times its true size a vehicle is drawn.
 * @property {number} originX Where the arena's corner falls, a whole number.
 * @property {number} originY
 * @property {number} [yaw] The arena angle that a 3D picture looks along. Only a 3D view has this and
 *   what follows, and its scale and origin only say which part of the arena is near enough to draw.
 * @property {Eye} [eye]
 * @property {(spot: {x: number, y: number, height?: number}) => Projected} [project]
 * @property {(pixel: {x: number, y: number}, height?: number) => {x: number, y: number} | null} [floorAt]
 *   The point at a height that a pixel shows, or null if it shows none.
 */

/** @typedef {{x: number, y: number, height: number, yaw: number, pitch: number}} Eye A 3D camera. Its pitch is downward. */

/**
 * Where a point is on the canvas, and the pixels per arena unit there. Its depth is in arena units,
 * and is not above 0 behind the eye.
 *
 * @typedef {{x: number, y: number, scale: number, depth: number}} Projected
 */

/**
 * Rounds the scale and the origin so that tiles land on whole pixels: they are then copied, not
 * resampled, and neither blur nor show seams.
 *
 * @param {{width: number, height: number}} canvas
 * @param {number} ratio
 * @param {{x: number, y: number}} centre
 * @param {number} [span] The arena units across the longer side.
 * @returns {View}
 */
export function viewOf({ width, height }, ratio, centre, span = spanOf({ width, height })) {
  const tileSize = Math.max(1, Math.round((Math.max(width, height) / span) * CELL_SIZE));
  const scale = tileSize / CELL_SIZE;
  const originX = Math.round(width / 2 - centre.x * scale);
  const originY = Math.round(height / 2 - centre.y * scale);
  const unit = Math.max(ratio, scale * 0.8);
  return { width, height, ratio, tileSize, scale, unit, enlarged: 1, originX, originY };
}

/**
 * Makes a view of a whole arena legible from across a room.
 *
 * @param {View} view
 * @returns {View}
 */
export function fromAfar(view) {
  const unit = Math.max(view.unit, Math.min(view.width, view.height) / SMALL_SCREEN);
  const enlarged = clamp((LEAST_VEHICLE * unit) / view.scale, 1, MOST_ENLARGED);
  return { ...view, unit, enlarged };
}

/**
 * Where an arena point is on the canvas.
 *
 * @param {View} view
 * @param {{x: number, y: number}} point
 * @param {number} unit The pixels in one unit of the answer.
 */
export function placeOf({ originX, originY, scale, project }, point, unit) {
  const { x, y } = project?.(point) ?? {
    x: originX + point.x * scale,
    y: originY + point.y * scale,
  };
  return { x: x / unit, y: y / unit };
}

/**
 * Whether anything within `margin` arena units of a point is on the canvas.
 *
 * @param {View} view
 * @param {{x: number, y: number}} point
 * @param {number} margin
 */
export function inView(view, { x, y }, margin) {
  const reach = margin * view.scale;
  return (
    Math.abs(view.originX + x * view.scale - view.width / 2) < view.width / 2 + reach &&
    Math.abs(view.originY + y * view.scale - view.height / 2) < view.height / 2 + reach
  );
}

/**
 * Whether the box around a segment, grown by `margin` arena units, is partly on the canvas.
 *
 * @param {View} view
 * @param {import("../model/geometry.js").Segment} segment
 * @param {number} margin
 */
export function crossesView({ originX, originY, scale, width, height }, { from, to }, margin) {
  return (
    originX + (Math.max(from.x, to.x) + margin) * scale > 0 &&
    originX + (Math.min(from.x, to.x) - margin) * scale < width &&
    originY + (Math.max(from.y, to.y) + margin) * scale > 0 &&
    originY + (Math.min(from.y, to.y) - margin) * scale < height
  );
}

/**
 * The part of the arena that is on the canvas, and `margin` arena units around it.
 *
 * @param {View} view
 * @param {number} margin
 */
export function boxOf({ width, height, originX, originY, scale }, margin) {
  return {
    left: -originX / scale - margin,
    top: -originY / scale - margin,
    right: (width - originX) / scale + margin,
    bottom: (height - originY) / scale + margin,
  };
}

/**
 * Moves the origin to an arena point, and scales to the view's `unit`.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {{x: number, y: number}} point
 */
export function anchorAt(context, view, point) {
  const { x, y } = placeOf(view, point, 1);
  context.setTransform(view.unit, 0, 0, view.unit, x, y);
}
