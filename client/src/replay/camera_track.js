// The last moments of a recording, as a 3D camera needs them. Angles are radians.

import { clamp, turnBetween } from "../model/geometry.js";
/** @import { Update } from "../net/protocol.js" */
/** @import { Recorded } from "./playback.js" */
import { heightIn } from "../model/on_foot.js";

/** @typedef {{yaw: number, pitch: number}} Angles */
/** @typedef {Angles & {type: "orbit", in3d: boolean}} OrbitMessage Its angles are in `STEPS`. */
/** @typedef {{tick: number, value: number}} Sample */

/**
 * @typedef {object} Moment One update.
 * @property {number} tick
 * @property {Update["players"]} players
 * @property {Set<string>} spawned Whose life began since the update before.
 * @property {Angles | null} orbit The recorder's camera.
 */

/** A file has this many yaws to the turn, and as many pitches from straight up to straight down. */
const STEPS = 4096;
/** No camera looks further up or down than this, whatever a file says. */
export const STEEPEST = 1.5;
/** The ticks that are remembered. No mean may reach further back than a seek has played. */
const MEMORY = 190;
/** Updates come unevenly, so the recorder's camera is smoothed over this many ticks. */
const ORBIT_TICKS = 6;

/**
 * A camera as the sim takes it. A negative pitch is the view from above.
 *
 * @param {Angles | null} orbit
 * @returns {Angles}
 */
export function stepsOf(orbit) {
  if (!orbit) return { yaw: 0, pitch: -1 };
  const yaw = Math.round((orbit.yaw / (2 * Math.PI)) * STEPS) & (STEPS - 1);
  return { yaw, pitch: Math.max(0, Math.round((orbit.pitch / Math.PI + 0.5) * STEPS)) };
}

/** @param {Angles} steps */
function anglesOf({ yaw, pitch }) {
  const downward = (pitch / STEPS - 0.5) * Math.PI;
  return {
    yaw: (yaw / STEPS) * 2 * Math.PI,
    pitch: clamp(downward, -STEEPEST, STEEPEST),
  };
}

/**
 * Adds whole turns to angles, so that each is the shortest way on from the one before.
 *
 * @param {Sample[]} samples
 */
function unwound(samples) {
  let value = samples[0]?.value ?? 0;
  return samples.map((sample) => {
    value += turnBetween(value, sample.value);
    return { tick: sample.tick, value };
  });
}

/**
 * Replaces each angle by the way that those of some ticks up to it point together. Glances to
 * either side then cancel, where their turns could add up to a whole one.
 *
 * @param {Sample[]} samples
 * @param {number} ticks
 */
function prevailing(samples, ticks) {
  const ways = samples.map(({ tick, value }) => ({ tick, x: Math.cos(value), y: Math.sin(value) }));
  return ways.map(({ tick }, last) => {
    let x = 0;
    let y = 0;
    for (let i = last; i >= 0 && ways[i].tick >= tick - ticks; i--) {
      x += ways[i].x;
      y += ways[i].y;
    }
    return { tick, value: Math.atan2(y, x) };
  });
}

/**
 * The mean of a line through some samples, over the ticks before one. The middle of that time
 * weighs most, so a sudden change gives a move with a gentle start and end.
 *
 * @param {Sample[]} samples At least one, in order. Beyond them the line is level.
 * @param {number} now
 * @param {number} ticks
 */
function meanOf(samples, now, ticks) {
  let sum = 0;
  let weights = 0;
  let next = 0;
  for (let age = ticks - 1; age >= 0; age--) {
    const tick = now - age;
    while (next < samples.length - 1 && samples[next].tick < tick) next++;
    const to = samples[next];
    const from = samples[Math.max(0, next - 1)];
    const share = to === from ? 1 : Math.min(1, (tick - from.tick) / (to.tick - from.tick));
    const weight = Math.sin((Math.PI * (age + 0.5)) / ticks);
    sum += weight * (from.value + share * (to.value - from.value));
    weights += weight;
  }
  return sum / weights;
}

/**
 * Remembers the updates round the drawn tick. A live camera eases from frame to frame, but a
 * replay's takes means of these, so that it is in the same place after a seek.
 */
export class CameraTrack {
  /** Oldest first. The last is the first after the drawn tick. @type {Moment[]} */
  #moments = [];
  /** @type {Angles | null} */
  #orbit = null;
  /** @type {Set<string>} */
  #spawned = new Set();
  #tick = 0;

  /** @param {Recorded} message Each of them, as it is read. */
  take(message) {
    if (message.type === "orbit") {
      this.#orbit = message.in3d ? anglesOf(message) : null;
    } else if (message.type === "gamePlayerSpawn" && !message.sync) {
      this.#spawned.add(message.player.id);
    } else if (message.type === "gameUpdate") {
      const { tick, players } = message;
      this.#moments.push({ tick, players, spawned: this.#spawned, orbit: this.#orbit });
      this.#spawned = new Set();
    }
  }

  /** @param {number} tick The drawn one. It never goes back. */
  goTo(tick) {
    this.#tick = tick;
    while (this.#moments[1]?.tick <= tick - MEMORY) this.#moments.shift();
  }

  /** The recorder's camera. Null where that was from above. @returns {Angles | null} */
  get orbit() {
    const moments = this.#shot((moment, before) => !moment.orbit || !before.orbit);
    const seen = moments.flatMap(({ tick, orbit }) => (orbit ? { tick, ...orbit } : []));
    if (seen.length === 0) return null;
    const yaws = unwound(seen.map(({ tick, yaw }) => ({ tick, value: yaw })));
    const pitches = seen.map(({ tick, pitch }) => ({ tick, value: pitch }));
    return {
      yaw: turnBetween(0, meanOf(yaws, this.#tick, ORBIT_TICKS)),
      pitch: meanOf(pitches, this.#tick, ORBIT_TICKS),
    };
  }

  /**
   * Which way a rider has faced, smoothed. Null if it has not been seen.
   *
   * @param {string | null} id
   * @param {{steady: number, swing: number}} ticks Those over which glances cancel, and those that a turn then takes.
   */
  heading(id, { steady, swing }) {
    const samples = this.#lifeOf(id).map(({ tick, angle }) => ({ tick, value: angle }));
    if (samples.length === 0) return null;
    return turnBetween(0, meanOf(unwound(prevailing(samples, steady)), this.#tick, swing));
  }

  /**
   * How high a rider has been, over some ticks. One that is out keeps its last height for as long
   * as the track remembers it.
   *
   * @param {string | null} id
   * @param {number} ticks
   */
  height(id, ticks) {
    const samples = this.#lifeOf(id)
      .filter(({ state }) => state === "alive")
      .map(({ tick, powers }) => ({ tick, value: heightIn(powers) }));
    return samples.length === 0 ? 0 : meanOf(samples, this.#tick, ticks);
  }

  /** @param {string | null} id */
  #lifeOf(id) {
    return this.#shot(({ spawned }) => spawned.has(id ?? "")).flatMap(({ tick, players }) => {
      const rider = players.find((player) => player.id === id);
      return rider ? { tick, angle: rider.angle, state: rider.state, powers: rider.powers } : [];
    });
  }

  /**
   * The moments that no cut parts from the drawn one.
   *
   * @param {(moment: Moment, before: Moment) => boolean} isCut
   */
  #shot(isCut) {
    /** @type {Moment[]} */
    let shot = [];
    for (const moment of this.#moments) {
      const before = shot.at(-1);
      if (before && isCut(moment, before)) {
        if (moment.tick > this.#tick) break;
        shot = [];
      }
      shot.push(moment);
    }
    return shot;
  }
}
