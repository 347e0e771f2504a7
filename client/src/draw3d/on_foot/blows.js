// Who was hit, and at what height. An effect gives only its place on the floor and the attacker.

/** @import { State } from "../../model/state.js" */
/** @import { Vector } from "../vectors.js" */
/** @import { Rider } from "../../model/rider.js" */
import { distance } from "../../model/geometry.js";
import { meterOf } from "../../model/on_foot.js";
import { unit } from "../vectors.js";
import { feetBefore, motionOf } from "./flight.js";

/** How strongly each effect that is a blow is shown, by the effect's name. */
const FORCES = new Map([
  ["hit", 1],
  ["bigHit", 2],
]);

/**
 * @typedef {object} Blow
 * @property {string} victimId
 * @property {string} [attackerId]
 * @property {number} tick
 * @property {number} time When it starts to show.
 * @property {number} force
 * @property {Vector} feet Where the victim's were.
 * @property {Vector} direction The way that the victim flew.
 */

/** A victim's way bends as it steers and lands, so the first answer is kept. @type {WeakMap<object, Blow | null>} */
const known = new WeakMap();

/**
 * The blow that an effect stands for, if it is one.
 *
 * @param {State} state
 * @param {State["effects"][number]} effect
 */
export function blowOf(state, effect) {
  const force = FORCES.get(effect.kind);
  if (!force) return null;
  if (!known.get(effect)) known.set(effect, trace(state, effect, force));
  return known.get(effect) ?? null;
}

/**
 * Follows each rider's flight back to the effect's tick. The victim is the one who ends up nearest.
 *
 * @param {State} state
 * @param {State["effects"][number]} effect
 * @param {number} force
 * @returns {Blow | null}
 */
function trace(state, effect, force) {
  const ticks = Math.max(0, state.drawnTick - effect.tick);
  let nearest = Infinity;
  /** @type {Blow | null} */
  let blow = null;
  for (const rider of state.riders.values()) {
    if (!rider.alive || !meterOf(state, rider)) continue;
    const feet = feetBefore(rider, ticks);
    const missedBy = distance(feet, effect);
    if (missedBy >= nearest) continue;
    nearest = missedBy;
    blow = {
      victimId: rider.player.id,
      attackerId: effect.playerId,
      tick: effect.tick,
      time: effect.time,
      force,
      feet: { x: effect.x, y: effect.y, height: feet.height },
      direction: unit(motionOf(rider)),
    };
  }
  return blow;
}

/**
 * The latest blow that a rider has taken, for as long as the state keeps its effect.
 *
 * @param {State} state
 * @param {Rider} rider
 */
export function latestBlowOn(state, rider) {
  const blows = state.effects.map((effect) => blowOf(state, effect));
  return blows.findLast((blow) => blow?.victimId === rider.player.id) ?? null;
}
