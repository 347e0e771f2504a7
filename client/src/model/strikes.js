// Which attack a rider on foot is making, and how far it has got.

/** @import { MoveRule } from "./catalog.js" */
/** @import { Action } from "../net/protocol.js" */
/** @import { State } from "./state.js" */
/** @import { Rider } from "./rider.js" */
import { clampShare } from "./geometry.js";
import { powerOf } from "./powers.js";

/** How far a swing reaches to each side of the way that its rider faces, in radians. */
export const SWING_ANGLE = (65 * Math.PI) / 180;

/**
 * @typedef {object} Strike
 * @property {Action} button
 * @property {"windUp" | "active" | "recovery" | "plunge"} phase
 * @property {number} share How much of the phase has passed, from 0 to 1. A plunge has no known
 *   end, and is at 1.
 * @property {number} reach From the middle of the rider to the middle of a rival that it just hits.
 * @property {string} color
 * @property {boolean} slam Whether it winds up in the air or plunges, to hit all round as it lands.
 */

/**
 * @param {State} state
 * @param {Rider} rider
 * @returns {Strike | null}
 */
export function strikeOf(state, rider) {
  if (!rider.alive) return null;
  for (const rule of state.catalog.rules ?? []) {
    if (!rule.move?.strike) continue;
    const attack = /** @type {MoveRule} */ (rule);
    const strike = slamOf(state, rider, attack) ?? swingOf(state, rider, attack);
    if (strike) return strike;
  }
  return null;
}

/**
 * @param {State} state
 * @param {Rider} rider
 * @param {MoveRule} rule
 * @returns {Strike | null}
 */
function slamOf(state, rider, { color, move: { button, strike } }) {
  const plungeFrom = powerOf(rider, "plungeFrom");
  if (!plungeFrom || !strike?.plungeReach) return null;
  const ticksLeft = plungeFrom - state.drawnTick;
  const phase = ticksLeft > 0 ? "windUp" : "plunge";
  const share = clampShare(1 - ticksLeft / strike.windUp);
  return { button, phase, share, reach: strike.plungeReach, color, slam: true };
}

/**
 * @param {State} state
 * @param {Rider} rider
 * @param {MoveRule} rule
 * @returns {Strike | null}
 */
function swingOf(state, rider, { color, move: { button, until, ticks, strike } }) {
  const ticksLeft = (powerOf(rider, until) ?? -Infinity) - state.drawnTick;
  if (!strike || ticksLeft <= 0) return null;

  const { windUp, active, reach } = strike;
  const passed = ticks - ticksLeft;
  /** @type {(phase: Strike["phase"], from: number, to: number) => Strike} */
  const during = (phase, from, to) => {
    const share = clampShare((passed - from) / (to - from));
    return { button, phase, share, reach, color, slam: false };
  };
  if (passed < windUp) return during("windUp", 0, windUp);
  if (passed < windUp + active) return during("active", windUp, windUp + active);
  return during("recovery", windUp + active, ticks);
}
