// The floor: slabs with lit edges, which flash red, tremble, and tumble into the void.

import { scatter } from "../../draw/scatter.js";
/** @import { State } from "../../model/state.js" */
/** @import { Step } from "../../model/floor.js" */
/** @import { Box } from "../../net/protocol.js" */
/** @import { Scene } from "../scene.js" */
/** @import { Vector } from "../vectors.js" */
import { DANGER, mix, WHITE } from "../../draw/theme.js";
import { floorKind, floorOf, standsOver } from "../../model/floor.js";
import { add, TURN, UP } from "../vectors.js";
import { facing, pitched, sized } from "./basis.js";
import { easedOut, faded } from "./easing.js";

const STONE = "#111a2b";
const ISLAND = "#2fe6b0";
const THICKNESS = 26;
const SEAM = 0.4;
/** A warning has this many flashes. At the usual 1.5 s that is under three a second. */
const FLASHES = 4;
const FALL_MS = 1900;
const EMBERS_MS = 800;
/** In arena units per second squared. It is a little more than a body's, so no tile rises through one. */
const GRAVITY = 950;
/** Each ring's radius is in tiles, and its width in arena units. */
const EMBLEM = [
  { tiles: 0.55, width: 9, alpha: 0.22, dashes: 0 },
  { tiles: 0.85, width: 2, alpha: 0.35, dashes: 0 },
  { tiles: 2.6, width: 6, alpha: 0.14, dashes: 12 },
];
const SQUARE = facing(0);
const NEIGHBOURS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/**
 * @typedef {Step & {x: number, y: number, box: Box, cell: Cell}} Slab
 * @typedef {object} Cell What never changes about a tile.
 * @property {number} column
 * @property {number} row
 * @property {number} step Its place in the schedule.
 * @property {boolean} isIsland Whether it is cut off from the largest stretch of floor.
 * @property {(Cell | undefined)[]} neighbours In the order of NEIGHBOURS.
 */

/** The cells are worked out once for each catalog's rows. @type {WeakMap<string[], Cell[]>} */
const maps = new WeakMap();

/**
 * @param {string[]} rows
 * @returns {Cell[]}
 */
export function cellsOf(rows) {
  const known = maps.get(rows);
  if (known) return known;

  /** @type {(Cell | undefined)[][]} */
  const grid = rows.map((digits, row) =>
    [...digits].map((digit, column) =>
      digit === "."
        ? undefined
        : { column, row, step: Number(digit), isIsland: true, neighbours: [] },
    ),
  );
  const cells = grid.flat().filter((cell) => cell !== undefined);
  for (const cell of cells) {
    cell.neighbours = NEIGHBOURS.map(
      ([right, down]) => grid[cell.row + down]?.[cell.column + right],
    );
  }
  for (const cell of largestStretch(cells)) cell.isIsland = false;
  maps.set(rows, cells);
  return cells;
}

/** @param {Cell[]} cells */
function largestStretch(cells) {
  const unseen = new Set(cells);
  /** @type {Cell[]} */
  let largest = [];
  for (const first of cells) {
    if (!unseen.delete(first)) continue;
    const stretch = [first];
    for (const { neighbours } of stretch) {
      for (const next of neighbours) {
        if (next && unseen.delete(next)) stretch.push(next);
      }
    }
    if (stretch.length > largest.length) largest = stretch;
  }
  return largest;
}

/**
 * @param {Scene} scene
 * @param {State} state
 * @returns {Slab[]} Those that still stand.
 */
export function addTiles(scene, state) {
  const floor = floorOf(state);
  const floorColor = floorKind(state.catalog)?.color;
  if (!floor || !floorColor) return [];

  const { side, steps } = floor;
  const standing = [];
  for (const cell of cellsOf(floor.rows)) {
    const left = floor.left + cell.column * side;
    const top = floor.top + cell.row * side;
    const box = { left, top, right: left + side, bottom: top + side };
    const { warned, fallenMs } = steps[cell.step];
    const slab = { x: left + side / 2, y: top + side / 2, box, cell, warned, fallenMs };
    if (slab.fallenMs !== null) {
      addFalling(scene, slab, side, slab.fallenMs);
      continue;
    }
    const color = cell.isIsland ? ISLAND : floorColor;
    addStanding(scene, slab, side, color, state.time);
    addBrink(scene, slab, steps, color);
    const isInland = cell.neighbours.every((next) => next && steps[next.step].fallenMs === null);
    if (!isInland) addKeel(scene, slab, side, color);
    standing.push(slab);
  }
  addEmblem(scene, state, floor, floorColor);
  return standing;
}

/**
 * @param {Scene} scene
 * @param {Slab} slab
 * @param {number} side
 * @param {string} color
 * @param {number} time
 */
