/** @import { Box, Fruit, Item, Timed } from "./protocol.js" */
import { CELL_SIZE, cellKey } from "./wall_index.js";

/** @param {number} coordinate */
const cellOf = (coordinate) => Math.floor(coordinate / CELL_SIZE);

/** What lies on the floor or flies over it. Fruit comes in thousands, so it is kept by cell. */
export class Items {
  /** Pickups, shots and charges, by id. @type {Map<number, Timed>} */
  timed = new Map();
  /** By `cellKey`, then by id. @type {Map<number, Map<number, Fruit>>} */
  #cells = new Map();
  /** The key of each fruit's cell, by id. @type {Map<number, number>} */
  #homes = new Map();

  /** @param {Item[]} items */
  add(items) {
    for (const item of items) {
      if (item.kind !== "fruit") {
        this.timed.set(item.id, item);
        continue;
      }
      const key = cellKey(cellOf(item.x), cellOf(item.y));
      const cell = this.#cells.get(key) ?? new Map();
      this.#cells.set(key, cell.set(item.id, item));
      this.#homes.set(item.id, key);
    }
  }

  /** @param {number[]} ids */
  remove(ids) {
    for (const id of ids) {
      this.timed.delete(id);
      const key = this.#homes.get(id);
      if (key === undefined) continue;
      this.#homes.delete(id);
      const cell = this.#cells.get(key);
      cell?.delete(id);
      if (cell?.size === 0) this.#cells.delete(key);
    }
  }

  /** @param {Box} box All else is forgotten, and that includes its right and bottom sides. */
  keepWithin({ left, top, right, bottom }) {
    const all = [this.timed, ...this.#cells.values()].flatMap((items) => [...items.values()]);
    const outside = all.filter(({ x, y }) => x < left || x >= right || y < top || y >= bottom);
    this.remove(outside.map(({ id }) => id));
  }

  /** @param {Box} box */
  fruitIn({ left, top, right, bottom }) {
    /** @type {Fruit[]} */
    const found = [];
    for (let row = cellOf(top); row <= cellOf(bottom); row++) {
      for (let column = cellOf(left); column <= cellOf(right); column++) {
        for (const fruit of this.#cells.get(cellKey(column, row))?.values() ?? []) {
          const { x, y } = fruit;
          if (x >= left && x <= right && y >= top && y <= bottom) found.push(fruit);
        }
      }
    }
    return found;
  }
}
