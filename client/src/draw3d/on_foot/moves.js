// The light that goes with a figure's move: what an attack will reach, streaks, and a held pickup.

import { scatter } from "../../draw/scatter.js";
/** @import { State } from "../../model/state.js" */
/** @import { Strike } from "../../model/strikes.js" */
/** @import { Scene } from "../scene.js" */
/** @import { Actor } from "./acting.js" */
/** @import { Vector } from "../vectors.js" */
import { mix, WHITE } from "../../draw/theme.js";
import { clampShare } from "../../model/geometry.js";
import { stunLeft } from "../../model/on_foot.js";
import { heldBy } from "../../model/powers.js";
import { SWING_ANGLE } from "../../model/strikes.js";
import { add, level, TURN, UP } from "../vectors.js";
import { dashLeft } from "./acting.js";
import { HELD_ART } from "./art.js";
import { easedOut } from "./easing.js";
import { feetBefore, motionOf } from "./flight.js";
import { WAIST } from "./skeleton.js";

const ARC_PIECES = 12;
const ARC_HEIGHT = 38;
/** The share of a recovery in which the arc fades. */
const AFTERGLOW = 0.45;
const ARRIVAL_MS = 900;
const TRAIL_TICKS = 16;
const TRAIL_PIECES = 8;

/**
 * @param {Scene} scene
 * @param {State} state
 * @param {Actor} actor
 */
export function addMove(scene, state, actor) {
  const { act, strike } = actor;
  if (act === "swing" && strike) addSwing(scene, state, actor, strike);
  if (act === "air") addWind(scene, actor);
  if (act === "slam" && strike) addSlam(scene, actor, strike);
  if (act === "dash") addDash(scene, state, actor);
  if (act === "launch") addTrail(scene, state, actor);
  if (act === "cheer") addLaurels(scene, actor);
  else addHeld(scene, state, actor);
  if (state.room?.phase === "countdown" && !scene.calm) addArrival(scene, actor);
}

/**
 * @param {Scene} scene
 * @param {State} state
 * @param {Actor} actor
 * @param {Strike} strike
 */
function addSwing(scene, state, actor, strike) {
  const { phase, share, reach, color, button } = strike;
  const isHeavy = button === "heavy";
  const fist = actor.skeleton.arms[1].end;
  if (phase === "windUp") {
    // The true facing is used here, not the eased one: this is a promise of where it will hit.
    const { angle } = actor.rider.pose;
    const sector = { color, from: angle - SWING_ANGLE, to: angle + SWING_ANGLE };
    if (isHeavy) addWarning(scene, actor.feet, reach, share, sector);
    addCharge(scene, fist, color, isHeavy ? share : 0);
    return;
  }

  const swept = phase === "active" ? easedOut(0.35 + share) : 1;
  const light = phase === "active" ? 1 : 1 - share / AFTERGLOW;
  if (light <= 0) return;
  // A pickup that takes over the button shoots or throws, so an arc would tell of a false reach.
  const held = heldBy(state, actor.rider);
  if (held?.rule.pickup?.button === button) {
    scene.glow(add(fist, level(actor.angle), 20), 26, held.look.color, light);
    return;
  }
  scene.glow(fist, isHeavy ? 22 : 12, color, light);
  addArc(scene, actor, strike, swept, light);
}

/**
 * A crescent at the attack's reach, which sweeps from right to left and is brightest at its front.
 *
 * @param {Scene} scene
 * @param {Actor} actor
 * @param {Strike} strike
 * @param {number} swept The share of the arc that it has covered.
 * @param {number} light
 */
function addArc(scene, { feet, rider }, { reach, color, button }, swept, light) {
  const isHeavy = button === "heavy";
  const middle = add(feet, UP, ARC_HEIGHT);
  const start = rider.pose.angle + SWING_ANGLE;
  const step = (2 * SWING_ANGLE * swept) / ARC_PIECES;
  const fill = isHeavy ? color : mix(rider.player.color, color, 0.4);
  for (let i = 0; i < ARC_PIECES; i++) {
    const from = start - (i + 1) * step;
    const to = start - i * step;
    const nearFront = (i + 1) / ARC_PIECES;
    const alpha = light * (0.15 + 0.85 * nearFront);
    const inner = reach * (isHeavy ? 0.55 : 0.72);
    scene.decal(middle, reach, { color: fill, alpha: 0.6 * alpha * nearFront, inner, from, to });
    const width = (isHeavy ? 5 : 3) * (0.3 + 0.7 * nearFront);
    const ends = [from, to].map((angle) => add(middle, level(angle), reach));
    scene.streak(ends[0], ends[1], width, color, alpha);
  }
}

/**
 * The floor that an attack will hit. It fills from the middle, and is full as the blow falls.
 *
 * @param {Scene} scene
 * @param {Vector} middle
 * @param {number} reach
 * @param {number} share
 * @param {{color: string, from?: number, to?: number}} shape
 */
function addWarning(scene, middle, reach, share, shape) {
  scene.decal(middle, reach, { ...shape, alpha: 0.14 });
  scene.decal(middle, reach, { ...shape, inner: reach - 4 });
  scene.decal(middle, Math.max(1, reach * share), { ...shape, alpha: 0.3 });
}

/**
 * A ball of light that grows in a fist, with rays that are drawn into it.
 *
 * @param {Scene} scene
 * @param {Vector} at
 * @param {string} color
 * @param {number} share
 */
function addCharge(scene, at, color, share) {
  scene.glow(at, 14 + 30 * share, color);
  scene.glow(at, 6 + 12 * share, WHITE);
  if (share === 0 || scene.calm) return;
  for (let i = 0; i < 7; i++) {
    const ray = add(level((TURN * i) / 7), UP, 2 * scatter(i, 1) - 0.7);
    const away = 36 * (1 - ((2 * share + scatter(i, 2)) % 1));
    scene.streak(add(at, ray, away / 2), add(at, ray, away), 1.2, color, 1, 0);
  }
}

