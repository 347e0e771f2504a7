// Colours and numbers for a picture that is the same on every run.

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
 * A number from 0 to 1 that looks random, and depends only on the arguments.
 *
 * @param {number} seed
 * @param {number} index
 */
export function scatter(seed, index) {
  const wave = Math.sin(seed * 12.9898 + index * 78.233) * 43758.5453;
  return wave - Math.floor(wave);
}

/**
 * From 0 to 1, fast at first.
 *
 * @param {number} share
 */
export function easedOut(share) {
  return 1 - (1 - clampShare(share)) ** 2;
}
