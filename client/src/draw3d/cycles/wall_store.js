/** @import { Wall } from "../../model/trail.js" */
/** @import { Cell, WallIndex } from "../../model/wall_index.js" */
import { Instances } from "../instances.js";

/** The numbers that describe one wall. */
const WALL_FLOATS = 16;
/** A change is sent with the rest of its page, so that many changes make few uploads. */
const PAGE_FLOATS = 64 * WALL_FLOATS;

/**
 * The finished walls as one list of instances with no gaps. It follows the index, and notes which
 * parts of the list change, so that a wall is sent to the GPU once and not in every frame.
 */
export class WallStore {
  instances = new Instances();
  /** In the order of their instances. @type {Wall[]} */
  #walls = [];
  /** A long wall is listed by several cells. @type {Map<Wall, {slot: number, cells: number}>} */
  #entries = new Map();
  /** How much of which array each cell had. @type {Map<Cell, {walls: Wall[], count: number}>} */
  #seen = new Map();
  /** @type {Set<number>} */
  #changedPages = new Set();
  #write;

  /** @param {(instances: Instances, wall: Wall) => void} write Appends one wall's rows. */
  constructor(write) {
    this.#write = write;
  }

  get count() {
    return this.#walls.length;
  }

  /** @param {WallIndex} index The same one each time. */
  follow(index) {
    for (const cell of index.cells.values()) {
      if (!this.#seen.has(cell)) this.#seen.set(cell, { walls: cell.walls, count: 0 });
    }
    for (const [cell, seen] of this.#seen) {
      const { walls } = cell;
      const isReplaced = walls !== seen.walls;
      // Holding the new walls before letting go of the old leaves those that are both untouched.
      for (let i = isReplaced ? 0 : seen.count; i < walls.length; i++) this.#hold(walls[i]);
      for (let i = 0; isReplaced && i < seen.count; i++) this.#release(seen.walls[i]);
      seen.walls = walls;
      seen.count = walls.length;
      // The index has dropped a cell that is empty, and will not list it again.
      if (walls.length === 0) this.#seen.delete(cell);
    }
  }

  /** The stretches of the instances' numbers that have changed since the last call. */
  takeChanges() {
    const starts = [...this.#changedPages].map((page) => page * PAGE_FLOATS);
    this.#changedPages.clear();
    return starts.map((from) => ({ from, to: from + PAGE_FLOATS }));
  }

  /** @param {Wall} wall */
  #hold(wall) {
    const entry = this.#entries.get(wall);
    if (entry) {
      entry.cells++;
      return;
    }
    const slot = this.#walls.length;
    this.#entries.set(wall, { slot, cells: 1 });
    this.#walls.push(wall);
    this.#write(this.instances, wall);
    this.#noteChange(slot);
  }

  /**
   * The last wall moves into the slot of one that goes.
   *
   * @param {Wall} wall
   */
  #release(wall) {
    const entry = this.#entries.get(wall);
    if (!entry) return;
    entry.cells--;
    if (entry.cells > 0) return;

    const { instances } = this;
    const last = /** @type {Wall} */ (this.#walls.pop());
    const moved = this.#entries.get(last);
    this.#entries.delete(wall);
    instances.length -= WALL_FLOATS;
    if (!moved || last === wall) return;

    moved.slot = entry.slot;
    this.#walls[entry.slot] = last;
    const end = instances.length + WALL_FLOATS;
    instances.numbers.copyWithin(entry.slot * WALL_FLOATS, instances.length, end);
    this.#noteChange(entry.slot);
  }

  /** @param {number} slot */
  #noteChange(slot) {
    this.#changedPages.add(Math.floor((slot * WALL_FLOATS) / PAGE_FLOATS));
  }
}
