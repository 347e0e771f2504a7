/** @import { Box, Item } from "../net/protocol.js" */
import { CELL_SIZE, cellKey } from "./wall_index.js";

/** @param {number} coordinate */
const cellOf = (coordinate) => Math.floor(coordinate / CELL_SIZE);

/** @param {Item} item */
const cellKeyOf = ({ x, y }) => cellKey(cellOf(x), cellOf(y));

/**
 * Whether an item has a second point, which it flies from or, as a segment, starts at.
 *
 * @param {Item} item
 */
export function hasOrigin({ fromX, fromY }) {
  return fromX !== undefined || fromY !== undefined;
}

/**
 * What lies on the floor or flies over it. A plain item is only a kind and a place. Those come in
 * thousands, so they are kept by cell.
 */
export class Items {
  /** The items with a time, an origin or a size of their own, by id. @type {Map<number, Item>} */
  detailed = new Map();
  /** The plain items, by id. @type {Map<number, Item>} */
  #plain = new Map();
  /** The plain items, by kind and then by `cellKey`. @type {Map<string, Map<number, Set<Item>>>} */
  #cells = new Map();

  all() {
    return [...this.detailed.values(), ...this.#plain.values()];
  }

  /** @param {Item[]} items */
  add(items) {
    if (items.length === 0) return;
    this.remove(items.map(({ id }) => id));
    for (const item of items) {
      if (item.untilTick !== undefined || item.size !== undefined || hasOrigin(item)) {
        this.detailed.set(item.id, item);
        continue;
      }
      const cells = this.#cells.get(item.kind) ?? new Map();
      const cell = cells.get(cellKeyOf(item)) ?? new Set();
      cell.add(item);
      cells.set(cellKeyOf(item), cell);
      this.#cells.set(item.kind, cells);
      this.#plain.set(item.id, item);
    }
  }

  /** @param {number[]} ids */
  remove(ids) {
    for (const id of ids) {
      this.detailed.delete(id);
      const item = this.#plain.get(id);
      if (!item) continue;
      this.#plain.delete(id);
      const cells = this.#cells.get(item.kind);
      const cell = cells?.get(cellKeyOf(item));
      cell?.delete(item);
      if (cell?.size === 0) cells?.delete(cellKeyOf(item));
    }
  }

  /** @param {Box} box All else is forgotten, and that includes its right and bottom sides. */
  keepWithin({ left, top, right, bottom }) {
    const outside = this.all().filter(
      ({ x, y }) => x < left || x >= right || y < top || y >= bottom,
    );
    this.remove(outside.map(({ id }) => id));
  }

  /**
   * The plain items of a kind in a box. The work is bounded both by the box and by their number.
   *
   * @param {string} kind
   * @param {Box} box
   */
  plainIn(kind, box) {
    const cells = this.#cells.get(kind);
    if (!cells) return [];
    const { left, top, right, bottom } = box;
    return cellsNear(cells, box)
      .flatMap((cell) => [...cell])
      .filter(({ x, y }) => x >= left && x <= right && y >= top && y <= bottom);
  }
}

/**
 * At least those cells that touch a box.
 *
 * @param {Map<number, Set<Item>>} cells
 * @param {Box} box
 */
function cellsNear(cells, box) {
  const [left, top, right, bottom] = [box.left, box.top, box.right, box.bottom].map(cellOf);
  if (cells.size <= (right - left + 1) * (bottom - top + 1)) return [...cells.values()];
  const near = [];
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      const cell = cells.get(cellKey(column, row));
      if (cell) near.push(cell);
    }
  }
  return near;
}
