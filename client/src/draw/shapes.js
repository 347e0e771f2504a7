/** @import { Point } from "../model/geometry.js" */

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Point[]} centres
 * @param {number} radius
 * @param {string} color
 */
export function fillDiscs(context, centres, radius, color) {
  context.fillStyle = color;
  for (const { x, y } of centres) {
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
  }
}

/**
 * Light around the origin, with no edge that could be taken for a hit shape.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {string} color `#rrggbb`.
 * @param {number} radius
 */
export function drawGlow(context, color, radius) {
  const glow = context.createRadialGradient(0, 0, radius / 6, 0, 0, radius);
  glow.addColorStop(0, `${color}99`);
  glow.addColorStop(0.4, `${color}30`);
  glow.addColorStop(1, `${color}00`);
  context.fillStyle = glow;
  context.fillRect(-radius, -radius, 2 * radius, 2 * radius);
}
