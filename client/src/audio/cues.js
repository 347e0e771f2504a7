// The sounds of a game on foot that no message starts: they follow from the poses, the predicted
// powers and the floor's schedule.

/** @import { Note } from "../model/catalog.js" */
/** @import { State } from "../model/state.js" */
/** @import { Rider } from "../model/rider.js" */
import { moveOn, named } from "../model/catalog.js";
import { floorOf } from "../model/floor.js";
import { strikeOf } from "../model/strikes.js";

/** Frames further apart than this many milliseconds have a seek or a pause between them. */
const LONGEST_FRAME_MS = 500;
/** A drop of less than this many arena units is a step, and makes no sound. */
const LEAST_DROP = 20;
/** A wind-up of fewer ticks is over before it could be heard. */
const LEAST_WIND_UP = 10;

/** @type {Note[]} */
export const LANDING = [
  { wave: "sine", from: 150, to: 60, seconds: 0.1, volume: 0.3 },
  { wave: "noise", from: 1200, to: 300, seconds: 0.06, volume: 0.12 },
];

/** Three beeps, in time with the flashes. @type {Note[]} */
export const TILES_WARNING = [0, 0.5, 1].map((delay) => ({
  wave: "square",
  from: 622.3,
  seconds: 0.14,
  volume: 0.12,
  delay,
}));

/** @type {Note[]} */
export const TILES_CRUMBLING = [
  { wave: "sine", from: 70, to: 28, seconds: 1.2, volume: 0.5 },
  { wave: "noise", from: 2400, to: 90, seconds: 1.3, volume: 0.4 },
  { wave: "noise", from: 1500, to: 200, seconds: 0.25, volume: 0.25, delay: 0.15 },
  { wave: "noise", from: 900, to: 150, seconds: 0.25, volume: 0.18, delay: 0.35 },
];

/** @type {Note[]} */
export const WIND_UP = [{ wave: "sawtooth", from: 130, to: 780, seconds: 0.6, volume: 0.14 }];

/** @typedef {{notes: Note[], rider?: Rider}} Cue One with no rider is heard alike everywhere. */

/**
 * What a rider was doing in a frame. `peak` is the greatest height since it left the floor.
 *
 * @typedef {{peak: number, windsUp: boolean}} Bearing
 */

export class Cues {
  #time = Number.NaN;
  /** What each rider was doing in the frame before, by player ID. @type {Map<string, Bearing>} */
  #bearings = new Map();
  /** How many steps of the floor's schedule were flashing or gone, and how many gone. */
  #floor = { warned: 0, fallen: 0 };
  /** The predicted effects that have been heard. @type {WeakSet<object>} */
  #heard = new WeakSet();

  /**
   * What has begun since the frame before.
   *
   * @param {State} state
   * @returns {Cue[]}
   */
  next(state) {
    const elapsed = state.time - this.#time;
    this.#time = state.time;
    const cues = [...this.#ofFloor(state), ...this.#ofRiders(state), ...this.#ofOwnMoves(state)];
    return Math.abs(elapsed) < LONGEST_FRAME_MS ? cues : [];
  }

  /** @param {State} state */
  *#ofFloor(state) {
    const steps = floorOf(state)?.steps ?? [];
    const fallen = steps.filter(({ fallenMs }) => fallenMs !== null).length;
    const warned = fallen + steps.filter((step) => step.warned > 0).length;
    if (warned > this.#floor.warned) yield { notes: TILES_WARNING };
    if (fallen > this.#floor.fallen) yield { notes: TILES_CRUMBLING };
    this.#floor = { warned, fallen };
  }

  /** @param {State} state */
  *#ofRiders(state) {
    if (!state.catalog.onFoot) return;
    const earlier = this.#bearings;
    this.#bearings = new Map();
    for (const [id, rider] of state.riders) {
      if (!rider.alive) continue;
      const before = earlier.get(id) ?? { peak: 0, windsUp: false };
      const { height } = rider.pose;
      const isDown = Math.abs(height) < 1;
      const windsUp = isInLongWindUp(state, rider);
      if (isDown && before.peak > LEAST_DROP) yield { notes: LANDING, rider };
      if (windsUp && !before.windsUp) yield { notes: WIND_UP, rider };
      const peak = height < 1 ? 0 : Math.max(height, before.peak);
      this.#bearings.set(id, { peak, windsUp });
    }
  }

  /** @param {State} state */
  *#ofOwnMoves({ effects, catalog }) {
    for (const effect of effects) {
      if (!effect.foreseen || this.#heard.has(effect)) continue;
      this.#heard.add(effect);
      yield { notes: named(catalog.effects, effect.kind)?.sound ?? [] };
    }
  }
}

/**
 * @param {State} state
 * @param {Rider} rider
 */
function isInLongWindUp(state, rider) {
  const strike = strikeOf(state, rider);
  if (strike?.phase !== "windUp") return false;
  return (moveOn(state.catalog, strike.button)?.move.strike?.windUp ?? 0) >= LEAST_WIND_UP;
}
