// Finds each name tag a place where it covers no other. It remembers nothing between frames, so a
// replay has the same picture after a seek.

/** @import { Point } from "../model/geometry.js" */
import { clamp, clampShare } from "../model/geometry.js";

/**
 * A tag and the vehicle that it names. `above` and `below` are the vehicle's ends on the y axis.
 *
 * @typedef {{x: number, above: number, below: number, width: number}} Wish
 */

/** @typedef {{width: number, height: number}} Size */

export const TAG_HEIGHT = 17;
const GAP = 4;
const VEHICLE_WIDTH = 20;
/** Boxes in neighbouring rows touch, and rounding must not make that an overlap. */
const SLACK = 0.5;
/** How many rows away from its vehicle a tag may go, before it tries the columns to either side. */
const ROWS = 6;
const COLUMNS = [0, 1, -1];

/**
 * The places for a tag's middle, best first.
 *
 * @param {Wish} wish
 */
function* placesFor({ x, above, below, width }) {
  for (const column of COLUMNS) {
    const middle = x + column * (width + GAP);
    for (let row = 0; row < ROWS; row++) {
      yield { x: middle, y: above - (row + 0.5) * TAG_HEIGHT };
      yield { x: middle, y: below + (row + 0.5) * TAG_HEIGHT };
    }
  }
}

/** @typedef {Point & {width: number, height: number}} Box Its point is its middle. */

/**
 * @param {Box} a
 * @param {Box} b
 */
function overlap(a, b) {
  const across = Math.abs(a.x - b.x) < (a.width + b.width) / 2 + GAP;
  return across && Math.abs(a.y - b.y) < (a.height + b.height) / 2 - SLACK;
}

/**
 * The best place on the screen at which a tag covers none of some boxes.
 *
 * @param {Wish} wish
 * @param {Size} screen
 * @param {Box[]} boxes
 */
function freePlace(wish, screen, boxes) {
  const { width } = wish;
  for (const { x, y } of placesFor(wish)) {
    if (y < TAG_HEIGHT / 2 || y > screen.height - TAG_HEIGHT / 2) continue;
    const inside = clamp(x, width / 2, screen.width - width / 2);
    const box = { x: inside, y, width, height: TAG_HEIGHT };
    if (!boxes.some((other) => overlap(box, other))) return box;
  }
  return null;
}

/**
 * A tag covers no vehicle unless it must, and covers another tag only when there is no room at all.
 *
 * @param {Wish[]} wishes Earlier ones get the better places.
 * @param {Size} screen A vehicle on it has its tag on it too.
 * @param {Omit<Wish, "width">[]} [unnamed] Further vehicles, which have no tags.
 * @returns {Point[]} The middle of each tag.
 */
export function layOutTags(wishes, screen, unnamed = []) {
  const vehicles = [...wishes, ...unnamed].map(({ x, above, below }) => {
    return { x, y: (above + below) / 2, width: VEHICLE_WIDTH, height: below - above };
  });
  /** @type {Box[]} */
  const tags = [];
  for (const wish of wishes) {
    const { x, above, below, width } = wish;
    const onScreen = x >= 0 && x <= screen.width && below >= 0 && above <= screen.height;
    const free = onScreen
      ? (freePlace(wish, screen, [...tags, ...vehicles]) ?? freePlace(wish, screen, tags))
      : null;
    tags.push(free ?? { x, y: above - TAG_HEIGHT / 2, width, height: TAG_HEIGHT });
  }
  return tags;
}

/** Each pass halves what is left of the overlaps in a crowd. */
const SPREADING_PASSES = 4;

/**
 * Moves boxes sideways until they no longer cover each other. The push grows with their vertical
 * overlap, so that two which pass each other glide apart.
 *
 * @param {Box[]} boxes
 * @returns {number[]} The middle of each on the x axis.
 */
export function spreadApart(boxes) {
  const middles = boxes.map(({ x }) => x);
  for (let pass = 0; pass < SPREADING_PASSES; pass++) {
    for (const [i, a] of boxes.entries()) {
      for (const [j, b] of boxes.slice(0, i).entries()) {
        const height = (a.height + b.height) / 2;
        const firmness = clampShare(4 * (1 - Math.abs(a.y - b.y) / height));
        const way = a.x < b.x ? -1 : 1;
        const lacking = (firmness * (a.width + b.width)) / 2 - way * (middles[i] - middles[j]);
        if (firmness === 0 || lacking <= 0) continue;
        middles[i] += (way * lacking) / 2;
        middles[j] -= (way * lacking) / 2;
      }
    }
  }
  return middles;
}
