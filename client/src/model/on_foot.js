// What the powers of a rider on foot say of its body. The own rider's are as they are predicted.

/** @import { Powers } from "../net/protocol.js" */
/** @import { State } from "./state.js" */
/** @import { Rider } from "./rider.js" */

/** Heights and velocities are sent as whole numbers of this many parts of an arena unit. */
const FINE_PER_UNIT = 32;

/** The meter's colour at each of some percentages. Between them it blends. */
const METER_COLORS = [
  { from: 0, rgb: [242, 246, 255] },
  { from: 40, rgb: [255, 224, 102] },
  { from: 90, rgb: [255, 159, 67] },
  { from: 150, rgb: [255, 84, 104] },
];

/**
 * @param {Powers | undefined} powers
 * @param {string} name
 */
function numberIn(powers, name) {
  const value = powers?.[name];
  return typeof value === "number" ? value : 0;
}

/**
 * How far the feet are over the floor, in arena units.
 *
 * @param {Powers} [powers]
 */
export function heightIn(powers) {
  return numberIn(powers, "height") / FINE_PER_UNIT;
}

/**
 * In arena units a tick.
 *
 * @param {Rider} rider
 */
export function velocityOf({ foreseen, powers }) {
  const known = foreseen ?? powers;
  return {
    x: numberIn(known, "velocityX") / FINE_PER_UNIT,
    y: numberIn(known, "velocityY") / FINE_PER_UNIT,
    up: numberIn(known, "velocityUp") / FINE_PER_UNIT,
  };
}

/**
 * The ticks for which a rider has yet to tumble, or 0.
 *
 * @param {State} state
 * @param {Rider} rider
 */
export function stunLeft(state, { foreseen, powers }) {
  return Math.max(0, numberIn(foreseen ?? powers, "stunUntil") - state.drawnTick);
}

/**
 * The percentage over a rider's head. Only the server raises it.
 *
 * @param {State} state
 * @param {Rider} rider
 * @returns {number | null} Null in a game without meters.
 */
export function meterOf({ catalog }, { powers }) {
  const hasMeters = catalog.onFoot && catalog.powers?.some(({ name }) => name === "meter");
  return hasMeters ? numberIn(powers, "meter") : null;
}

/**
 * From white through yellow to red, as `#rrggbb`.
 *
 * @param {number} percent
 */
export function meterColor(percent) {
  const lower = METER_COLORS.findLast(({ from }) => from <= percent) ?? METER_COLORS[0];
  const upper = METER_COLORS.find(({ from }) => from > percent) ?? lower;
  const share = upper === lower ? 0 : (percent - lower.from) / (upper.from - lower.from);
  const channels = lower.rgb.map((value, i) => Math.round(value + share * (upper.rgb[i] - value)));
  return `#${channels.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}
