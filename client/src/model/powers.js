// What the rules are doing to a rider, and how far their timers have run.

/** @import { Look, Move, Rule, Status } from "./catalog.js" */
/** @import { State } from "./state.js" */
/** @import { Rider } from "./rider.js" */
/** @import { Action } from "../net/protocol.js" */
import { moveOn, named } from "./catalog.js";
import { clampShare } from "./geometry.js";

/** A pickup or a status with less time than this left is shown as ending. */
const ENDING_MS = 2000;

/**
 * @typedef {object} Timer
 * @property {number} share How much of it is left, from 1 to 0.
 * @property {number} left Milliseconds.
 * @property {boolean} ending
 */

/** The timer of something that has no end in sight. @type {Timer} */
export const UNTIMED = { share: 1, left: 0, ending: false };

/** @typedef {{rule: Rule, look: Look, timer: Timer}} Badge A held pickup, or a status. */

/**
 * @param {State} state
 * @param {number} [until] The tick on which it runs out.
 * @param {number} [ticks] How long it runs in all.
 * @returns {Timer}
 */
export function timerOf(state, until, ticks = 0) {
  const left = until === undefined ? 0 : Math.max(0, state.timeOf(until) - state.time);
  return { share: clampShare(left / state.timeOf(ticks)), left, ending: left < ENDING_MS };
}

/**
 * One of a rider's powers that is a number. The own rider's are as they are predicted.
 *
 * @param {Rider} rider
 * @param {string} name
 */
export function powerOf({ foreseen, powers }, name) {
  const value = (foreseen ?? powers)[name];
  return typeof value === "number" ? value : undefined;
}

/**
 * Whether a new rider stands at its spawn until its player steers.
 *
 * @param {Rider} rider
 */
export function waitsToStart(rider) {
  return powerOf(rider, "waitUntil") !== undefined;
}

/**
 * A move's two timers: while it lasts, and until it can be made again.
 *
 * @param {State} state
 * @param {Rider} rider
 * @param {Move} move
 */
export function moveTimers(state, rider, { until, ready, ticks, cooldown }) {
  return {
    active: timerOf(state, powerOf(rider, until), ticks),
    cooldown: timerOf(state, powerOf(rider, ready), cooldown),
  };
}

/**
 * The pickup that a rider holds.
 *
 * @param {State} state
 * @param {Rider} rider
 * @returns {Badge | null}
 */
export function heldBy(state, rider) {
  const rule = rider.powers.holds && named(state.catalog.rules, rider.powers.holds);
  if (!rule) return null;
  const timer = timerOf(state, powerOf(rider, "holdsUntil"), rule.pickup?.ticks);
  return { rule, look: rule, timer };
}

/** One look for each status, so that it can be compared by identity. @type {WeakMap<Status, Look>} */
const statusLooks = new WeakMap();

/**
 * The statuses that a rider is under.
 *
 * @param {State} state
 * @param {Rider} rider
 * @returns {Badge[]}
 */
export function statusesOf(state, rider) {
  const badges = [];
  for (const rule of state.catalog.rules ?? []) {
    const { status } = rule;
    if (!status || !Object.hasOwn(rider.foreseen ?? rider.powers, status.power)) continue;
    const isTimed = named(state.catalog.powers, status.power)?.type === "deadline";
    const timer = isTimed ? timerOf(state, powerOf(rider, status.power), status.ticks) : UNTIMED;
    if (isTimed && timer.left === 0) continue;

    const look = statusLooks.get(status) ?? { ...rule, label: status.label };
    statusLooks.set(status, look);
    badges.push({ rule, look, timer });
  }
  return badges;
}

/**
 * What a rider wears as tokens.
 *
 * @param {State} state
 * @param {Rider} rider
 */
export function badgesOf(state, rider) {
  const held = heldBy(state, rider);
  const worn = statusesOf(state, rider).filter(({ rule }) => !rule.status?.sparks);
  return held ? [held, ...worn] : worn;
}

/**
 * The move that a rider is making on a button, with the share of it that is left.
 *
 * @param {State} state
 * @param {Rider} rider
 * @param {Action} button
 */
export function moveUnderWay(state, rider, button) {
  const rule = moveOn(state.catalog, button);
  const left = rule ? moveTimers(state, rider, rule.move).active.share : 0;
  return rule && left > 0 ? { color: rule.color, left } : null;
}

/**
 * What colours the light about a rider on a cycle: its move on the fire button, or its first token.
 *
 * @param {State} state
 * @param {Rider} rider
 * @returns {{color: string} | undefined}
 */
export function auraOf(state, rider) {
  return moveUnderWay(state, rider, "fire") ?? badgesOf(state, rider)[0]?.look;
}
