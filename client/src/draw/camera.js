/** @import { View } from "./view.js" */
/** @import { Point } from "../model/geometry.js" */
/** @import { State } from "../model/state.js" */
/** @import { Rider } from "../model/rider.js" */
import { NORTH, Orbit } from "./orbit.js";
import { placeOf } from "./view.js";

/**
 * How long a camera rests on a crash before moving on to a living rider, in milliseconds. It must be
 * within a replay's `LEAD_IN`, or a seek would not know of the crash.
 */
const LINGER_MS = 1200;

/**
 * Whether a player rides, crashed a moment ago, or is about to return by itself.
 *
 * @param {State} state
 * @param {string | null} id
 */
export function worthWatching({ riders, time, catalog }, id) {
  const rider = riders.get(id ?? "");
  if (rider && catalog.comeback) return true;
  return rider?.alive || time - (rider?.crash?.time ?? -Infinity) < LINGER_MS;
}

/**
 * The next or the previous player in a list who has a living rider, wrapping around.
 *
 * @param {State} state
 * @param {string[]} ids
 * @param {string | null} current
 * @param {1 | -1} step
 */
export function nextLiving({ riders }, ids, current, step) {
  const order = step < 0 ? [...ids].reverse() : ids;
  const after = order.indexOf(current ?? "") + 1;
  return [...order.slice(after), ...order].find((id) => riders.get(id)?.alive);
}

/** Decides whom the picture follows. `framing.js` places that rider on the screen. */
export class Camera {
  /** The followed point, which is also where sounds are heard. */
  x = 0;
  y = 0;
  /** That point's height over the floor, in a 3D picture. */
  height = 0;
  /** Whether the player wants 3D, in the kind of arena that they are in. */
  wants3D = false;
  /** The direction of a 3D picture, or null to ask for one from above. @type {{yaw: number, pitch: number} | null} */
  orbit = null;
  /** What the player's devices turn. */
  aim = new Orbit();
  /** Whether to show the whole arena, as a TV and a shared keyboard need. */
  whole = false;
  /** How the renderer is to frame the followed point. @type {"follow" | "whole"} */
  shot = "follow";
  /** What the latest frame showed. @type {View | null} */
  view = null;
  /** The player whose rider is followed. @type {string | null} */
  targetId = null;
  #switched;
  /** Names the life that the orbit last jumped behind. */
  #life = "";

  /** @param {(id: string) => void} [switched] Called when a spectator moves to another rider. */
  constructor(switched = () => {}) {
    this.#switched = switched;
  }

  /**
   * @param {State} state
   * @param {boolean} spectating
   * @param {number} [now] In milliseconds.
   */
  update(state, spectating, now = performance.now()) {
    // A large arena is known only near one rider, so it cannot be shown whole.
    this.shot = this.whole && !state.summary ? "whole" : "follow";
    if (!spectating) this.targetId = state.ownId;
    else if (!worthWatching(state, this.targetId)) this.cycle(state, 1);

    const target = state.riders.get(this.targetId ?? "");
    if (target && this.shot === "follow") {
      this.x = target.pose.x;
      this.y = target.pose.y;
    } else if (state.settings) {
      this.x = state.settings.arenaSize / 2;
      this.y = this.x;
    }
    this.orbit = this.#orbitAbout(state, target, now);
    this.height = this.orbit && this.shot === "follow" ? this.aim.height : 0;
  }

  /** @param {State} state Swings the orbit behind the followed rider. */
  recentre(state) {
    const target = state.riders.get(this.targetId ?? "");
    if (target) this.aim.recentre(target.pose.angle);
  }

  /** Whether the latest frame followed a rider in 3D. It did not if 3D was asked for and could not be had. */
  get isBehind() {
    return this.orbit !== null && this.shot === "follow" && this.view?.yaw !== undefined;
  }

  /**
   * @param {State} state
   * @param {Rider | undefined} target
   * @param {number} now
   */
  #orbitAbout({ catalog, ownId }, target, now) {
    if (!this.wants3D || (this.whole && !catalog.onFoot)) {
      this.#life = "";
      return null;
    }
    if (this.shot === "whole") return { yaw: NORTH, pitch: this.aim.pitch };

    // Whoever watches others on foot keeps their own direction from one figure to the next.
    const life = `${this.targetId} ${target?.appearedAt}`;
    const cuts = !catalog.onFoot || this.targetId === ownId;
    if (target && cuts && life !== this.#life) {
      this.#life = life;
      this.aim.cutTo(target);
    }
    return catalog.onFoot ? this.aim.circle(target, now) : this.aim.chase(target, now);
  }

  /**
   * Where the latest frame drew a point of the arena, in CSS pixels from the canvas's corner.
   *
   * @param {Point} point
   * @returns {Point | null}
   */
  onScreen(point) {
    return this.view && placeOf(this.view, point, this.view.ratio);
  }

  /**
   * Follows the next or the previous living rider, if there is one.
   *
   * @param {State} state
   * @param {1 | -1} step
   */
  cycle(state, step) {
    const next = nextLiving(state, [...state.riders.keys()], this.targetId, step);
    if (!next || next === this.targetId) return;
    this.targetId = next;
    this.#switched(this.targetId);
  }

  /**
   * Whether the camera still rests on the own crash, when a key is more likely a last desperate
   * turn than a wish to look elsewhere.
   *
   * @param {State} state
   */
  lingersOnOwn(state) {
    return this.targetId === state.ownId && worthWatching(state, this.targetId);
  }
}
