// Things that are over in a moment: hits, shocks, the catalog's other effects, and knock-outs.

import { scatter } from "../../draw/scatter.js";
/** @import { EffectKind } from "../../model/catalog.js" */
/** @import { State } from "../../model/state.js" */
/** @import { Scene } from "../scene.js" */
/** @import { Vector } from "../vectors.js" */
/** @import { Blow } from "./blows.js" */
/** @import { Crash } from "../../model/rider.js" */
import { mix, WHITE } from "../../draw/theme.js";
import { named } from "../../model/catalog.js";
import { distance } from "../../model/geometry.js";
import { add, level, ORIGIN, TURN, UP, unit } from "../vectors.js";
import { facing, pitched, sized } from "./basis.js";
import { blowOf } from "./blows.js";
import { easedOut } from "./easing.js";
import { feetBefore } from "./flight.js";
import { WAIST } from "./skeleton.js";

const KNOCK_OUT_MS = 1300;
/** The pillar of a knock-out runs between these heights. A body is lost at the lower. */
const PILLAR = { foot: -320, top: 900 };
const SHAKE_MS = 260;
/** How far the camera jolts for an ordinary hit on the own figure, in arena units. */
const SHAKE = 3.5;

/**
 * @typedef {object} Moment
 * @property {string} color
 * @property {number} radius
 * @property {number} share How much of it has passed.
 * @property {number} sparks
 * @property {number} seed
 */

/**
 * @param {Scene} scene
 * @param {State} state
 */
export function addMoments(scene, state) {
  for (const effect of state.effects) {
    const kind = named(state.catalog.effects, effect.kind);
    if (kind && state.time - effect.time < kind.ms) addEffect(scene, state, effect, kind);
  }
  for (const crash of state.crashes) {
    const share = Math.max(0, state.time - crash.time) / KNOCK_OUT_MS;
    if (share < 1) addKnockOut(scene, crash, share);
  }
}

/**
 * @param {Scene} scene
 * @param {State} state
 * @param {State["effects"][number]} effect
 * @param {EffectKind} kind
 */
function addEffect(scene, state, effect, kind) {
  const radius = effect.radius ?? kind.radius;
  // An effect may be only a sound, and a fall is shown by its knock-out.
  if (!(radius > 1) || effect.kind === "fall") return;
  const share = Math.max(0, state.time - effect.time) / kind.ms;
  const moment = { color: kind.color, radius, share, sparks: kind.sparks ?? 0, seed: effect.tick };

  const blow = blowOf(state, effect);
  if (blow) {
    addBlow(scene, blow, moment);
  } else if (effect.radius !== undefined) {
    addShock(scene, { x: effect.x, y: effect.y, height: 0 }, moment);
  } else {
    const feet = { x: effect.x, y: effect.y, height: heightOf(state, effect) };
    if (kind.ring) addRing(scene, feet, moment);
    addSparks(scene, add(feet, UP, WAIST), ORIGIN, moment);
  }
}

/** @type {WeakMap<object, number>} */
const heights = new WeakMap();

/**
 * The height at which an effect's rider was when it made the effect.
 *
 * @param {State} state
 * @param {State["effects"][number]} effect
 */
function heightOf(state, effect) {
  const rider = state.riders.get(effect.playerId ?? "");
  const ticks = Math.max(0, state.drawnTick - effect.tick);
  const height = heights.get(effect) ?? (rider ? feetBefore(rider, ticks).height : 0);
  // An estimate that is near the floor means the floor, where a ring must not sink out of sight.
  heights.set(effect, Math.abs(height) < 16 ? 0 : height);
  return heights.get(effect) ?? 0;
}

/**
 * @param {Scene} scene
 * @param {Vector} at
 * @param {Moment} moment
 */
function addRing(scene, at, { color, radius, share }) {
  const reach = radius * (scene.calm ? 1 : 0.5 + 0.7 * easedOut(share));
  scene.decal(at, reach, { color, alpha: 1 - share, inner: reach - 1.5 - 4 * (1 - share) });
}

/**
 * @param {Scene} scene
 * @param {Vector} at
 * @param {Vector} drift Most sparks fly this way.
 * @param {Moment} moment
 */
function addSparks(scene, at, drift, { color, radius, share, sparks, seed }) {
  if (scene.calm) return;
  for (let i = 0; i < sparks; i++) {
    const scattered = add(level((TURN * i) / sparks + seed), UP, 2 * scatter(seed, i) - 0.8);
    const way = unit(add(scattered, drift, 0.7));
    const reach = radius * (0.8 + scatter(seed + 1, i));
    const tail = add(at, way, reach * share ** 0.8);
    const tip = add(at, way, reach * easedOut(0.2 + share));
    scene.streak(
      tail,
      tip,
      1 + radius / 60,
      mix(color, WHITE, 0.3),
      0.2 * (1 - share),
      1 - share ** 2,
    );
  }
}