/**
 * @param {Scene} scene
 * @param {Actor} actor
 * @param {Strike} strike
 */
function addSlam(scene, { feet, skeleton }, { phase, share, reach, color }) {
  const below = { ...feet, height: 0 };
  if (feet.height >= 0) addWarning(scene, below, reach, share, { color });
  const fist = skeleton.arms[1].end;
  addCharge(scene, fist, color, phase === "plunge" ? 0.6 : share);
  if (phase !== "plunge") return;
  scene.streak(skeleton.chest, add(skeleton.chest, UP, 130), 12, color, 0.7, 0);
}

/**
 * @param {Scene} scene
 * @param {State} state
 * @param {Actor} actor
 */
function addDash(scene, state, { rider, skeleton }) {
  const { color } = rider.player;
  const back = level(rider.pose.angle + Math.PI);
  const length = 30 + 120 * (1 - dashLeft(state, rider));
  scene.streak(skeleton.hips, add(skeleton.hips, back, length), 11, color, 0.55, 0);
  for (const { end } of [...skeleton.arms, ...skeleton.legs]) {
    scene.streak(end, add(end, back, 0.8 * length), 1.8, mix(color, WHITE, 0.5), 1, 0);
  }
}

/**
 * Lines that rush past a body which drops into the void.
 *
 * @param {Scene} scene
 * @param {Actor} actor
 */
function addWind(scene, { rider, feet, time }) {
  const light = clampShare(-feet.height / 80) * clampShare(-motionOf(rider).height / 8);
  if (light === 0 || scene.calm) return;
  for (let i = 0; i < 10; i++) {
    const risen = (time / 300 + scatter(i, 0)) % 1;
    const beside = add(feet, level((TURN * i) / 10), 26 + 30 * scatter(i, 1));
    const start = add(beside, UP, 150 * risen - 40);
    scene.streak(start, add(start, UP, 50), 0.9, WHITE, 0.6 * light * (1 - risen), 0);
  }
}

/**
 * Rings that write a new figure into the world, from its feet to its head.
 *
 * @param {Scene} scene
 * @param {Actor} actor
 */
function addArrival(scene, { rider, feet, time }) {
  const share = clampShare((time - rider.appearedAt) / ARRIVAL_MS);
  if (share === 1) return;
  const { color } = rider.player;
  scene.streak(feet, add(feet, UP, 400), 26 * (1 - share), color, 0.6 * (1 - share), 0);
  for (const lag of [0, 0.12, 0.24]) {
    const at = add(feet, UP, 80 * easedOut(share - lag));
    scene.decal(at, 28, { color, alpha: 1 - share ** 2, inner: 25 });
  }
}

/**
 * A comet's tail along the way that a launched body has flown. It is wider for a faster one.
 *
 * @param {Scene} scene
 * @param {State} state
 * @param {Actor} actor
 */
function addTrail(scene, state, { rider, blow }) {
  if (!blow) return;
  const { color } = rider.player;
  const { x, y } = motionOf(rider);
  const width = Math.min(14, 0.8 * Math.hypot(x, y));
  const ticks = Math.min(TRAIL_TICKS, Math.max(0, state.drawnTick - blow.tick));
  const light = Math.min(1, stunLeft(state, rider) / 8);

  /** @param {number} share */
  const placeAt = (share) => add(feetBefore(rider, ticks * share), UP, WAIST);
  for (let i = 0; i < TRAIL_PIECES; i++) {
    const near = i / TRAIL_PIECES;
    const far = (i + 1) / TRAIL_PIECES;
    const alphas = [0.8 * light * (1 - near), 0.8 * light * (1 - far)];
    scene.streak(placeAt(near), placeAt(far), width * (1 - 0.6 * near), color, ...alphas);
  }
}

/**
 * A held pickup, and a ring about the waist that drains as its time runs out.
 *
 * @param {Scene} scene
 * @param {State} state
 * @param {Actor} actor
 */
function addHeld(scene, state, { rider, skeleton, feet, time }) {
  const held = heldBy(state, rider);
  if (!held) return;
  const { color } = held.look;
  const art = HELD_ART.get(held.rule.name);
  if (art) art(scene, skeleton, color);
  else scene.token(add(skeleton.arms[1].end, UP, 10), 9, held.look);

  const from = scene.calm ? 0 : time / 250;
  const ring = { color, alpha: 0.8, inner: 23.5, from, to: from + TURN * held.timer.share };
  if (held.timer.share > 0) scene.decal(add(feet, UP, 26), 26, ring);
}

/**
 * A winner stands in a shaft of light, among rings that rise.
 *
 * @param {Scene} scene
 * @param {Actor} actor
 */
function addLaurels(scene, { rider, feet, time }) {
  const { color } = rider.player;
  scene.decal(feet, 60, { color, alpha: 0.5, soft: 45 });
  for (let i = 0; i < 3; i++) {
    const risen = ((scene.calm ? 0 : time / 1600) + i / 3) % 1;
    scene.decal(add(feet, UP, 110 * risen), 40, { color, alpha: 1 - risen, inner: 37.5 });
  }
  for (let i = 0; i < 14; i++) {
    const risen = ((scene.calm ? 0 : time / 1100) + scatter(i, 0)) % 1;
    const at = add(add(feet, level((TURN * i) / 14), 48), UP, 150 * risen);
    scene.streak(at, add(at, UP, 22), 1.4, mix(color, WHITE, 0.5), 0, 1 - risen);
  }
}
