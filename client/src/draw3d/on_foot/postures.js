// How a figure holds itself in each move. Offsets are forward, right and up, in arena units.

/** @import { Offset } from "./basis.js" */
import { clampShare, turnBetween } from "../../model/geometry.js";
import { TURN } from "../vectors.js";
import { easedOut } from "./easing.js";

/**
 * @typedef {object} Posture
 * @property {Offset} hips From the point between the feet of a body that stands, like the feet.
 * @property {Offset} leftFoot
 * @property {Offset} rightFoot
 * @property {Offset} leftHand From its shoulder.
 * @property {Offset} rightHand
 * @property {number} lean How far the chest bows forward, in radians.
 * @property {number} twist How far the chest turns to the right.
 * @property {number} flip How far the whole body has rolled forward.
 */

/** Two steps take this long at any speed. The stride grows instead, so no past frame counts. */
const STRIDE_MS = 400;
const BREATH_MS = 1500;

/** @type {Posture} */
const GUARD = {
  hips: [0, 0, 30],
  leftFoot: [5, -8, 3],
  rightFoot: [-5, 8, 3],
  leftHand: [12, -1, -9],
  rightHand: [8, 2, -12],
  lean: 0.08,
  twist: 0.2,
  flip: 0,
};

/**
 * @param {Partial<Posture>} changes
 * @returns {Posture}
 */
function posture(changes) {
  return { ...GUARD, ...changes };
}

const EXHALED = posture({ hips: [0, 0, 28.6], leftHand: [12, -1, -7], lean: 0.14 });

const RISING = posture({
  hips: [0, 0, 32],
  leftFoot: [9, -5, 18],
  rightFoot: [-7, 5, 3],
  leftHand: [-10, -8, -16],
  rightHand: [10, 4, 16],
  twist: -0.25,
});

const FALLING = posture({
  hips: [0, 0, 32],
  leftFoot: [6, -10, 6],
  rightFoot: [-6, 10, 11],
  leftHand: [2, -19, 8],
  rightHand: [2, 19, 8],
  twist: 0,
});

const TUCKED = posture({
  hips: [-5, 0, 27],
  leftFoot: [3, -5, 17],
  rightFoot: [3, 5, 17],
  leftHand: [3, 2, -16],
  rightHand: [3, -2, -16],
  lean: 0.8,
  twist: 0,
});

export const DASHING = posture({
  hips: [-2, 0, 26],
  leftFoot: [6, -5, 9],
  rightFoot: [-27, 5, 12],
  leftHand: [-21, -7, 0],
  rightHand: [-21, 7, 0],
  lean: 1,
  twist: 0,
});

export const SKIDDING = posture({
  hips: [-5, 0, 21],
  leftFoot: [13, -10, 3],
  rightFoot: [-13, 10, 3],
  leftHand: [8, -3, -21],
  rightHand: [-8, 18, 4],
  lean: 0.7,
});

const THROWN = posture({
  hips: [-4, 0, 32],
  leftFoot: [15, -11, 13],
  rightFoot: [7, 11, 6],
  leftHand: [15, -14, 7],
  rightHand: [13, 16, 2],
  lean: -0.2,
  twist: 0,
});

/** A slam's three postures: it hangs with its fists high, plunges, and lands on one knee. */
const HANGING = posture({
  hips: [0, 0, 32],
  leftFoot: [-11, -8, 17],
  rightFoot: [-11, 8, 17],
  leftHand: [-4, 5, 22],
  rightHand: [-4, -5, 22],
  lean: -0.35,
  twist: 0,
});

export const PLUNGING = posture({
  hips: [-5, 0, 30],
  leftFoot: [2, -9, 14],
  rightFoot: [-16, 8, 20],
  leftHand: [-12, -10, 15],
  rightHand: [4, -5, -23],
  lean: 0.95,
  twist: -0.4,
});

const KNEELING = posture({
  ...PLUNGING,
  hips: [-6, 0, 16],
  leftFoot: [6, -11, 3],
  rightFoot: [-22, 8, 3],
  leftHand: [-14, -14, 8],
});

/** @typedef {{drawn: Posture, struck: Posture}} Swing Its postures before and after the blow. */

/** A straight punch. @type {Swing} */
export const LIGHT = {
  drawn: posture({ hips: [-3, 0, 28], rightHand: [-7, 5, -3], leftHand: [16, 2, -2], twist: 0.8 }),
  struck: posture({
    hips: [8, 0, 27],
    leftFoot: [17, -7, 3],
    rightFoot: [-10, 8, 3],
    rightHand: [23, -5, 2],
    leftHand: [-3, -4, -10],
    lean: 0.35,
    twist: -0.85,
  }),
};

/** A haymaker. Its fist starts high and wide, where it shows from in front and from behind. @type {Swing} */
export const HEAVY = {
  drawn: posture({
    hips: [-7, 1, 26],
    leftFoot: [14, -10, 3],
    rightFoot: [-13, 11, 3],
    rightHand: [2, 12, 21],
    leftHand: [21, -4, 1],
    lean: -0.2,
    twist: 0.8,
  }),
  struck: posture({
    hips: [11, 0, 23],
    leftFoot: [20, -10, 3],
    rightFoot: [-13, 9, 3],
    rightHand: [17, -15, -3],
    leftHand: [-15, -12, 6],
    lean: 0.6,
    twist: -1.2,
  }),
};

