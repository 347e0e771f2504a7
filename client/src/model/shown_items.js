// Where each item is at the drawn time, and how large. The arena and the minimap both draw these.

/** @import { ItemKind } from "./catalog.js" */
/** @import { Point } from "./geometry.js" */
/** @import { Timer } from "./powers.js" */
/** @import { Box, Item } from "../net/protocol.js" */
/** @import { State } from "./state.js" */
import { between } from "./geometry.js";
import { hasOrigin } from "./items.js";
import { timerOf, UNTIMED } from "./powers.js";

/** An item of a greater radius, in arena units, is a part of the floor and not a thing on it. */
const LARGEST_THING = 32;

/** How far an item's glow reaches, in radii. */
export const GLOW = 2.4;
/** How far finer art may stray from an item's path, in arena units. */
const ART_MARGIN = 60;

/**
 * An item as one frame shows it.
 *
 * @typedef {object} ShownItem
 * @property {ItemKind} kind
 * @property {Point} at Where it is now.
 * @property {Point} from Where its flight or its segment starts.
 * @property {Point} to Where that ends.
 * @property {number} radius
 * @property {Timer} timer
 * @property {boolean} isArea Whether it is ever large enough to ride about in.
 * @property {boolean} isAloft Whether it flies over the riders.
 */

/**
 * @param {State} state
 * @param {ItemKind} kind
 * @param {Item} item
 * @returns {ShownItem}
 */
function showItem(state, kind, item) {
  const { tick = 0, untilTick, fromSize = 0, size } = item;
  const timer = untilTick === undefined ? UNTIMED : timerOf(state, untilTick, untilTick - tick);
  const progress = untilTick === undefined ? 1 : 1 - timer.share;
  const from = hasOrigin(item) ? { x: item.fromX ?? 0, y: item.fromY ?? 0 } : item;
  const flies = from !== item && kind.shape !== "segment";

  const usual = usualRadius(state, kind);
  const radius = size === undefined ? usual : Math.max(0, fromSize + (size - fromSize) * progress);
  const isArea = Math.max(size ?? usual, fromSize) > LARGEST_THING;
  const at = flies ? between(from, item, progress) : item;
  return { kind, at, from, to: item, radius, timer, isArea, isAloft: flies && !isArea };
}

/**
 * @param {State} state
 * @param {ItemKind} kind
 */
function usualRadius({ settings }, { size }) {
  return size ?? settings?.playerSize ?? 0;
}

/**
 * How far from its path anything of an item is drawn.
 *
 * @param {ItemKind} kind
 * @param {number} radius
 */
function marginOf({ shape, label, reach = 0 }, radius) {
  return Math.max(reach, radius * Math.max(GLOW, shape === "label" ? label.length : 0));
}

/**
 * The items of some kinds that may show in a box, with the areas first, since they lie lowest.
 *
 * @param {State} state
 * @param {ItemKind[]} kinds
 * @param {Box} box
 */
export function shownItemsIn(state, kinds, box) {
  /** @type {ShownItem[]} */
  const found = [];
  for (const kind of kinds) {
    if (kind.tiles) continue; // That is the floor, which model/floor.js describes.
    const near = widened(box, marginOf(kind, usualRadius(state, kind)));
    for (const item of state.items.plainIn(kind.name, near)) {
      found.push(showItem(state, kind, item));
    }
  }
  for (const item of state.items.detailed.values()) {
    const kind = kinds.find(({ name }) => name === item.kind);
    if (!kind || kind.tiles) continue;
    const shown = showItem(state, kind, item);
    const near = widened(box, marginOf(kind, shown.radius) + ART_MARGIN);
    if (mayCross(shown, near)) found.push(shown);
  }
  return found.sort((a, b) => Number(b.isArea) - Number(a.isArea));
}

/**
 * @param {Box} box
 * @param {number} by
 */
function widened({ left, top, right, bottom }, by) {
  return { left: left - by, top: top - by, right: right + by, bottom: bottom + by };
}

/**
 * @param {ShownItem} shown
 * @param {Box} box
 */
function mayCross({ from, to }, { left, top, right, bottom }) {
  const acrossX = Math.max(from.x, to.x) >= left && Math.min(from.x, to.x) <= right;
  const acrossY = Math.max(from.y, to.y) >= top && Math.min(from.y, to.y) <= bottom;
  return acrossX && acrossY;
}
