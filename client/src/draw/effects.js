/** @import { Effect } from "../protocol.js" */
import { LOOKS } from "../powers.js";
import { drawGlow } from "./shapes.js";
import { mix, WHITE } from "./theme.js";

/**
 * @typedef {object} Burst
 * @property {string} color
 * @property {number} ms How long it lasts.
 * @property {number} radius Arena units, for an effect that brings none of its own.
 * @property {boolean} [ring]
 * @property {number} [sparks]
 * @property {number} [weight] The width of a spark.
 */

/** @type {Record<string, Burst | undefined>} */
const BURSTS = {
  jump: { color: LOOKS.jump.color, ms: 400, radius: 30, ring: true },
  dash: { color: LOOKS.dash.color, ms: 300, radius: 30, sparks: 6 },
  shot: { color: LOOKS.gun.color, ms: 160, radius: 24, sparks: 5 },
  throw: { color: LOOKS.bomb.color, ms: 250, radius: 22, ring: true },
  pickup: { color: WHITE, ms: 400, radius: 40, ring: true },
  eat: { color: LOOKS.fruit.color, ms: 300, radius: 20, sparks: 6 },
  hole: { color: LOOKS.gun.color, ms: 450, radius: 30, ring: true, sparks: 10 },
  smash: { color: LOOKS.hammer.color, ms: 500, radius: 30, ring: true, sparks: 7, weight: 7 },
  slide: { color: LOOKS.anchor.color, ms: 600, radius: 44, sparks: 16 },
  blast: { color: LOOKS.bomb.color, ms: 800, radius: 100, ring: true, sparks: 28, weight: 5 },
};

/**
 * Draws a moment, which reaches exactly as far as what it cleared.
 *
 * @param {CanvasRenderingContext2D} context In arena units.
 * @param {Effect} effect
 * @param {number} age Milliseconds.
 * @param {boolean} calm Reduced motion: a fading glow, and nothing that flies.
 */
export function drawEffect(context, effect, age, calm) {
  const burst = BURSTS[effect.kind];
  if (!burst || age >= burst.ms) return;
  const { color, ring, sparks = 0, weight = 2.5 } = burst;
  const radius = effect.radius ?? burst.radius;
  const left = 1 - Math.max(age, 0) / burst.ms;
  const reach = calm ? radius : radius * (1 - 0.6 * left ** 4);

  context.save();
  context.translate(effect.x, effect.y);
  context.globalCompositeOperation = "lighter";
  context.globalAlpha = left;
  drawGlow(context, color, 1.5 * radius);
  if (ring) {
    context.beginPath();
    // What was cleared went all at once, so its ring does not grow.
    context.arc(0, 0, effect.radius ?? reach, 0, 2 * Math.PI);
    context.lineWidth = 1 + weight * left;
    context.strokeStyle = color;
    context.stroke();
  }
  if (!calm) {
    context.beginPath();
    for (let i = 0; i < sparks; i++) {
      const angle = effect.tick + (2 * Math.PI * i) / sparks;
      const tip = reach * (i % 2 ? 0.7 : 0.95);
      const end = tip * (1 - 0.5 * left);
      context.moveTo(end * Math.cos(angle), end * Math.sin(angle));
      context.lineTo(tip * Math.cos(angle), tip * Math.sin(angle));
    }
    context.lineWidth = weight;
    context.strokeStyle = mix(color, WHITE, 0.4);
    context.stroke();
  }
  context.restore();
}