/**
 * @param {Scene} scene
 * @param {Blow} blow
 * @param {Moment} moment
 */
function addBlow(scene, { feet, direction, force }, moment) {
  const { color, radius, share } = moment;
  const at = add(feet, UP, 42);
  const flash = Math.max(0, 1 - 2 * share);
  scene.glow(at, 1.2 * radius, color, 0.6 * (1 - share) ** 2);
  scene.glow(at, 0.55 * radius * flash, WHITE, flash);
  addSparks(scene, at, direction, { ...moment, radius: 1.3 * radius });
  if (force < 2) return;
  addRing(scene, at, moment);
  const lance = 2.6 * radius * easedOut(0.3 + 2 * share);
  scene.streak(at, add(at, direction, lance), 7 * flash, WHITE, flash, 0);
  scene.streak(at, add(at, direction, -lance / 2), 7 * flash, color, flash, 0);
}

/**
 * A wave that runs along the floor, exactly as far as it hit.
 *
 * @param {Scene} scene
 * @param {Vector} at
 * @param {Moment} moment
 */
function addShock(scene, at, moment) {
  const { color, radius, share, sparks, seed } = moment;
  const left = 1 - share;
  const front = radius * (scene.calm ? 1 : easedOut(0.2 + 2.2 * share));
  scene.decal(at, radius, { color, alpha: 0.35 * left ** 2 });
  scene.decal(at, front, { color, alpha: left, inner: Math.max(0, front - 3 - 14 * left) });
  scene.glow(add(at, UP, 24), 0.8 * radius, color, 0.8 * left ** 3);
  if (scene.calm) return;
  for (let i = 0; i < 2 * sparks; i++) {
    const way = level((TURN * i) / (2 * sparks));
    const foot = add(at, way, front);
    const tip = add(add(foot, way, 12 * left), UP, left * (20 + 45 * scatter(seed, i)));
    scene.streak(foot, tip, 2.2, color, left, 0);
  }
}

/**
 * A pillar in the victim's colour, which shoots up past the floor with the pieces of its body.
 *
 * @param {Scene} scene
 * @param {Crash} crash
 * @param {number} share
 */
function addKnockOut(scene, { x, y, victim: { color } }, share) {
  const left = 1 - share;
  const foot = { x, y, height: PILLAR.foot };
  const length = (PILLAR.top - PILLAR.foot) * (scene.calm ? 1 : easedOut(0.1 + 5 * share));
  const top = add(foot, UP, length);
  // A far pillar is wider, so that it is news from anywhere, and a near one does not blind.
  const width = Math.min(130, 14 + distance(scene.eye, foot) / 12);
  scene.streak(foot, top, width * left, color, left, 0);
  scene.streak(foot, top, 0.3 * width * left ** 2, WHITE, left, 0);
  scene.glow(foot, 240, color, left ** 2);
  scene.glow(foot, 3 * width, WHITE, left ** 2);
  if (scene.calm) return;

  for (let i = 0; i < 3; i++) {
    const radius = (110 + 1.4 * width) * (1 - 0.22 * i) * easedOut(0.1 + share);
    const at = { x, y, height: -60 + (110 * i + 60) * easedOut(share) };
    scene.decal(at, radius, { color, alpha: left ** 2, inner: 0.92 * radius });
  }
  for (let i = 0; i < 26; i++) {
    const risen = (350 + 600 * scatter(i, 0)) * easedOut(1.4 * share) - 160 * share ** 2;
    const at = add(add(foot, level(2.4 * i), 190 * scatter(i, 1) * easedOut(share)), UP, risen);
    const half = width * (0.08 + 0.1 * scatter(i, 2)) * Math.sqrt(left);
    const axes = pitched(facing(i + 5 * share), 9 * share);
    scene.box(at, sized(axes, [half, half, half]), { color, edge: WHITE, glow: 0.8 });
  }
}

/**
 * How far the camera is jolted: by a blow on the own figure, less by one that it deals, and by a
 * shock nearby.
 *
 * @param {State} state
 * @returns {Vector}
 */
export function shakeOf(state) {
  const { own, time } = state;
  let strength = 0;
  for (const effect of state.effects) {
    const left = 1 - Math.max(0, time - effect.time) / SHAKE_MS;
    if (!own || left <= 0) continue;
    const blow = blowOf(state, effect);
    let force = 0;
    if (blow?.victimId === own.player.id) force = blow.force;
    else if (blow?.attackerId === own.player.id) force = 0.4 * blow.force;
    else if (effect.radius && distance(effect, own.pose) < 2 * effect.radius) force = 1;
    strength = Math.max(strength, SHAKE * force * left ** 2);
  }
  return {
    x: strength * Math.sin(time / 11),
    y: strength * Math.sin(time / 13 + 2),
    height: strength * Math.sin(time / 9 + 4),
  };
}
