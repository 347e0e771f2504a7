// Models of some held pickups, by name. This file is optional: any other is carried as its token.

/** @import { Scene } from "../scene.js" */
/** @import { Skeleton } from "./skeleton.js" */
import { mix, VOID, WHITE } from "../../draw/theme.js";
import { add, cross, UP, unit, wayBetween } from "../vectors.js";
import { pitched, placed, pointing, sized } from "./basis.js";

/** @type {Map<string, (scene: Scene, skeleton: Skeleton, color: string) => void>} */
export const HELD_ART = new Map([
  ["hammer", addHammer],
  ["anchor", addAnchor],
  ["gun", addGun],
  ["bomb", addBomb],
]);

/** @param {string} color */
function metal(color) {
  return { color: mix(VOID, color, 0.55), edge: mix(color, WHITE, 0.25), glow: 0.6 };
}

/**
 * The hammer's shaft leans up and outward from the forearm, so that it shows from behind.
 *
 * @param {Scene} scene
 * @param {Skeleton} skeleton
 * @param {string} color
 */
function addHammer(scene, { arms, trunk }, color) {
  const { joint, end } = arms[1];
  const forearm = unit(wayBetween(joint, end));
  const up = unit(add(add(forearm, trunk.up, 0.7), trunk.right, 0.5));
  const forward = unit(cross(trunk.right, up));
  const shaft = { forward, right: cross(up, forward), up };
  const head = add(end, up, 29);
  scene.drum(add(end, up, 10), sized(shaft, [1.4, 1.4, 17]), { color, glow: 0.8 });
  scene.box(head, sized(shaft, [12, 7, 7]), metal(color));
  scene.glow(head, 26, color, 0.4);
}

/**
 * The anchor is worn as weights on the feet and the shoulders.
 *
 * @param {Scene} scene
 * @param {Skeleton} skeleton
 * @param {string} color
 */
function addAnchor(scene, { legs, arms, pelvis, trunk }, color) {
  for (const { end } of legs) {
    scene.box(placed(end, pelvis, [1.5, 0, 3]), sized(pelvis, [8, 5.6, 6]), metal(color));
    scene.glow(end, 20, color, 0.4);
  }
  for (const { root } of arms) {
    scene.box(add(root, trunk.up, 2), sized(trunk, [6.5, 6, 4]), metal(color));
  }
}

/**
 * The gun points where the body faces, as its shots fly.
 *
 * @param {Scene} scene
 * @param {Skeleton} skeleton
 * @param {string} color
 */
function addGun(scene, { arms, pelvis }, color) {
  const grip = placed(arms[1].end, pelvis, [0, 2, 4]);
  const barrel = pitched(pelvis, Math.PI / 2);
  scene.box(add(grip, pelvis.forward, 2), sized(pelvis, [8, 3.6, 4.4]), metal(color));
  scene.drum(add(grip, pelvis.forward, 16), sized(barrel, [2.4, 2.4, 7]), { color, glow: 0.8 });
  scene.glow(grip, 20, color, 0.4);
}

/**
 * @param {Scene} scene
 * @param {Skeleton} skeleton
 * @param {string} color
 */
function addBomb(scene, { arms, pelvis }, color) {
  const middle = placed(arms[1].end, pelvis, [2, 5, 7]);
  const spark = add(middle, UP, 14);
  scene.ball(middle, sized(pointing(UP), [8.5, 8.5, 8.5]), metal(color));
  scene.streak(add(middle, UP, 8), spark, 1.6, color);
  scene.glow(spark, 9, "#ffe9a8");
  scene.glow(middle, 24, color, 0.4);
}
