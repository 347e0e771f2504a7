/** @import { Marker } from "./types.js" */

import { clamp } from "../model/geometry.js";
import { TICK_RATE } from "./playback.js";

export const SPEEDS = [0.25, 0.5, 1, 2, 4];

/** A longer gap between frames, in milliseconds, is a stall or a hidden tab, and skips nothing. */
const LONGEST_FRAME_MS = 250;
/** A jump to a kill lands this many ticks before it. */
const RUN_UP = 90;
/** A jump to a fall lands at least this many ticks before the hit that led to it. */
const HIT_RUN_UP = 60;
/** For this many ticks after the kill that was jumped to, the next jump counts from that kill. */
const AFTERMATH = 180;
/** In play, "previous" passes over a landing this many ticks back, or it could go no further. */
const JUST_LANDED = 45;

/**
 * The tick from which a kill is worth watching.
 *
 * @param {Marker} kill
 */
export function runUpTo({ tick, hitTick = Infinity }) {
  return Math.min(tick - RUN_UP, hitTick - HIT_RUN_UP);
}

/**
 * Two riders who meet head on are one sight.
 *
 * @param {Marker} kill
 * @param {Marker | undefined} other
 */
function isSameCrash(kill, other) {
  const mutual = kill.killerId === other?.playerId && kill.playerId === other?.killerId;
  return mutual && kill.tick === other?.tick;
}

/** Where in a recording the viewer is, and how fast that moves. */
export class PlayClock {
  playing = true;
  speed = 1;
  /** @type {number | null} */
  #now = null;
  #kills;
  /** Which of the kills was jumped to last. */
  #visited = -1;

  /** @param {{firstTick: number, lastTick: number, markers: Marker[]}} info */
  constructor({ firstTick, lastTick, markers }) {
    this.first = firstTick;
    this.last = lastTick;
    /** The tick that is shown, with its fraction. */
    this.tick = firstTick;
    this.#kills = markers
      .filter(({ kind }) => kind === "kill")
      .filter((kill, i, kills) => !isSameCrash(kill, kills[i - 1]));
  }

  /** @param {number} now Local milliseconds. */
  advance(now) {
    const passed = Math.min(now - (this.#now ?? now), LONGEST_FRAME_MS);
    this.#now = now;
    if (!this.playing) return;
    this.seek(this.tick + (passed * this.speed * TICK_RATE) / 1000);
    this.playing = this.tick < this.last;
  }

  /** @param {number} tick */
  seek(tick) {
    this.tick = clamp(tick, this.first, this.last);
  }

  /** Pauses or plays. At the end it starts again. */
  toggle() {
    this.playing = !this.playing;
    if (this.playing && this.tick === this.last) this.tick = this.first;
  }

  /** @param {1 | -1} step Pauses on the next or the previous whole tick. */
  step(step) {
    this.playing = false;
    this.seek((step > 0 ? Math.floor(this.tick) : Math.ceil(this.tick)) + step);
  }

  /** @param {1 | -1} step */
  changeSpeed(step) {
    this.speed = SPEEDS[SPEEDS.indexOf(this.speed) + step] ?? this.speed;
  }

  /**
   * Goes to just before the next or the previous kill. Kills that are moments apart, or on one
   * tick, may be far apart in the arena, so each gets a jump of its own.
   *
   * @param {1 | -1} step
   * @returns {Marker | undefined} The kill, if there is one that way.
   */
  jumpToKill(step) {
    const index = step > 0 ? this.#nextKill() : this.#previousKill();
    const kill = this.#kills[index];
    if (!kill) return undefined;
    this.#visited = index;
    this.seek(runUpTo(kill));
    return kill;
  }

  #nextKill() {
    if (this.#sinceLanding() !== null) return this.#visited + 1;
    return this.#kills.findIndex(({ tick }) => tick > this.tick);
  }

  #previousKill() {
    const since = this.#sinceLanding();
    if (since === null) return this.#kills.findLastIndex(({ tick }) => tick <= this.tick);
    const justLanded = since <= (this.playing ? JUST_LANDED * this.speed : 0);
    return justLanded ? Math.max(0, this.#visited - 1) : this.#visited;
  }

  /** The ticks since the last jump's landing, or null if its kill is no longer what is on show. */
  #sinceLanding() {
    const kill = this.#kills[this.#visited];
    if (!kill) return null;
    const since = this.tick - Math.max(this.first, runUpTo(kill));
    return since >= 0 && this.tick <= kill.tick + AFTERMATH ? since : null;
  }
}
