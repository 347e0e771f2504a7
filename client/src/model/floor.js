// A floor of tiles that fall by the catalog's schedule.

/** @import { Catalog, ItemKind, TileMap } from "./catalog.js" */
/** @import { Point } from "./geometry.js" */
/** @import { Box } from "../net/protocol.js" */
/** @import { State } from "./state.js" */

const NO_TILE = ".";
const EVERYWHERE = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

/**
 * @typedef {object} Step What has become of the tiles that fall together.
 * @property {number} warned From 0 to 1 while they flash, and otherwise 0.
 * @property {number | null} fallenMs How long ago they fell. Null while they stand.
 */

/** @typedef {Point & Step} Tile Its place is its middle. */

/**
 * The kind of item that is a game's floor. A game that has one has no other floor, and no border.
 *
 * @param {Catalog} catalog
 */
export function floorKind({ items }) {
  return /** @type {(ItemKind & {tiles: TileMap}) | undefined} */ (
    items?.find(({ tiles }) => tiles)
  );
}

/**
 * This round's floor: its map, its top left corner, and each step of its schedule at the drawn time.
 *
 * @param {State} state
 * @returns {TileMap & {left: number, top: number, steps: Step[]} | null}
 */
export function floorOf(state) {
  const kind = floorKind(state.catalog);
  if (!kind) return null;
  const item =
    [...state.items.detailed.values()].find((item) => item.kind === kind.name) ??
    state.items.plainIn(kind.name, EVERYWHERE)[0];
  if (!item) return null;

  const { side, rows, falls, warning } = kind.tiles;
  const left = item.x - (side * rows[0].length) / 2;
  const top = item.y - (side * rows.length) / 2;
  const steps = falls.map((after) => stepAt(state, (item.tick ?? 0) + after, warning));
  return { ...kind.tiles, left, top, steps };
}

/**
 * @param {State} state
 * @param {number} fallsTick
 * @param {number} warning Ticks.
 * @returns {Step}
 */
function stepAt(state, fallsTick, warning) {
  // Tiles that still stood at the end of the round stay, and stop flashing.
  if (fallsTick > state.roundEndTick) return { warned: 0, fallenMs: null };
  const ticksLeft = fallsTick - state.drawnTick;
  if (ticksLeft <= 0) return { warned: 0, fallenMs: state.timeOf(Math.abs(ticksLeft)) };
  return { warned: Math.max(0, 1 - ticksLeft / warning), fallenMs: null };
}

/**
 * Every tile, standing or fallen, row by row. There are none until a round has laid them.
 *
 * @param {State} state
 * @returns {{side: number, color: string, tiles: Tile[]} | null} Null in a game without tiles.
 */
export function tilesAt(state) {
  const kind = floorKind(state.catalog);
  if (!kind) return null;
  const { side } = kind.tiles;
  const { rows = [], steps = [], left = 0, top = 0 } = floorOf(state) ?? {};

  /** @type {Tile[]} */
  const tiles = [];
  for (const [row, digits] of rows.entries()) {
    for (const [column, digit] of [...digits].entries()) {
      if (digit === NO_TILE) continue;
      const x = left + (column + 0.5) * side;
      const y = top + (row + 0.5) * side;
      tiles.push({ x, y, ...steps[Number(digit)] });
    }
  }
  return { side, color: kind.color, tiles };
}

/**
 * Whether there is floor at a point. In a game without tiles there always is.
 *
 * @param {State} state
 * @param {Point} point
 */
export function standsOver(state, { x, y }) {
  const floor = floorOf(state);
  if (!floor) return floorKind(state.catalog) === undefined;
  const row = floor.rows[Math.floor((y - floor.top) / floor.side)];
  const digit = row?.[Math.floor((x - floor.left) / floor.side)] ?? NO_TILE;
  return digit !== NO_TILE && floor.steps[Number(digit)].fallenMs === null;
}

/**
 * The box round all of a floor's tiles, fallen or not.
 *
 * @param {State} state
 * @returns {Box | null} Null while there are none.
 */
export function floorBox(state) {
  const floor = tilesAt(state);
  if (!floor || floor.tiles.length === 0) return null;
  const xs = floor.tiles.map(({ x }) => x);
  const ys = floor.tiles.map(({ y }) => y);
  const half = floor.side / 2;
  return {
    left: Math.min(...xs) - half,
    top: Math.min(...ys) - half,
    right: Math.max(...xs) + half,
    bottom: Math.max(...ys) + half,
  };
}
