// The body of a rider on foot: dark armour with lines of light, a white visor in front and a disc behind.

/** @import { CycleShape } from "../../model/looks.js" */
/** @import { Scene } from "../scene.js" */
/** @import { Actor } from "./acting.js" */
/** @import { Vector } from "../vectors.js" */
/** @import { Offset } from "./basis.js" */
/** @import { Limb, Skeleton } from "./skeleton.js" */
import { mix, WHITE } from "../../draw/theme.js";
import { clampShare } from "../../model/geometry.js";
import { add, lengthOf, mixSpots, unit, wayBetween } from "../vectors.js";
import { facing, pitched, placed, pointing, sized } from "./basis.js";
import { faded } from "./easing.js";

const ARMOUR = "#1b2232";
const FLASH_MS = 160;
const UPRIGHT = facing(0);

/**
 * The plates that each shape adds to a helmet. One that is off the middle has a twin.
 *
 * @type {Record<CycleShape, {at: Offset, size: Offset, pitch: number}[]>}
 */
const CRESTS = {
  cycle: [{ at: [-1, 0, 6.4], size: [5.5, 0.9, 1.8], pitch: -0.15 }],
  dart: [{ at: [-6, 0, 7], size: [9, 0.8, 2.2], pitch: 0.45 }],
  tank: [{ at: [-0.5, 7, 0], size: [3.6, 1.6, 4], pitch: 0 }],
  wing: [{ at: [-4, 6.6, 6], size: [7, 0.7, 1.7], pitch: 0.85 }],
};

/** The circuit on one half of the chest and of the back, as a line through offsets. @type {Offset[][]} */
const CIRCUITS = [
  [
    [4.6, 8.5, 5],
    [7.6, 2.5, 0],
    [5.4, 2.5, -7],
    [5.2, 3.5, -12],
  ],
  [
    [-5.6, 2.5, -7],
    [-5.2, 3.5, -12],
  ],
];

/** @typedef {ReturnType<typeof paintsOf>} Paints */

/**
 * @param {string} color
 * @param {number} flash From 0 to 1, for a body that has just been hit.
 */
function paintsOf(color, flash) {
  const dark = faded(mix(ARMOUR, color, 0.14), WHITE, flash);
  return {
    line: faded(color, WHITE, flash),
    armour: { color: dark, edge: color, glow: flash },
    neon: { color: faded(color, WHITE, flash), glow: 0.85 },
    white: { color: mix(color, WHITE, 0.85), glow: 1 },
  };
}

/**
 * @param {Scene} scene
 * @param {Actor} actor
 */
export function addFigure(scene, { rider, skeleton, blow, time }) {
  const flash = blow ? clampShare(1 - (time - blow.time) / FLASH_MS) : 0;
  const paints = paintsOf(rider.player.color, (scene.calm ? 0.35 : 0.8) * flash);
  scene.glow(skeleton.chest, 44, rider.player.color, 0.2);
  addTrunk(scene, skeleton, paints);
  addHead(scene, skeleton, rider.player.shape, paints);
  for (const arm of skeleton.arms) {
    addLimb(scene, arm, 3.1, paints);
    scene.ball(arm.root, sized(skeleton.trunk, [5, 4.8, 4.2]), paints.armour);
    scene.ball(arm.end, sized(UPRIGHT, [3.9, 3.9, 3.9]), paints.neon);
  }
  for (const leg of skeleton.legs) {
    addLimb(scene, leg, 4, paints);
    const boot = add(leg.end, skeleton.pelvis.forward, 2);
    scene.ball(boot, sized(skeleton.pelvis, [6.4, 3.9, 3.2]), paints.neon);
  }
}

/**
 * @param {Scene} scene
 * @param {Skeleton} skeleton
 * @param {Paints} paints
 */
function addTrunk(scene, { hips, chest, trunk }, paints) {
  scene.ball(chest, sized(trunk, [7.2, 11, 9]), paints.armour);
  scene.ball(add(hips, trunk.up, 3), sized(trunk, [5.2, 7.6, 8]), paints.armour);
  scene.drum(add(hips, trunk.up, 2), sized(trunk, [5.7, 8.1, 0.9]), paints.neon);
  scene.ball(placed(chest, trunk, [6.6, 0, 2]), sized(trunk, [1.4, 2, 2]), paints.white);

  for (const circuit of CIRCUITS) {
    for (const side of [-1, 1]) {
      const points = circuit.map(([f, r, u]) => placed(chest, trunk, [f, side * r, u]));
      for (let i = 1; i < points.length; i++) {
        scene.streak(points[i - 1], points[i], 1, paints.line);
      }
    }
  }

  // The disc is a bright ring, a dark face and a bright hub, each a little prouder than the last.
  const disc = placed(chest, trunk, [-7.4, 0, 1]);
  const onEdge = pitched(trunk, Math.PI / 2);
  scene.drum(disc, sized(onEdge, [8, 8, 1.2]), paints.neon);
  scene.drum(disc, sized(onEdge, [5.6, 5.6, 1.6]), { color: ARMOUR });
  scene.drum(disc, sized(onEdge, [2.2, 2.2, 2]), paints.neon);
}

/**
 * @param {Scene} scene
 * @param {Skeleton} skeleton
 * @param {CycleShape} shape
 * @param {Paints} paints
 */
function addHead(scene, { head, gaze }, shape, paints) {
  scene.ball(head, sized(gaze, [7.8, 7, 7.6]), paints.armour);
  scene.ball(placed(head, gaze, [3.6, 0, 0.2]), sized(gaze, [5.4, 6.6, 2.7]), paints.white);
  for (const { at, size, pitch } of CRESTS[shape]) {
    const [ahead, aside, above] = at;
    for (const side of aside === 0 ? [1] : [-1, 1]) {
      const middle = placed(head, gaze, [ahead, side * aside, above]);
      scene.ball(middle, sized(pitched(gaze, pitch), size), paints.neon);
    }
  }
}

/**
 * @param {Scene} scene
 * @param {Limb} limb
 * @param {number} radius
 * @param {Paints} paints
 */
function addLimb(scene, { root, joint, end }, radius, paints) {
  addBone(scene, root, joint, radius, paints);
  addBone(scene, joint, end, radius, paints);
}

/**
 * @param {Scene} scene
 * @param {Vector} from
 * @param {Vector} to
 * @param {number} radius
 * @param {Paints} paints
 */
function addBone(scene, from, to, radius, paints) {
  const way = wayBetween(from, to);
  const middle = mixSpots(from, to, 0.5);
  const halfLength = lengthOf(way) / 2 + radius / 2;
  scene.ball(middle, sized(pointing(way), [radius, radius, halfLength]), paints.armour);

  // The line lies on whichever side the camera sees.
  const toEye = unit(wayBetween(middle, scene.eye));
  const start = add(mixSpots(from, to, 0.15), toEye, radius + 0.5);
  scene.streak(start, add(start, way, 0.7), 0.9, paints.line, 0.9);
}
