// A rider, and how a spawn, an update and a death change it. Only `State` calls what changes one.

/** @import { Brief, Death, Powers, Spawn, Traits } from "../net/protocol.js" */
/** @import { Pose } from "../time/interpolate.js" */
/** @import { Point } from "./geometry.js" */
/** @import { Player } from "./roster.js" */
/** @import { State } from "./state.js" */
import { poseAt } from "../time/interpolate.js";
import { ghostMove } from "./catalog.js";
import { distance } from "./geometry.js";
import { Trail } from "./trail.js";

const TICKS_PER_UPDATE = 2;

/**
 * @typedef {object} Rider
 * @property {Player} player
 * @property {boolean} alive
 * @property {boolean} ghost Whether it is dead, and drifts on.
 * @property {number} x
 * @property {number} y
 * @property {number} angle
 * @property {number} time The arena time at which `x`, `y` and `angle` held.
 * @property {Pose} pose Where it is at the drawn time.
 * @property {number} [speed] Its distance in a tick, if that is not the usual.
 * @property {boolean} [gap] Whether it lays no wall.
 * @property {Powers} powers
 * @property {Powers} [foreseen] An own rider's, with moves that the server has yet to confirm.
 * @property {Trail} trail
 * @property {number} score
 * @property {number} best
 * @property {number} kills
 * @property {number} killsTick The server's latest figure for `kills` covers the deaths up to here.
 * @property {number} appearedAt The arena time at which the page first saw this life.
 * @property {Crash | null} crash How it died. Null if alive, or if the page was not there to see.
 */

/**
 * @typedef {object} Crash
 * @property {number} time
 * @property {number} x The point of contact, or where a blast caught the rider.
 * @property {number} y
 * @property {Player} victim
 * @property {"border" | "own" | "other"} cause Whose wall or blast it was.
 * @property {boolean} blast
 * @property {boolean} [fell] Whether a rider on foot has left the floor. `killer` was the last to hit it.
 * @property {Player | null} killer The other player, if still known.
 */

/**
 * @param {string | undefined} victimId
 * @param {string | undefined} killerId
 * @returns {Crash["cause"]}
 */
export function causeOf(victimId, killerId) {
  if (!killerId) return "border";
  return killerId === victimId ? "own" : "other";
}

/**
 * The tick of the update that brings an event. The event's figures are taken then.
 *
 * @param {number} tick
 */
function updateTickOf(tick) {
  return TICKS_PER_UPDATE * Math.ceil(tick / TICKS_PER_UPDATE);
}

/**
 * The codecs write one 32-bit float as two slightly different numbers.
 *
 * @param {Point} a
 * @param {Point} b
 */
function isSamePlace(a, b) {
  return Math.fround(a.x) === Math.fround(b.x) && Math.fround(a.y) === Math.fround(b.y);
}

/**
 * @param {State} state
 * @param {Brief & Traits} player
 */
function isGhost({ catalog }, { state, gap }) {
  return state === "dead" && gap === true && ghostMove(catalog) !== undefined;
}

/**
 * Makes the rider that a spawn describes. A snapshot repeats the spawn of a life that the page
 * already knows, and the new rider then keeps the old one's start and crash.
 *
 * @param {State} state
 * @param {Spawn} message
 * @returns {Rider}
 */
export function spawnedRider(state, { player, tick, sync }) {
  const { id, x, y, angle, score, best, kills, speed, gap, powers = {} } = player;
  const old = state.riders.get(id);
  const alive = player.state === "alive";
  const ghost = isGhost(state, player);
  const sameDeath = !alive && old?.alive === false && (ghost || isSamePlace(old, player));
  const time = state.timeOf(tick);

  // A room's members say more of a player than a spawn does.
  const listed = state.room ? state.roster.get(id) : undefined;
  const known = listed ?? state.roster.enrol(player);
  return {
    player: known,
    alive,
    ghost,
    x,
    y,
    angle,
    time,
    pose: poseAt(player),
    speed,
    gap,
    powers,
    trail: new Trail(state.walls, player, known, state.catalog.tails === true),
    score,
    best,
    kills,
    killsTick: updateTickOf(tick),
    appearedAt: sync && old?.alive === alive ? old.appearedAt : time,
    crash: sameDeath ? old.crash : null,
  };
}

/**
 * @param {State} state
 * @param {Rider} rider
 * @param {Brief & Traits} to
 * @param {number} time The arena time at which the rider was there.
 */
export function moveRider(state, rider, to, time) {
  rider.alive = to.state === "alive";
  rider.ghost = isGhost(state, to);
  rider.x = to.x;
  rider.y = to.y;
  rider.angle = to.angle;
  rider.time = time;
  rider.pose = poseAt(to);
  rider.score = to.score;
  rider.best = Math.max(rider.best, to.score);
  rider.speed = to.speed;
  rider.gap = to.gap;
  rider.powers = to.powers ?? {};
}

/**
 * Ends a rider's life, and counts the kill for its killer.
 *
 * @param {State} state
 * @param {Rider} rider
 * @param {Death} message
 * @returns {Crash}
 */
export function crashRider(state, rider, message) {
  const { player, tick, killerId, contactX, contactY, best, kills, blast = false } = message;
  moveToDeath(state, rider, player, state.timeOf(tick));

  const cause = causeOf(player.id, killerId);
  const owner = cause === "other" ? state.riders.get(killerId ?? "") : undefined;
  if (owner && tick > owner.killsTick) owner.kills++;

  const time = state.shownAt(tick);
  const killer = owner?.player ?? null;
  // A blast's contact is its centre, which has an effect of its own.
  const { x, y } = blast ? player : { x: contactX, y: contactY };
  rider.crash = { time, x, y, victim: rider.player, cause, blast, killer };
  if (state.catalog.onFoot) rider.crash.fell = true;
  rider.best = best;
  rider.kills = kills;
  rider.killsTick = updateTickOf(tick);
  return rider.crash;
}

/**
 * @param {State} state
 * @param {Rider} rider
 * @param {Brief} to
 * @param {number} time
 */
function moveToDeath(state, rider, to, time) {
  const before = { x: rider.x, y: rider.y };
  const laidWall = !rider.gap && distance(before, to) <= state.reach(rider, {}, time - rider.time);
  moveRider(state, rider, to, time);
  if (state.catalog.onFoot) {
    rider.trail.update({ ...to, newSegments: [], gap: true });
  } else if (!laidWall) {
    // The open wall ends at the rider, and must not follow it over a gap. The update mends both.
    Object.assign(rider, before);
  }
}
