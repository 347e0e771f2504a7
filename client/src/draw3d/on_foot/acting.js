// Chooses each figure's move and posture from the state, and eases from one to the next.

import { turnBetween } from "../../model/geometry.js";
/** @import { State } from "../../model/state.js" */
/** @import { Strike } from "../../model/strikes.js" */
/** @import { Vector } from "../vectors.js" */
/** @import { Blow } from "./blows.js" */
/** @import { Posture } from "./postures.js" */
/** @import { Skeleton } from "./skeleton.js" */
/** @import { Rider } from "../../model/rider.js" */
import { stunLeft } from "../../model/on_foot.js";
import { moveUnderWay } from "../../model/powers.js";
import { strikeOf } from "../../model/strikes.js";
import { latestBlowOn } from "./blows.js";
import { easedOut } from "./easing.js";
import { feetOf, isAloft, JUMP_SPEED, motionOf, RUN_SPEED } from "./flight.js";
import * as postures from "./postures.js";
import { skeletonOf } from "./skeleton.js";

// The time constants with which the eye's figure follows the true one.
const POSTURE_MS = 22;
const FACING_MS = 40;
/** A launch that stuns for less than this many ticks only makes its victim reel. */
const TICKS_PER_TUMBLE = 23;
/** How long a winner who was in the air takes to come down. */
const SETTLE_MS = 400;
const LANDING_MS = 160;

/**
 * @typedef {"stand" | "air" | "flip" | "dash" | "swing" | "slam" | "getUp" | "launch" | "cheer"} Act
 */

/**
 * A living rider as one frame shows it.
 *
 * @typedef {object} Actor
 * @property {Rider} rider
 * @property {number} time
 * @property {Act} act
 * @property {Vector} feet
 * @property {number} angle Its facing, eased.
 * @property {Posture} posture
 * @property {Skeleton} skeleton
 * @property {Strike | null} strike
 * @property {Blow | null} blow The latest that it took.
 * @property {number} aloftAt The latest time at which it was seen to fall.
 */

/**
 * Each rider's last frame. A seek makes new riders, which start in their true postures, and the
 * easing forgets a frame within a fifth of a second.
 *
 * @type {WeakMap<Rider, Actor>}
 */
const lastFrames = new WeakMap();

/**
 * @param {State} state
 * @param {Rider} rider
 * @returns {Actor}
 */
export function actorOf(state, rider) {
  const { time } = state;
  const remembered = lastFrames.get(rider);
  const last = remembered && remembered.time <= time ? remembered : undefined;
  const isOver = state.roundEndTick !== Infinity;
  const strike = isOver ? null : strikeOf(state, rider);
  const blow = latestBlowOn(state, rider);
  const act = isOver ? finalAct(state, rider) : actOf(state, rider, strike, last);
  const feet = isOver ? settledFeet(state, rider) : feetOf(rider);
  const aloftAt = act === "air" ? time : (last?.aloftAt ?? -Infinity);

  let posture = postureOf(state, { rider, act, strike, blow, aloftAt });
  let angle = facingOf(rider, act);
  if (last) {
    const elapsed = time - last.time;
    posture = postures.blended(posture, last.posture, Math.exp(-elapsed / POSTURE_MS));
    angle += turnBetween(angle, last.angle) * Math.exp(-elapsed / FACING_MS);
  }

  const skeleton = skeletonOf(posture, feet, angle);
  const actor = { rider, time, act, feet, angle, posture, skeleton, strike, blow, aloftAt };
  lastFrames.set(rider, actor);
  return actor;
}

/**
 * @param {State} state
 * @param {Rider} rider
 * @param {Strike | null} strike
 * @param {Actor} [last]
 * @returns {Act}
 */
function actOf(state, rider, strike, last) {
  if (stunLeft(state, rider) > 0) return "launch";
  if (strike?.slam) return "slam";
  if (strike?.button === "heavy" && hasSlammed(state, rider, last)) return "getUp";
  if (strike) return "swing";
  if (dashLeft(state, rider) > 0) return "dash";
  if (!isAloft(rider)) return "stand";
  const { airJumped } = rider.foreseen ?? rider.powers;
  return airJumped && motionOf(rider).height > 0 ? "flip" : "air";
}

