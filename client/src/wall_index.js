/** The side of a cell in arena units. A trail tile shows exactly one cell. */
export const CELL_SIZE = 256;

/** How far from its centre line a wall may be painted, glow included, in wall widths. */
export const WALL_REACH = 2.5;

/**
 * `start` is the length of the trail before the wall.
 *
 * @typedef {{x1: number, y1: number, x2: number, y2: number, start: number, trail: Trail}} Wall
 */

/**
 * @typedef {object} Trail
 * @property {string} color
 * @property {number} pattern
 * @property {number} count Finished walls.
 * @property {number} length Of those walls together.
 * @property {Set<Cell>} cells The cells that list any of them.
 */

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
  /** Every cell that has ever had a wall, by `cellKey`. @type {Map<number, Cell>} */
  cells = new Map();
  count = 0;
  #reach;

  /** @param {number} wallSize */
  constructor(wallSize) {
    this.#reach = wallSize * WALL_REACH;
  }

  /**
   * @param {Trail} trail
   * @param {number[]} flat Four numbers a wall.
   */
  add(trail, flat) {
    for (let i = 0; i < flat.length; i += 4) {
      const [x1, y1, x2, y2] = [flat[i], flat[i + 1], flat[i + 2], flat[i + 3]];
      this.#insert({ x1, y1, x2, y2, start: trail.length, trail });
      trail.length += Math.hypot(x2 - x1, y2 - y1);
    }
    trail.count += flat.length / 4;
    this.count += flat.length / 4;
  }

  /** @param {Trail} trail It must not be used again. */
  remove(trail) {
    for (const cell of trail.cells) cell.walls = cell.walls.filter((wall) => wall.trail !== trail);
    this.count -= trail.count;
  }

  /**
   * Clips the wall to each row in turn, so that a diagonal is not listed all over its bounding box.
   *
   * @param {Wall} wall
   */
  #insert(wall) {
    const { x1, y1, x2, y2 } = wall;
    /** @param {number} y */
    const xAt = (y) => x1 + (x2 - x1) * Math.min(Math.max((y - y1) / (y2 - y1), 0), 1);

    const [firstRow, lastRow] = this.#span(y1, y2);
    for (let row = firstRow; row <= lastRow; row++) {
      const top = row * CELL_SIZE - this.#reach;
      const bottom = (row + 1) * CELL_SIZE + this.#reach;
      const [first, last] = y1 === y2 ? this.#span(x1, x2) : this.#span(xAt(top), xAt(bottom));
      for (let column = first; column <= last; column++) {
        const cell = this.#cell(column, row);
        cell.walls.push(wall);
        wall.trail.cells.add(cell);
      }
    }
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