function addStanding(scene, { x, y, cell, warned }, side, color, time) {
  const seed = cell.column + 31 * cell.row;
  const tremble = scene.calm ? 0 : 2.2 * warned ** 2;
  const at = {
    x: x + tremble * Math.sin(time / 19 + seed),
    y: y + tremble * Math.sin(time / 23 + 2 * seed),
    // Neighbours that overlap must not share a plane, or they would flicker.
    height: -THICKNESS / 2 - tremble * ((cell.column + cell.row) % 2) * 0.3,
  };
  const half = side / 2 - SEAM;
  const stone = mix(STONE, color, (cell.column + cell.row) % 2 ? 0.07 : 0.13);
  const pulse = scene.calm ? 0.6 : 0.5 + 0.5 * Math.cos(TURN * FLASHES * warned);
  const heat = warned > 0 ? 0.25 + 0.2 * warned + 0.3 * pulse : 0;
  const edge = warned > 0 ? DANGER : mix(STONE, color, 0.45);
  const paint = { color: faded(stone, "#e01e3c", heat), edge, glow: heat, line: 1 };
  scene.box(at, sized(SQUARE, [half, half, THICKNESS / 2]), paint);
}

/**
 * What hangs under a tile at the brink, and makes the floor a floating rock from the side.
 *
 * @param {Scene} scene
 * @param {Slab} slab
 * @param {number} side
 * @param {string} color
 */
function addKeel(scene, { x, y, cell }, side, color) {
  const half = 0.3 * side;
  const depth = 10 + 9 * Math.min(cell.step, 3) + 22 * scatter(cell.column, cell.row);
  const keel = { x, y, height: -THICKNESS - depth };
  const unlit = { color: STONE, edge: mix(STONE, color, 0.4) };
  scene.box(keel, sized(SQUARE, [half, half, depth]), unlit);
}

/**
 * Rings about the middle of the floor, which tell a player where it is safest.
 *
 * @param {Scene} scene
 * @param {State} state
 * @param {{left: number, top: number, side: number, rows: string[]}} floor
 * @param {string} color
 */
function addEmblem(scene, state, { left, top, side, rows }, color) {
  const middle = { x: left + (side * rows[0].length) / 2, y: top + (side * rows.length) / 2 };
  for (const { tiles, width, alpha, dashes } of EMBLEM) {
    const radius = tiles * side;
    const isOnFloor = NEIGHBOURS.every(([x, y]) =>
      standsOver(state, add(middle, { x, y }, radius)),
    );
    if (isOnFloor) scene.decal(middle, radius, { color, alpha, dashes, inner: radius - width });
  }
}

/**
 * A bright line along each side of a tile beyond which there is no floor, or soon will be none.
 *
 * @param {Scene} scene
 * @param {Slab} slab
 * @param {Step[]} steps
 * @param {string} color
 */
function addBrink(scene, { x, y, box, cell, warned }, steps, color) {
  const half = x - box.left;
  for (const [i, [right, down]] of NEIGHBOURS.entries()) {
    const neighbour = cell.neighbours[i];
    const beyond = neighbour && steps[neighbour.step];
    const isSafe = beyond?.fallenMs === null && (beyond.warned === 0 || warned > 0);
    if (isSafe) continue;
    const from = { x: x + half * (right - down), y: y + half * (down + right), height: 1 };
    const to = { x: x + half * (right + down), y: y + half * (down - right), height: 1 };
    scene.streak(from, to, 2.4, warned > 0 ? DANGER : mix(color, WHITE, 0.25));
  }
}

/**
 * @param {Scene} scene
 * @param {Slab} slab
 * @param {number} side
 * @param {number} fallenMs
 */
function addFalling(scene, { x, y, cell }, side, fallenMs) {
  const share = fallenMs / FALL_MS;
  if (share >= 1) return;
  const seed = cell.column + 31 * cell.row;
  const seconds = fallenMs / 1000;
  const drop = 0.5 * GRAVITY * (1 + 0.5 * scatter(seed, 1)) * seconds ** 2;
  const tilt = scene.calm ? 0 : (0.8 + 2 * scatter(seed, 2)) * seconds ** 1.5;
  const axes = pitched(facing((TURN / 4) * Math.floor(4 * scatter(seed, 3)) + 0.4 * tilt), tilt);
  const size = 1 - share ** 3;
  const half = size * (side / 2 - SEAM);
  const paint = {
    color: faded("#a01830", STONE, 2 * share),
    edge: DANGER,
    glow: 0.5 * (1 - share),
  };
  addEmbers(scene, { x, y, height: 0 }, side, seed, fallenMs / EMBERS_MS);
  const at = { x, y, height: -THICKNESS / 2 - drop };
  scene.box(at, sized(axes, [half, half, (size * THICKNESS) / 2]), paint);
}

/**
 * Sparks that rise from where a tile was, since the floor soon hides the tile itself.
 *
 * @param {Scene} scene
 * @param {Vector} middle
 * @param {number} side
 * @param {number} seed
 * @param {number} share
 */
function addEmbers(scene, middle, side, seed, share) {
  if (share >= 1 || scene.calm) return;
  for (let i = 0; i < 4; i++) {
    const x = middle.x + side * (scatter(seed, 4 + i) - 0.5);
    const y = middle.y + side * (scatter(seed, 8 + i) - 0.5);
    const at = { x, y, height: (20 + 70 * scatter(seed, 12 + i)) * easedOut(share) };
    scene.streak(at, add(at, UP, -18 * (1 - share)), 1.8, DANGER, 1 - share, 0);
  }
}