/**
 * The powers of a rider whose slam has landed are those of one whose heavy attack has been swung.
 * The last frame tells them apart at once, and the slam's effect does after a seek.
 *
 * @param {State} state
 * @param {Rider} rider
 * @param {Actor} [last]
 */
function hasSlammed(state, rider, last) {
  if (strikeOf(state, rider)?.phase === "windUp") return false;
  if (last?.act === "slam" || last?.act === "getUp") return true;
  const latest = state.effects.findLast(
    ({ kind, playerId }) => playerId === rider.player.id && (kind === "slam" || kind === "smash"),
  );
  return !last && latest?.kind === "slam";
}

/**
 * The share of a dash that is still to come.
 *
 * @param {State} state
 * @param {Rider} rider
 */
export function dashLeft(state, rider) {
  return moveUnderWay(state, rider, "dash")?.left ?? 0;
}

/**
 * Once a round is over the world stands still, whatever a rider's powers say.
 *
 * @param {State} state
 * @param {Rider} rider
 * @returns {Act}
 */
function finalAct({ room }, { player }) {
  const won = room?.winnerId === player.id || (player.team > 0 && room?.winnerTeam === player.team);
  return won ? "cheer" : "stand";
}

/**
 * A winner whom the end of the round caught in the air floats to the height of the floor.
 *
 * @param {State} state
 * @param {Rider} rider
 */
function settledFeet(state, rider) {
  const feet = feetOf(rider);
  const settled = easedOut((state.time - state.phaseSince) / SETTLE_MS);
  return { ...feet, height: feet.height * (1 - settled) };
}

/**
 * A launched body flies backward, wherever its player steers.
 *
 * @param {Rider} rider
 * @param {Act} act
 */
function facingOf(rider, act) {
  const { x, y } = motionOf(rider);
  return act === "launch" && Math.hypot(x, y) > 1 ? Math.atan2(-y, -x) : rider.pose.angle;
}

/**
 * @param {State} state
 * @param {Pick<Actor, "rider" | "act" | "strike" | "blow" | "aloftAt">} actor
 * @returns {Posture}
 */
function postureOf(state, { rider, act, strike, blow, aloftAt }) {
  const { phase = "", share = 0, button = "" } = strike ?? {};
  switch (act) {
    case "cheer":
      return postures.cheering(state.time - state.timeOf(state.roundEndTick));
    case "launch":
      return launched(state, rider, blow);
    case "slam":
      return phase === "plunge" ? postures.PLUNGING : postures.hanging(share);
    case "getUp":
      return postures.gettingUp(phase === "recovery" ? share : 0);
    case "swing": {
      const swing = button === "heavy" ? postures.HEAVY : postures.LIGHT;
      return postures.swinging(swing, phase, share, travelling(state, rider, aloftAt));
    }
    case "dash":
      return postures.DASHING;
    case "flip":
      return postures.flipping(1 - motionOf(rider).height / JUMP_SPEED);
    default:
      return travelling(state, rider, aloftAt);
  }
}

/**
 * @param {State} state
 * @param {Rider} rider
 * @param {number} aloftAt
 */
function travelling(state, rider, aloftAt) {
  // Each figure keeps its own step, so that a crowd does not march.
  const time = state.time + 137 * rider.player.pattern;
  if (state.roundEndTick !== Infinity) return postures.onTheFloor(time, 0);
  const { x, y, height } = motionOf(rider);
  if (feetOf(rider).height < 0 && height < 0) return postures.flailing(time);
  if (isAloft(rider)) return postures.inTheAir(height / JUMP_SPEED);
  const upright = postures.onTheFloor(time, Math.hypot(x, y) / RUN_SPEED);
  const squat = Math.max(0, 1 - (state.time - aloftAt) / LANDING_MS);
  return postures.blended(upright, postures.SKIDDING, 0.8 * squat);
}

/**
 * @param {State} state
 * @param {Rider} rider
 * @param {Blow | null} blow
 */
function launched(state, rider, blow) {
  if (!isAloft(rider)) return postures.SKIDDING;
  const flown = blow ? Math.max(0, state.drawnTick - blow.tick) : 0;
  const ticks = flown + stunLeft(state, rider);
  return postures.tumbling(flown / ticks, Math.floor(ticks / TICKS_PER_TUMBLE + 0.001));
}
