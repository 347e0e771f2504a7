// The sparks and the speed lines behind a cycle, from above and in 3D. Lengths are in the units of
// `cycles.js`.

import { RADIUS } from "./cycles.js";

export const SPARK_COUNT = 14;
const SPARK_REACH = 46;
const SPARK_MS = 320;
const SPEED_LINE_LENGTH = 70;

/**
 * One spark of a spray. It depends on the time alone, so a replay shows the same one.
 *
 * @param {number} index
 * @param {number} time Milliseconds.
 * @returns {{flown: number, away: number, side: number, spread: number}} `flown` is the share of its
 *   flight, `away` its distance from the rider, `side` 1 or -1, and `spread` from 0 to 1.
 */
export function sparkAt(index, time) {
  const flights = time / SPARK_MS + index / SPARK_COUNT;
  const flown = flights - Math.floor(flights);
  // A fast sine scatters the sparks, and gives each flight a direction of its own.
  const spread = Math.abs(Math.sin(91.7 * index + 37.3 * Math.floor(flights)));
  return { flown, away: RADIUS + flown * (SPARK_REACH - RADIUS), side: index % 2 ? 1 : -1, spread };
}

/** @param {number} left The share of the move that is left. The lines shorten as it runs out. */
export function speedLineLength(left) {
  return SPEED_LINE_LENGTH * (0.25 + 0.75 * left);
}
