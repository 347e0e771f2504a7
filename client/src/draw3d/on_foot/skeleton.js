// Finds a figure's joints from its posture. Lengths are arena units, for a body that is 68 high.

/** @import { Posture } from "./postures.js" */
/** @import { Vector } from "../vectors.js" */
/** @import { Basis } from "./basis.js" */
import { add, cross, lengthOf, ORIGIN, UP, unit, wayBetween } from "../vectors.js";
import { facing, pitched, placed, turned } from "./basis.js";

export const BODY_HEIGHT = 68;
/** The height of the point that a body flips and tumbles about. */
export const WAIST = 34;
/** Each of a limb's two bones is this long. */
export const ARM_BONE = 11.5;
export const LEG_BONE = 14.5;

const HALF_HIPS = 5;
const HALF_SHOULDERS = 11.5;
const HIPS_TO_CHEST = 13;
const CHEST_TO_SHOULDERS = 4;
const CHEST_TO_HEAD = 16;

/** @typedef {{root: Vector, joint: Vector, end: Vector}} Limb */

/**
 * In the arena's coordinates. Of two limbs, the left comes first.
 *
 * @typedef {object} Skeleton
 * @property {Vector} hips
 * @property {Vector} chest
 * @property {Vector} head
 * @property {Basis} pelvis
 * @property {Basis} trunk
 * @property {Basis} gaze
 * @property {Limb[]} arms
 * @property {Limb[]} legs
 */

/**
 * @param {Posture} posture
 * @param {Vector} feet Where the body stands.
 * @param {number} angle The way that it faces.
 * @returns {Skeleton}
 */
export function skeletonOf(posture, feet, angle) {
  const pelvis = pitched(facing(angle), posture.flip);
  const ground = add(add(feet, UP, WAIST), pelvis.up, -WAIST);
  const hips = placed(ground, pelvis, posture.hips);
  const trunk = turned(pitched(pelvis, posture.lean), posture.twist);
  const chest = add(hips, trunk.up, HIPS_TO_CHEST);
  // The head stays on the target, so that the visor always tells the true facing.
  const gaze = pitched(pelvis, 0.3 * posture.lean);
  const head = add(chest, trunk.up, CHEST_TO_HEAD);

  const arms = [posture.leftHand, posture.rightHand].map((hand, i) => {
    const side = 2 * i - 1;
    const shoulder = placed(chest, trunk, [0, side * HALF_SHOULDERS, CHEST_TO_SHOULDERS]);
    const elbowWay = placed(ORIGIN, pelvis, [-0.7, side * 0.6, -0.6]);
    return limb(shoulder, placed(shoulder, pelvis, hand), ARM_BONE, elbowWay);
  });
  const legs = [posture.leftFoot, posture.rightFoot].map((foot, i) => {
    const side = 2 * i - 1;
    const hip = add(hips, pelvis.right, side * HALF_HIPS);
    const kneeWay = placed(ORIGIN, pelvis, [1, side * 0.2, 0.2]);
    return limb(hip, placed(ground, pelvis, foot), LEG_BONE, kneeWay);
  });
  return { hips, chest, head, pelvis, trunk, gaze, arms, legs };
}

/**
 * Bends two bones of one length so that they end at a target, or as near to it as they reach.
 *
 * @param {Vector} root
 * @param {Vector} target
 * @param {number} bone
 * @param {Vector} bendsToward
 * @returns {Limb}
 */
function limb(root, target, bone, bendsToward) {
  const way = wayBetween(root, target);
  const along = unit(way);
  const half = Math.min(lengthOf(way) / 2, bone);
  const outward = unit(cross(cross(along, bendsToward), along));
  const bend = Math.sqrt(bone * bone - half * half);
  const joint = add(add(root, along, half), outward, bend);
  return { root, joint, end: add(root, along, 2 * half) };
}
