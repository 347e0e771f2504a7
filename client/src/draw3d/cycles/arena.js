// The floor and its border, and floor that goes or comes. An inset is a distance from the arena's
// side, in arena units.

/** @import { State } from "../../model/state.js" */
/** @import { Settings } from "../../net/protocol.js" */
/** @import { View3d } from "../lens.js" */
/** @import { Scene } from "../scene.js" */
import { FALL_MS, JOINT, resizeFlash, ringTiles, warningStrength } from "../../draw/edge.js";
import { BORDER, DANGER, FLOOR, mix } from "../../draw/theme.js";
import { atHeight, axesOf } from "../vectors.js";
import { addBarrier } from "./walls.js";

const FENCE = { color: mix(BORDER, "#3d8bff", 0.45), width: 6, height: 26 };
/** Arena units. */
const TILE = { thickness: 10, drop: 260 };

/**
 * @param {Scene} scene
 * @param {State} state
 * @param {Settings} settings
 * @param {View3d} view
 */
export function addArena(scene, state, settings, view) {
  const { edge } = state;
  const { arenaSize } = settings;
  const inset = edge?.safe ?? 0;
  if (2 * inset < arenaSize) {
    scene.floor(inset, arenaSize - inset);
    // The fence stands outside the floor: its inner side is what a rider hits.
    addFence(scene, inset - FENCE.width / 2, arenaSize - inset + FENCE.width / 2);
  }
  addWarning(scene, state, settings, view);
  addFall(scene, state, settings, view);

  const flash = resizeFlash(state, arenaSize);
  if (flash) {
    const { color, alpha } = flash;
    const outer = Math.max(arenaSize, flash.from);
    const inner = Math.min(arenaSize, flash.from);
    const clip = { left: 0, top: 0, right: outer, bottom: outer };
    scene.decal({ x: 0, y: 0 }, outer, { color, alpha, inner, clip, square: true });
  }
}

/**
 * @param {Scene} scene
 * @param {number} low Where it stands on either axis.
 * @param {number} high
 */
function addFence(scene, low, high) {
  const corners = [
    { x: low, y: low },
    { x: high, y: low },
    { x: high, y: high },
    { x: low, y: high },
  ];
  for (const [i, from] of corners.entries()) {
    addBarrier(scene, { from, to: corners[(i + 1) % corners.length] }, FENCE);
  }
}

/**
 * @param {Scene} scene
 * @param {State} state
 * @param {Settings} settings
 * @param {View3d} view
 */
function addWarning(scene, state, settings, view) {
  const { edge } = state;
  if (!edge) return;
  const alpha = warningStrength(state, scene.calm);
  for (const tile of ringTiles(settings, view, edge.safe, edge.warned)) {
    const across = ((1 - JOINT) * tile.width) / 2;
    const down = ((1 - JOINT) * tile.height) / 2;
    const { x, y } = tile;
    const clip = { left: x - across, top: y - down, right: x + across, bottom: y + down };
    scene.decal({ x, y }, across + down, { color: DANGER, alpha, clip, square: true, dark: true });
  }
}

/**
 * The tiles of the latest ring tumble into the dark.
 *
 * @param {Scene} scene
 * @param {State} state
 * @param {Settings} settings
 * @param {View3d} view
 */
function addFall(scene, { fall, time }, settings, view) {
  if (!fall || scene.calm || time - fall.time >= FALL_MS) return;
  const gone = Math.max(0, time - fall.time) / FALL_MS;
  const paint = { color: mix(FLOOR, DANGER, 0.4), edge: DANGER, glow: 0.5, alpha: 1 - gone ** 2 };
  for (const tile of ringTiles(settings, view, fall.from, fall.to)) {
    const sway = Math.sin(tile.x + 2 * tile.y);
    const depth = TILE.thickness / 2 + TILE.drop * gone ** 2 * (1 + 0.3 * sway);
    const halves = [tile.width, tile.height, TILE.thickness].map(
      (side) => ((1 - JOINT) * side) / 2,
    );
    scene.box(atHeight(tile, -depth), axesOf(halves, 0, sway * gone ** 2, 0.5 * gone ** 2), paint);
  }
}
