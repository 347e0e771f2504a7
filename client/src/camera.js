/** @import { State } from "./state.js" */

/** How long a spectator sees a crash before moving on to a living rider, in milliseconds. */
const LINGER_MS = 1200;

/** Decides which point of the arena is in the middle of the screen. */
export class Camera {
  x = 0;
  y = 0;
  /** The player whose rider is followed. @type {string | null} */
  targetId = null;
  #switched;

  /** @param {(id: string) => void} [switched] Called when a spectator moves to another rider. */
  constructor(switched = () => {}) {
    this.#switched = switched;
  }

  /**
   * @param {State} state
   * @param {boolean} spectating
   */
  update(state, spectating) {
    if (!spectating) this.targetId = state.ownId;
    else if (!this.#worthWatching(state)) this.cycle(state, 1);

    const target = state.riders.get(this.targetId ?? "");
    if (target) {
      this.x = target.pose.x;
      this.y = target.pose.y;
    } else if (state.settings) {
      this.x = this.y = state.settings.arenaSize / 2;
    }
  }

  /**
   * Follows the next or the previous living rider, if there is one.
   *
   * @param {State} state
   * @param {1 | -1} step
   */
  cycle(state, step) {
    const riders = [...state.riders.values()];
    if (step < 0) riders.reverse();
    const after = riders.findIndex((rider) => rider.player.id === this.targetId) + 1;
    const next = [...riders.slice(after), ...riders].find((rider) => rider.alive);
    if (!next || next.player.id === this.targetId) return;
    this.targetId = next.player.id;
    this.#switched(this.targetId);
  }

  /**
   * Whether the camera still rests on the own crash, when a key is more likely a last desperate
   * turn than a wish to look elsewhere.
   *
   * @param {State} state
   */
  lingersOnOwn(state) {
    return this.targetId === state.ownId && this.#worthWatching(state);
  }

  /** @param {State} state */
  #worthWatching(state) {
    const target = state.riders.get(this.targetId ?? "");
    if (!target) return false;
    return target.alive || (target.crash !== null && state.time - target.crash.time < LINGER_MS);
  }
}
