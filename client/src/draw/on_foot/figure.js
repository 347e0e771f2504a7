// The drawing of a rider on foot: from above in the arena, and from the front on a podium.

/** @import { Point } from "../../model/geometry.js" */
import { contextOf } from "../canvas.js";
import { markShape } from "../marks.js";
import { drawGlow } from "../shapes.js";
import { FLOOR, mix, WHITE } from "../theme.js";

/** The body's radius in the units of the design, which faces to the right. */
export const RADIUS = 18;
export const RESTING_FIST = { x: 6, y: 15 };

const SHOULDER = 12;

/**
 * @typedef {object} Stance
 * @property {number} twist Of the shoulders, in radians.
 * @property {number} stride From -1, with the left foot ahead, to 1.
 * @property {Point} left Each fist.
 * @property {Point} right
 * @property {string} [charge] The colour in which the right fist glows.
 */

/**
 * @param {CanvasRenderingContext2D} context In the units of the design.
 * @param {string} color
 * @param {number | null} pattern Its mark is worn on the helmet.
 * @param {Stance} stance
 */
export function drawFigure(context, color, pattern, { twist, stride, left, right, charge }) {
  const pale = mix(color, WHITE, 0.6);
  context.save();
  context.lineCap = "round";
  fillOval(context, { x: -11 * stride, y: -6 }, 6.5, 4, pale);
  fillOval(context, { x: 11 * stride, y: 6 }, 6.5, 4, pale);

  context.rotate(twist);
  context.beginPath();
  context.moveTo(0, -SHOULDER);
  context.lineTo(left.x, left.y);
  context.moveTo(0, SHOULDER);
  context.lineTo(right.x, right.y);
  context.lineWidth = 6;
  context.strokeStyle = color;
  context.stroke();
  fillOval(context, { x: -2, y: 0 }, 10, 16.5, color);
  fillOval(context, left, 4.5, 4.5, pale);
  const fist = charge ? 6.5 : 4.5;
  fillOval(context, right, fist, fist, charge ?? pale);
  if (charge) {
    context.translate(right.x, right.y);
    drawGlow(context, charge, 20);
    context.translate(-right.x, -right.y);
  }
  context.rotate(-twist);

  fillOval(context, { x: 1, y: 0 }, 9.5, 9, mix(color, WHITE, 0.4));
  context.beginPath();
  context.arc(1, 0, 6.4, -0.95, 0.95);
  context.lineWidth = 3.6;
  context.strokeStyle = FLOOR;
  context.stroke();
  if (pattern !== null) {
    context.translate(-2, 0);
    context.scale(0.45, 0.45);
    context.fillStyle = FLOOR;
    context.fill(markShape(pattern));
  }
  context.restore();
}

/**
 * An outlined oval.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {Point} middle
 * @param {number} along
 * @param {number} across
 * @param {string} color
 */
function fillOval(context, { x, y }, along, across, color) {
  context.beginPath();
  context.ellipse(x, y, along, across, 0, 0, 2 * Math.PI);
  context.lineWidth = 2.5;
  context.strokeStyle = FLOOR;
  context.stroke();
  context.fillStyle = color;
  context.fill();
}

/** The front view, with its arms up, is designed in a square of this side. */
const PORTRAIT = 48;

/**
 * Fills a small canvas with a figure that cheers.
 *
 * @param {HTMLCanvasElement} canvas Its owner sets its size.
 * @param {string} color `#rrggbb`.
 */
export function paintFigure(canvas, color) {
  const context = contextOf(canvas);
  const scale = canvas.height / PORTRAIT;
  const pale = mix(color, WHITE, 0.8);
  context.clearRect(0, 0, canvas.width, canvas.height);
  context.save();
  context.setTransform(scale, 0, 0, scale, canvas.width / 2, 0);
  context.lineCap = "round";
  context.lineJoin = "round";

  context.lineWidth = 5;
  context.strokeStyle = color;
  context.stroke(new Path2D("M-6 21L-14 17L-17 8M6 21L14 17L17 8M-3 33L-6 45M3 33L6 45"));
  fillOval(context, { x: 0, y: 26 }, 7.5, 9.5, color);
  fillOval(context, { x: 0, y: 25 }, 2, 2, pale);
  fillOval(context, { x: -17, y: 6 }, 3.5, 3.5, pale);
  fillOval(context, { x: 17, y: 6 }, 3.5, 3.5, pale);
  fillOval(context, { x: 0, y: 10 }, 7, 7, pale);
  context.lineWidth = 3.4;
  context.stroke(new Path2D("M-3.5 10h7"));
  context.restore();
}
