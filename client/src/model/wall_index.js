/** @import { Wall } from "./trail.js" */
import { clampShare } from "./geometry.js";

/** The side of a cell in arena units. A trail tile shows exactly one cell. */
export const CELL_SIZE = 256;

/** How far from its centre line a wall may be painted, glow included, in wall widths. */
export const WALL_REACH = 2.5;

/**
 * A cell's `walls` array only ever grows. Removing a wall replaces the array, so whoever painted
 * it can tell from its identity and length alone what has changed.
 *
 * @typedef {{column: number, row: number, walls: Wall[]}} Cell
 */

/**
 * @param {number} column
 * @param {number} row
 */
export function cellKey(column, row) {
  return row * 65536 + column;
}

/** The finished walls, listed under every cell in which they can be seen. */
export class WallIndex {
  /** The cells that have walls, by `cellKey`. @type {Map<number, Cell>} */
  cells = new Map();
  count = 0;
  #reach;

  /** @param {number} wallSize */
  constructor(wallSize) {
    this.#reach = wallSize * WALL_REACH;
  }

  /** @param {Wall} wall */
  add(wall) {
    for (const cell of this.#cellsOf(wall)) cell.walls.push(wall);
    this.count++;
  }

  /** @param {Wall[]} walls As they were when added. Only the cells that list them change. */
  remove(walls) {
    const gone = new Set(walls);
    for (const cell of new Set(walls.flatMap((wall) => this.#cellsOf(wall)))) {
      cell.walls = cell.walls.filter((wall) => !gone.has(wall));
      if (cell.walls.length === 0) this.cells.delete(cellKey(cell.column, cell.row));
    }
    this.count -= gone.size;
  }

  /**
   * Clips the wall to each row in turn, so that a diagonal is not listed all over its bounding box.
   *
   * @param {Wall} wall
   */
  #cellsOf({ from, to }) {
    const x1 = from.x;
    const y1 = from.y;
    const x2 = to.x;
    const y2 = to.y;
    /** @param {number} y */
    const xAt = (y) => x1 + (x2 - x1) * clampShare((y - y1) / (y2 - y1));

    const cells = [];
    const [firstRow, lastRow] = this.#span(y1, y2);
    for (let row = firstRow; row <= lastRow; row++) {
      const top = row * CELL_SIZE - this.#reach;
      const bottom = (row + 1) * CELL_SIZE + this.#reach;
      const [first, last] = y1 === y2 ? this.#span(x1, x2) : this.#span(xAt(top), xAt(bottom));
      for (let column = first; column <= last; column++) cells.push(this.#cell(column, row));
    }
    return cells;
  }

  /**
   * The first and last cell within reach of an interval on one axis.
   *
   * @param {number} a
   * @param {number} b
   */
  #span(a, b) {
    return [
      Math.floor((Math.min(a, b) - this.#reach) / CELL_SIZE),
      Math.floor((Math.max(a, b) + this.#reach) / CELL_SIZE),
    ];
  }

  /**
   * @param {number} column
   * @param {number} row
   */
  #cell(column, row) {
    const key = cellKey(column, row);
    const cell = this.cells.get(key) ?? { column, row, walls: [] };
    this.cells.set(key, cell);
    return cell;
  }
}

/** Remembers how much of one cell a picture already shows. */
export class Painted {
  /** @type {readonly Wall[] | null} */
  #walls = null;
  #count = 0;

  /**
   * The walls that the picture lacks, or null if it also has some that are gone.
   *
   * @param {readonly Wall[]} walls The cell's walls now.
   */
  lacking(walls) {
    return walls === this.#walls ? walls.slice(this.#count) : null;
  }

  /**
   * Says what to paint to bring the picture up to date, and takes that as done.
   *
   * @param {readonly Wall[]} walls The cell's walls now.
   * @returns {{erase: boolean, walls: Wall[]} | null} Null when nothing has changed.
   */
  catchUp(walls) {
    const erase = walls !== this.#walls;
    if (!erase && walls.length === this.#count) return null;
    const missing = walls.slice(erase ? 0 : this.#count);
    this.#walls = walls;
    this.#count = walls.length;
    return { erase, walls: missing };
  }
}
