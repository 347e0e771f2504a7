/** @import { Point } from "../model/geometry.js" */

/** Two flashes a second: more than three can set off a seizure. */
export const FLASH_MS = 500;

/**
 * How opaque a flashing thing is. It never goes out, and is steady under reduced motion.
 *
 * @param {number} time Milliseconds.
 * @param {boolean} calm
 */
export function flashAlpha(time, calm) {
  return calm ? 0.75 : 0.65 + 0.35 * Math.sin((2 * Math.PI * time) / FLASH_MS);
}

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
  context.fillStyle = glowOf(context, color, radius);
  context.fillRect(-radius, -radius, 2 * radius, 2 * radius);
}

/** A radius that changes from frame to frame would fill the cache, which then starts afresh. */
const GLOWS_KEPT = 128;

/** Gradients are kept by colour and radius, and work on any canvas. @type {Map<string, CanvasGradient>} */
const glows = new Map();

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} color
 * @param {number} radius
 */
function glowOf(context, color, radius) {
  const key = `${color} ${radius}`;
  let glow = glows.get(key);
  if (!glow) {
    glow = context.createRadialGradient(0, 0, radius / 6, 0, 0, radius);
    glow.addColorStop(0, `${color}99`);
    glow.addColorStop(0.4, `${color}30`);
    glow.addColorStop(1, `${color}00`);
    if (glows.size >= GLOWS_KEPT) glows.clear();
    glows.set(key, glow);
  }
  return glow;
}
