// How the moves and pickups are presented, and how far their timers have run.

/** @import { Dropped, Move, Pickup, Settings, Timed } from "./protocol.js" */
/** @import { Rider, State } from "./state.js" */
import { clampShare } from "./geometry.js";

/** The side of the square in which an icon is stroked. */
export const ICON_SIZE = 24;

/** @typedef {{label: string, color: string, icon: string}} Look `icon` is SVG path data. */

/** @type {Record<Move | Pickup | "fruit", Look>} */
export const LOOKS = {
  jump: {
    label: "Jump",
    color: "#b9a4ff",
    icon: "M3 19C4 2 17 2 20 18M15.5 15l4.5 4 2.5-5.5M11.5 14v6",
  },
  dash: { label: "Dash", color: "#8fd0ff", icon: "m5 5 7 7-7 7M13 5l7 7-7 7" },
  hammer: { label: "Hammer", color: "#ff9330", icon: "m12.5 2.5 9 9-4 4-9-9zM13 11 3.5 20.5" },
  anchor: {
    label: "Anchor",
    color: "#1fd6b5",
    icon: "M12 7.5a2.5 2.5 0 1 0-.01 0zV21.5M8 11h8M3.5 14q1 7 8.5 7.5 7.5-.5 8.5-7.5",
  },
  gun: {
    label: "Gun",
    color: "#ffe53d",
    icon: "M3.5 6.5h18v5H11l-2 8H4l2-8H3.5zM14.5 11.5q0 4-4.5 3.5",
  },
  bomb: {
    label: "Bomb",
    color: "#ff4545",
    icon: "M4 15a7 7 0 1 0 14 0 7 7 0 1 0-14 0M9.5 7.5v-1h3v1M11 6q0-4.5 4-3t5.5 0M7.8 15q0-2.6 2.4-3.2",
  },
  fruit: {
    label: "Fruit",
    color: "#6dff9c",
    icon: "M4.5 14a7.5 7.5 0 1 0 15 0 7.5 7.5 0 1 0-15 0M12 9q0-6 5-6.5",
  },
};

/** @type {Move[]} */
export const MOVES = ["jump", "dash"];
/** @type {Pickup[]} */
export const PICKUPS = ["hammer", "anchor", "gun", "bomb"];

/** A pickup with less time than this left is shown as ending. */
const ENDING_MS = 2000;

/**
 * @typedef {object} Timer
 * @property {number} share How much of it is left, from 1 to 0.
 * @property {number} left Milliseconds.
 * @property {boolean} ending
 */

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
 * A move's two timers: while it lasts, and until it can be made again.
 *
 * @param {State} state
 * @param {Rider} rider
 * @param {Move} move
 */
export function moveTimers(state, rider, move) {
  const powers = rider.foreseen ?? rider.powers;
  return {
    active: timerOf(state, powers[`${move}Until`], state.settings?.[`${move}Ticks`]),
    cooldown: timerOf(state, powers[`${move}Ready`], state.settings?.[`${move}Cooldown`]),
  };
}

/**
 * The pickup that a rider shows: the one it holds, or else the anchor on which it slides.
 *
 * @param {State} state
 * @param {Rider} rider
 * @returns {{kind: Pickup, timer: Timer} | null}
 */
export function heldBy(state, { powers: { holds, holdsUntil, slideUntil } }) {
  const { holdTicks, slideTicks } = state.settings ?? {};
  if (holds && holds in LOOKS) return { kind: holds, timer: timerOf(state, holdsUntil, holdTicks) };
  return slideUntil ? { kind: "anchor", timer: timerOf(state, slideUntil, slideTicks) } : null;
}

/**
 * @param {Timed} item
 * @returns {item is Dropped} Whether it is a pickup on the floor.
 */
export function isDropped(item) {
  return PICKUPS.some((kind) => kind === item.kind);
}

/**
 * Whether a pickup waits for the fire button. The others work by themselves.
 *
 * @param {Pickup} kind
 */
export function isWeapon(kind) {
  return kind === "gun" || kind === "bomb";
}

/**
 * Whether an arena has any use for an action.
 *
 * @param {Settings | null} settings
 * @param {Move | "fire"} action
 */
export function offers(settings, action) {
  if (action !== "fire") return Boolean(settings?.[`${action}Ticks`]);
  return PICKUPS.some((kind) => isWeapon(kind) && settings?.[kind]);
}
