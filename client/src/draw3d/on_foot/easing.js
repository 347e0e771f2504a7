// How a colour or a number changes over the course of a moment.

import { mix } from "../../draw/theme.js";
import { clampShare } from "../../model/geometry.js";

/** `mix` remembers its results, so a colour that fades takes only this many steps. */
const STEPS = 24;

/**
 * @param {string} from
 * @param {string} to
 * @param {number} share
 */
export function faded(from, to, share) {
  return mix(from, to, Math.round(clampShare(share) * STEPS) / STEPS);
}

/**
 * Rises from 0 to 1, fast at first.
 *
 * @param {number} share
 */
export function easedOut(share) {
  return 1 - (1 - clampShare(share)) ** 2;
}
