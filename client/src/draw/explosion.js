/** @import { Crash } from "../model/rider.js" */

import { scatter } from "./scatter.js";
import { mix, WHITE } from "./theme.js";

export const EXPLOSION_MS = 900;
/** In arena units. */
export const EXPLOSION_RADIUS = 150;

const SPARKS = 36;
const SHAKE_MS = 350;
const SHAKE_UNITS = 9;

/**
 * @param {CanvasRenderingContext2D} context In arena units.
 * @param {Crash} crash
 * @param {number} age Milliseconds since the crash, less than `EXPLOSION_MS`.
 * @param {boolean} calm Reduced motion: a fading glow, and nothing that flies.
 */
export function drawExplosion(context, crash, age, calm) {
  const left = 1 - Math.max(age, 0) / EXPLOSION_MS;
  const spread = calm ? 0.3 : 1 - left ** 3;
  const { color } = crash.victim;
  context.save();
  context.translate(crash.x, crash.y);
  context.globalCompositeOperation = "lighter";

  const radius = EXPLOSION_RADIUS * (0.3 + 0.5 * spread);
  const flash = context.createRadialGradient(0, 0, 0, 0, 0, radius);
  flash.addColorStop(0, WHITE);
  flash.addColorStop(0.25, `${color}b0`);
  flash.addColorStop(1, `${color}00`);
  context.globalAlpha = left ** 2;
  context.fillStyle = flash;
  context.fillRect(-radius, -radius, 2 * radius, 2 * radius);

  if (!calm) {
    context.beginPath();
    context.arc(0, 0, 0.75 * EXPLOSION_RADIUS * spread, 0, 2 * Math.PI);
    context.lineWidth = 1 + 6 * left ** 2;
    context.strokeStyle = color;
    context.stroke();
    context.globalAlpha = Math.min(1, 2 * left);
    drawSparks(context, crash, spread, left);
  }
  context.restore();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Crash} crash
 * @param {number} spread How far they have flown, from 0 to 1.
 * @param {number} left How much of their life is left, from 1 to 0.
 */
function drawSparks(context, crash, spread, left) {
  const colors = [crash.victim.color, mix(crash.victim.color, WHITE, 0.75)];
  context.lineCap = "round";
  for (let i = 0; i < SPARKS; i++) {
    const seed = crash.x + crash.y + 3 * i;
    const angle = (2 * Math.PI * (i + scatter(seed))) / SPARKS;
    const tip = EXPLOSION_RADIUS * spread * (0.25 + 0.75 * scatter(seed + 1));
    const tail = tip * (1 - 0.35 * left ** 2);
    context.beginPath();
    context.moveTo(tail * Math.cos(angle), tail * Math.sin(angle));
    context.lineTo(tip * Math.cos(angle), tip * Math.sin(angle));
    context.lineWidth = 1.5 + 2.5 * scatter(seed + 2) * left;
    context.strokeStyle = colors[i % colors.length];
    context.stroke();
  }
}

/**
 * How far a crash throws the camera, in arena units.
 *
 * @param {number} age Milliseconds since the crash.
 */
export function shake(age) {
  const strength = SHAKE_UNITS * Math.max(0, 1 - age / SHAKE_MS) ** 2;
  return { x: strength * Math.sin(age / 11), y: strength * Math.sin(age / 17) };
}
