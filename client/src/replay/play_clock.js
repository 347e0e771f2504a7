/** @import { Marker } from "./types.js" */
import { TICK_RATE } from "./playback.js";

export const SPEEDS = [0.25, 0.5, 1, 2, 4];

/** A longer gap between frames, in milliseconds, is a stall or a hidden tab, and skips nothing. */
const LONGEST_FRAME_MS = 250;
/** A jump to a kill lands this many ticks before it. */
const RUN_UP = 90;
/** In play, "previous" passes over a landing this many ticks back, or it could go no further. */
const JUST_LANDED = 45;

/** Where in a recording the viewer is, and how fast that moves. */
export class PlayClock {
  playing = true;
  speed = 1;
  /** @type {number | null} */
  #now = null;
  #landings;

  /** @param {{firstTick: number, lastTick: number, markers: Marker[]}} info */
  constructor({ firstTick, lastTick, markers }) {
    this.first = firstTick;
    this.last = lastTick;
    /** With a fraction. */
    this.tick = firstTick;
    this.#landings = markers
      .filter(({ kind }) => kind === "kill")
      .map(({ tick }) => Math.max(firstTick, tick - RUN_UP));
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
    this.tick = Math.min(Math.max(tick, this.first), this.last);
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

  /** @param {1 | -1} step Goes to just before the next or the previous kill, if there is one. */
  jumpToKill(step) {
    const before = this.tick - (this.playing ? JUST_LANDED * this.speed : 0);
    const landing =
      step > 0
        ? this.#landings.find((tick) => tick > this.tick)
        : this.#landings.findLast((tick) => tick < before);
    this.seek(landing ?? this.tick);
  }
}
