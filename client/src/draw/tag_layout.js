// Finds each name tag a place where it covers no other. It remembers nothing between frames, so a
// replay has the same picture after a seek.

/** @import { Point } from "../model/geometry.js" */

/**
 * A tag and the vehicle that it names. `above` and `below` are the vehicle's ends on the y axis.
 *
 * @typedef {{x: number, above: number, below: number, width: number}} Wish
 */

export const TAG_HEIGHT = 17;
const GAP = 4;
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

/**
 * @param {Wish[]} wishes Earlier ones get the better places.
 * @param {{width: number, height: number}} screen A vehicle on it has its tag on it too.
 * @returns {Point[]} The middle of each tag.
 */
export function layOutTags(wishes, screen) {
  /** @type {(Point & {width: number})[]} */
  const taken = [];
  for (const wish of wishes) {
    const { width } = wish;
    const onScreen =
      wish.x >= 0 && wish.x <= screen.width && wish.below >= 0 && wish.above <= screen.height;
    let chosen = { x: wish.x, y: wish.above - TAG_HEIGHT / 2 };
    for (const place of onScreen ? placesFor(wish) : []) {
      const { y } = place;
      const x = Math.min(Math.max(place.x, width / 2), screen.width - width / 2);
      if (y < TAG_HEIGHT / 2 || y > screen.height - TAG_HEIGHT / 2) continue;
      const covers = taken.some(
        (other) =>
          Math.abs(other.x - x) < (other.width + width) / 2 + GAP &&
          Math.abs(other.y - y) < TAG_HEIGHT - 0.5,
      );
      if (covers) continue;
      chosen = { x, y };
      break;
    }
    taken.push({ ...chosen, width });
  }
  return taken;
}
