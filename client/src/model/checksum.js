// The checksum of docs/protocol.md, taken of the state that is drawn.

/** @import { Check } from "../sim/predictor.js" */
/** @import { Point } from "./geometry.js" */
/** @import { State } from "./state.js" */

const HEADINGS = 65536;

const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);

/**
 * @param {number} hash
 * @param {number} word
 */
function mix(hash, word) {
  const product = Math.imul(hash ^ word, 16777619);
  return product ^ (product >>> 15);
}

/**
 * @param {number} hash
 * @param {Point} point
 */
function mixPoint(hash, { x, y }) {
  float[0] = x;
  const withX = mix(hash, floatBits[0]);
  float[0] = y;
  return mix(withX, floatBits[0]);
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} word
 */
function hashOf(from, to, word) {
  return mix(mixPoint(mixPoint(2166136261, from), to), word);
}

/** @param {State} state Right after an update. */
export function checksumOf({ riders, items }) {
  let sum = 0;
  for (const rider of riders.values()) {
    const heading = Math.round((rider.angle / (2 * Math.PI)) * HEADINGS) & (HEADINGS - 1);
    const course = heading + (rider.alive ? HEADINGS : 0);
    sum += mix(hashOf(rider.trail.open, rider, course), rider.score);
    for (const { from, to, number } of rider.trail.finished()) sum += hashOf(from, to, number);
  }
  for (const item of items.all()) sum += hashOf(item, item, item.id);
  return sum >>> 0;
}

/**
 * The latest comparisons with the server. Each is that of the drawn state, unless the sim's copy
 * was wrong on that tick.
 *
 * @param {State} state
 * @param {Check[]} [ofSim]
 */
export function latestChecks({ checks }, ofSim = []) {
  const wrong = ofSim.filter(({ server, client }) => server !== client);
  return checks.map((drawn) => wrong.find(({ tick }) => tick === drawn.tick) ?? drawn);
}
