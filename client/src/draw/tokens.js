// A pickup or a status as a disc with its icon and a draining rim: on the floor, on a rider and on the minimap.

/** @import { Look } from "../model/catalog.js" */
/** @import { Timer } from "../model/powers.js" */
import { ICON_SIZE } from "../model/catalog.js";
import { FLOOR, mix, WHITE } from "./theme.js";

/** Two pulses a second, well under the three that can bring on a seizure. */
const PULSE_MS = 500;

/** @type {WeakMap<Look, Path2D>} */
const icons = new WeakMap();

/**
 * Strokes an icon around the origin.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {Look} look
 * @param {number} size
 * @param {string} [color]
 */
export function strokeIcon(context, look, size, color = look.color) {
  if (!look.icon) return;
  const icon = icons.get(look) ?? new Path2D(look.icon);
  icons.set(look, icon);
  context.save();
  context.scale(size / ICON_SIZE, size / ICON_SIZE);
  context.translate(-ICON_SIZE / 2, -ICON_SIZE / 2);
  context.lineCap = "round";
  context.lineJoin = "round";
  context.lineWidth = 2.6;
  context.strokeStyle = color;
  context.stroke(icon);
  context.restore();
}

/**
 * Draws a token around the origin. One that is ending has a white rim, and pulses brighter: dimming
 * it would hide it just when it matters.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {Look} look
 * @param {number} radius To the outside of the rim.
 * @param {Timer} timer
 * @param {boolean} calm Reduced motion: it is bright, and steady.
 */
export function drawToken(context, look, radius, { share, left, ending }, calm) {
  const rim = radius / 6;
  const pulse = pulseOf(left, calm);
  context.save();
  context.beginPath();
  context.arc(0, 0, radius - rim / 2, 0, 2 * Math.PI);
  context.fillStyle = mix(FLOOR, look.color, 0.14 + (ending ? 0.6 * pulse : 0));
  context.fill();
  context.lineWidth = rim;
  context.strokeStyle = mix(FLOOR, look.color, 0.38);
  context.stroke();

  context.beginPath();
  context.arc(0, 0, radius - rim / 2, -Math.PI / 2, 2 * Math.PI * share - Math.PI / 2);
  context.strokeStyle = ending ? WHITE : look.color;
  context.stroke();
  strokeIcon(context, look, 1.2 * radius, ending ? WHITE : look.color);
  context.restore();
}

/**
 * How much brighter a token that is ending is, from 0.2 to 1.
 *
 * @param {number} left Milliseconds.
 * @param {boolean} calm
 */
export function pulseOf(left, calm) {
  return calm ? 0.6 : 0.6 + 0.4 * Math.cos((2 * Math.PI * left) / PULSE_MS);
}