const CHEERING = posture({
  hips: [0, 0, 31],
  leftFoot: [0, -9, 3],
  rightFoot: [0, 9, 3],
  leftHand: [2, -11, 20],
  rightHand: [2, 11, 20],
  lean: -0.2,
  twist: 0,
});

const CHEERING_ALOFT = posture({
  ...CHEERING,
  hips: [0, 0, 44],
  leftFoot: [-6, -11, 20],
  rightFoot: [-6, 11, 20],
  leftHand: [2, -6, 23],
  rightHand: [2, 6, 23],
});

/**
 * @param {Posture} from
 * @param {Posture} to
 * @param {number} share
 * @returns {Posture}
 */
export function blended(from, to, share) {
  return {
    hips: partWay(from.hips, to.hips, share),
    leftFoot: partWay(from.leftFoot, to.leftFoot, share),
    rightFoot: partWay(from.rightFoot, to.rightFoot, share),
    leftHand: partWay(from.leftHand, to.leftHand, share),
    rightHand: partWay(from.rightHand, to.rightHand, share),
    lean: from.lean + (to.lean - from.lean) * share,
    twist: from.twist + (to.twist - from.twist) * share,
    flip: from.flip + turnBetween(from.flip, to.flip) * share,
  };
}

/**
 * @param {Offset} from
 * @param {Offset} to
 * @param {number} share
 */
function partWay(from, to, share) {
  return /** @type {Offset} */ (from.map((part, i) => part + (to[i] - part) * share));
}

/**
 * Standing, running, or anything between.
 *
 * @param {number} time Milliseconds.
 * @param {number} pace The share of a full run's speed.
 */
export function onTheFloor(time, pace) {
  const idle = blended(GUARD, EXHALED, 0.5 + 0.5 * Math.sin((TURN * time) / BREATH_MS));
  const phase = (TURN * time) / STRIDE_MS;
  const swing = Math.sin(phase);
  // A foot is lifted while it swings forward.
  const lift = Math.cos(phase);
  const running = posture({
    hips: [2, 0, 28 + 2.5 * Math.abs(swing)],
    leftFoot: [19 * swing - 2, -5, 3 + 13 * Math.max(0, lift) + 12 * Math.max(0, -swing) ** 2],
    rightFoot: [-19 * swing - 2, 5, 3 + 13 * Math.max(0, -lift) + 12 * Math.max(0, swing) ** 2],
    leftHand: [2 - 15 * swing, -5, -10 - 6 * swing],
    rightHand: [2 + 15 * swing, 5, -10 + 6 * swing],
    lean: 0.38,
    twist: -0.35 * swing,
  });
  return blended(idle, running, clampShare(pace));
}

/** @param {number} climb Its upward speed, as a share of a jump's. */
export function inTheAir(climb) {
  return blended(FALLING, RISING, clampShare(0.4 + 1.2 * climb));
}

/**
 * Running on air, with no floor to come.
 *
 * @param {number} time Milliseconds.
 */
export function flailing(time) {
  const across = Math.sin((TURN * time) / STRIDE_MS);
  const up = Math.cos((TURN * time) / STRIDE_MS);
  return posture({
    ...FALLING,
    leftFoot: [10 * across, -10, 10 + 6 * up],
    rightFoot: [-10 * across, 10, 10 - 6 * up],
    leftHand: [9 * up, -14, 13 + 6 * across],
    rightHand: [-9 * up, 14, 13 - 6 * across],
    lean: -0.2,
  });
}

/**
 * The somersault of a jump in the air.
 *
 * @param {number} share
 */
export function flipping(share) {
  const tuck = Math.min(1, 2 * Math.sin(Math.PI * clampShare(share)));
  return { ...blended(inTheAir(1 - share), TUCKED, tuck), flip: TURN * clampShare(share) };
}

/**
 * A launched body, which flies backward.
 *
 * @param {number} share How much of its stun is over.
 * @param {number} turns With none it only reels.
 */
export function tumbling(share, turns) {
  const flip = turns > 0 ? TURN * turns * easedOut(share) : 0.45 * (1 - share ** 2);
  return { ...THROWN, flip: -flip };
}

/**
 * @param {Swing} swing
 * @param {string} phase
 * @param {number} share How much of the phase is over.
 * @param {Posture} rest What it would do if it did not attack.
 */
export function swinging({ drawn, struck }, phase, share, rest) {
  if (phase === "windUp") return blended(rest, drawn, easedOut(1.8 * share));
  if (phase === "active") return blended(drawn, struck, easedOut(0.3 + 1.5 * share));
  return blended(struck, rest, share ** 2);
}

/** @param {number} share */
export function hanging(share) {
  return blended(TUCKED, HANGING, easedOut(1.6 * share));
}

/**
 * Getting up after a slam.
 *
 * @param {number} share
 */
export function gettingUp(share) {
  return blended(KNEELING, GUARD, share ** 3);
}

/** @param {number} time Milliseconds since the win. */
export function cheering(time) {
  return blended(CHEERING, CHEERING_ALOFT, Math.max(0, Math.sin((TURN * time) / 700)));
}
