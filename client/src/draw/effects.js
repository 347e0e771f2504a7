/** @import { EffectKind } from "../model/catalog.js" */
/** @import { Effect } from "../net/protocol.js" */
/** @import { State } from "../model/state.js" */

import { named } from "../model/catalog.js";
import { drawGlow } from "./shapes.js";
import { mix, WHITE } from "./theme.js";

// Arena units. A wider glow would wash the whole picture out, and a longer spark look like a wall.
const MOST_GLOW = 170;
const MOST_SPARK = 52;

/** An effect of a greater radius, which has cleared nothing, is a wave that runs out from its place. */
const LEAST_WAVE = 150;
export const WAVE_WIDTH = 70;

/**
 * How far an effect has spread, in the picture from above and in the chase view.
 *
 * @param {EffectKind} kind
 * @param {Effect} effect
 * @param {number} age Milliseconds.
 * @param {boolean} calm Reduced motion: the effect has its full size from the start.
 * @returns {{radius: number, reach: number, left: number, isWave: boolean} | null} `reach` grows to
 *   `radius` as `left` goes from 1 to 0. Null if there is nothing to draw.
 */
export function spreadOf(kind, effect, age, calm) {
  const radius = effect.radius ?? kind.radius;
  // An effect may be only a sound or some words.
  if (age >= kind.ms || !radius) return null;
  const left = 1 - Math.max(age, 0) / kind.ms;
  const isWave = effect.radius === undefined && radius > LEAST_WAVE;
  const grown = isWave ? 1 - left ** 2 : 1 - 0.6 * left ** 4;
  return { radius, reach: calm ? radius : radius * grown, left, isWave };
}

/**
 * The words that rise from an effect, for as long as this page is to show them.
 *
 * @param {State} state
 * @param {State["effects"][number]} effect
 */
export function floatingTextOf(state, effect) {
  const kind = named(state.catalog.effects, effect.kind);
  const age = state.time - effect.time;
  if (!kind?.text || age >= kind.ms) return null;
  if (kind.private && !state.isMine(effect.playerId)) return null;
  const { color } = state.roster.get(effect.playerId) ?? kind;
  return { text: kind.text, color, progress: age / kind.ms };
}

/**
 * Draws an effect, which reaches exactly as far as what it cleared.
 *
 * @param {CanvasRenderingContext2D} context In arena units.
 * @param {EffectKind} kind
 * @param {Effect} effect
 * @param {number} age Milliseconds.
 * @param {boolean} calm Reduced motion: a fading glow, and nothing that flies.
 */
export function drawEffect(context, kind, effect, age, calm) {
  const spread = spreadOf(kind, effect, age, calm);
  if (!spread) return;
  const { radius, reach, left, isWave } = spread;
  const { color, ring, sparks = 0, weight = 2.5 } = kind;

  context.save();
  context.translate(effect.x, effect.y);
  context.globalCompositeOperation = "lighter";
  context.globalAlpha = left;
  drawGlow(context, color, Math.min(1.5 * radius, MOST_GLOW));
  if (isWave && !calm) drawWake(context, color, reach);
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
      const end = tip - left * Math.min(tip / 2, MOST_SPARK);
      context.moveTo(end * Math.cos(angle), end * Math.sin(angle));
      context.lineTo(tip * Math.cos(angle), tip * Math.sin(angle));
    }
    context.lineWidth = weight;
    context.strokeStyle = mix(color, WHITE, 0.4);
    context.stroke();
  }
  context.restore();
}

/**
 * The light behind a wave's front, around the origin.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {string} color
 * @param {number} front
 */
function drawWake(context, color, front) {
  const width = Math.min(WAVE_WIDTH, front);
  const wake = context.createRadialGradient(0, 0, front - width, 0, 0, front);
  wake.addColorStop(0, `${color}00`);
  wake.addColorStop(1, `${color}70`);
  context.beginPath();
  context.arc(0, 0, front - width / 2, 0, 2 * Math.PI);
  context.lineWidth = width;
  context.strokeStyle = wake;
  context.stroke();
}
