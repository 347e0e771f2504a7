/** @import { View } from "./view.js" */
/** @import { TrailStyle } from "./trails.js" */
/** @import { Wall } from "../model/trail.js" */
/** @import { WallIndex } from "../model/wall_index.js" */

import { CELL_SIZE, cellKey, Painted } from "../model/wall_index.js";
import { offscreen } from "./canvas.js";
import { paintFloor } from "./floor.js";
import { VOID } from "./theme.js";
import { paintWalls } from "./trails.js";

// What is kept, unless one screenful needs more. 16 million pixels are 64 MB.
const MAX_PIXELS = 16e6;
const MAX_TILES = 256;

/**
 * A turning rider finishes a wall on every tick, and each change to a tile costs a copy or an upload
 * of all of it. So in live play a tile takes its new walls together, once in so many frames.
 */
const BATCH_FRAMES = 12;
/** A tile that lacks more walls than this, as when it comes back into view, takes them at once. */
const BATCH_WALLS = 32;

/** @type {readonly Wall[]} */
const NO_WALLS = [];

/**
 * @typedef {object} Tile
 * @property {CanvasRenderingContext2D} context
 * @property {Painted} painted
 * @property {number} waited The frames for which it has left new walls to the caller.
 */

/**
 * The floor and the finished walls, as opaque tiles that all trails share. A wall is stroked once
 * and then only copied, so the cost of a frame does not depend on how many there are.
 */
export class TrailCanvas {
  /** The tiles by `cellKey`, least recently drawn first. @type {Map<number, Tile>} */
  #tiles = new Map();
  #walls;
  #arenaSize;
  #tileSize;
  #style;

  /**
   * @param {WallIndex} walls
   * @param {number} arenaSize
   * @param {number} tileSize Pixels.
   * @param {TrailStyle} style
   */
  constructor(walls, arenaSize, tileSize, style) {
    this.#walls = walls;
    this.#arenaSize = arenaSize;
    this.#tileSize = tileSize;
    this.#style = style;
  }

  /**
   * Covers the whole canvas.
   *
   * @param {CanvasRenderingContext2D} context In pixels.
   * @param {View} view Its tiles are of another size only while it zooms, and are then resampled.
   * @param {boolean} batches Whether tiles may put off taking new walls.
   * @returns {Set<Wall>} The finished walls that some tile in view lacks, for the caller to stroke.
   */
  draw(context, { width, height, originX, originY, tileSize: size }, batches) {
    /** @type {Set<Wall>} */
    const lacking = new Set();
    const screenful = (Math.ceil(width / size) + 1) * (Math.ceil(height / size) + 1);
    const capacity = Math.max(screenful, Math.min(MAX_TILES, Math.floor(MAX_PIXELS / size ** 2)));
    // One ring of cells around the arena holds the border.
    const last = Math.floor(this.#arenaSize / CELL_SIZE) + 1;

    context.fillStyle = VOID;
    for (let row = Math.floor(-originY / size); originY + row * size < height; row++) {
      for (let column = Math.floor(-originX / size); originX + column * size < width; column++) {
        const x = originX + column * size;
        const y = originY + row * size;
        if (Math.min(column, row) < -1 || Math.max(column, row) > last) {
          context.fillRect(x, y, size, size);
        } else {
          const tile = this.#take(cellKey(column, row), capacity);
          const walls = this.#walls.cells.get(cellKey(column, row))?.walls ?? NO_WALLS;
          const putOff = batches && tile.waited < BATCH_FRAMES ? tile.painted.lacking(walls) : null;
          if (putOff && putOff.length <= BATCH_WALLS) {
            for (const wall of putOff) lacking.add(wall);
            if (putOff.length > 0) tile.waited++;
          } else {
            this.#paint(tile, column, row, walls);
          }
          context.drawImage(tile.context.canvas, x, y, size, size);
        }
      }
    }
    return lacking;
  }

  /**
   * Finds or makes a cell's tile, and marks it as the most recently drawn.
   *
   * @param {number} key
   * @param {number} capacity
   */
  #take(key, capacity) {
    const tile = this.#tiles.get(key) ?? {
      context: this.#spare(capacity),
      painted: new Painted(),
      waited: 0,
    };
    this.#tiles.delete(key);
    this.#tiles.set(key, tile);
    return tile;
  }

  /** @param {number} capacity */
  #spare(capacity) {
    if (this.#tiles.size < capacity) return offscreen(this.#tileSize);
    const [[key, oldest]] = this.#tiles;
    this.#tiles.delete(key);
    return oldest.context;
  }

  /**
   * @param {Tile} tile
   * @param {number} column
   * @param {number} row
   * @param {readonly Wall[]} walls Its cell's.
   */
  #paint(tile, column, row, walls) {
    const { context, painted } = tile;
    tile.waited = 0;
    const work = painted.catchUp(walls);
    if (!work) return;
    const arenaSize = this.#arenaSize;
    const scale = this.#tileSize / CELL_SIZE;
    context.setTransform(scale, 0, 0, scale, -column * this.#tileSize, -row * this.#tileSize);
    if (work.erase) paintFloor(context, column * CELL_SIZE, row * CELL_SIZE, arenaSize, scale);
    paintWalls(context, work.walls, this.#style);
  }
}
