// What lies straight below each figure: a shadow on the tiles, or a warning that there are none.

/** @import { State } from "../../model/state.js" */
/** @import { Scene } from "../scene.js" */
/** @import { Actor } from "./acting.js" */
/** @import { Slab } from "./tiles.js" */
import { DANGER, WHITE } from "../../draw/theme.js";
import { floorKind } from "../../model/floor.js";
import { add, level, TURN } from "../vectors.js";

const RADIUS = 22;
/** A body stands for as long as a tile is within this of its middle. */
const FOOTHOLD = 10;

/**
 * @param {Scene} scene
 * @param {State} state
 * @param {Actor} actor
 * @param {Slab[]} standing
 * @param {boolean} isOwn
 */
export function addShadow(scene, state, { rider, feet, angle, act }, standing, isOwn) {
  const { color } = rider.player;
  const below = { ...feet, height: 0 };
  const isTiled = floorKind(state.catalog) !== undefined;
  const hasFloor = !isTiled || boxesNear(standing, feet, FOOTHOLD).length > 0;

  if (feet.height >= 0) {
    const radius = RADIUS + 4 - Math.min(8, feet.height / 20);
    for (const clip of isTiled ? boxesNear(standing, feet, RADIUS + 4) : [undefined]) {
      scene.decal(below, radius, { color: "#000000", alpha: 0.8, dark: true, soft: 8, clip });
      if (!isOwn) scene.decal(below, RADIUS, { color, alpha: 0.55, inner: RADIUS - 1.6, clip });
    }
  }

  if (act === "cheer") return;
  if (isOwn && hasFloor) {
    scene.decal(below, RADIUS + 1, { color: WHITE, alpha: 0.85, inner: RADIUS - 1.5 });
    const pointer = { color, inner: RADIUS + 3, from: angle - 0.4, to: angle + 0.4 };
    scene.decal(below, RADIUS + 7, pointer);
  }
  if (isOwn && !hasFloor) addNoFloor(scene, below);
  if (feet.height > 12 && (isOwn || hasFloor)) {
    scene.streak(below, feet, 0.8, hasFloor ? color : DANGER, isOwn ? 0.8 : 0.4, 0.05);
  }
}

/**
 * @param {Slab[]} standing
 * @param {{x: number, y: number}} point
 * @param {number} reach
 */
function boxesNear(standing, { x, y }, reach) {
  return standing
    .map(({ box }) => box)
    .filter(({ left, right }) => x + reach > left && x - reach < right)
    .filter(({ top, bottom }) => y + reach > top && y - reach < bottom);
}

/**
 * A broken red ring with a cross, at the height of the floor.
 *
 * @param {Scene} scene
 * @param {Actor["feet"]} at
 */
function addNoFloor(scene, at) {
  scene.decal(at, RADIUS + 4, { color: DANGER, inner: RADIUS, dashes: 8 });
  for (const angle of [TURN / 8, (3 * TURN) / 8]) {
    scene.streak(add(at, level(angle), -14), add(at, level(angle), 14), 2.4, DANGER);
  }
}
