// The effects of the moves that players at this page make on foot. Prediction shows each at once,
// and the server's own word of it, a round trip later, must not show it again.

/** @import { Move } from "./catalog.js" */
/** @import { Effect } from "../net/protocol.js" */
/** @import { State } from "./state.js" */
/** @import { Rider } from "./rider.js" */
import { velocityOf } from "./on_foot.js";
import { powerOf } from "./powers.js";

/** A move whose moment is further back than this many ticks is left to the server to tell. */
const FRESH_TICKS = 5;

export class OwnMoves {
  /** The ticks of the latest effects that were shown, by player and button. @type {Map<string, number[]>} */
  #shown = new Map();
  /** Each own rider's height in the frame before. @type {Map<string, number>} */
  #heights = new Map();

  /**
   * The effects that a predicted rider's moves have come to since the frame before.
   *
   * @param {State} state
   * @param {Rider} rider
   * @returns {Effect[]}
   */
  foresee(state, rider) {
    const { id: playerId } = rider.player;
    const { x, y, height } = rider.pose;
    // A jump from the floor may be drawn up to a tick before its powers change.
    const wasInAir = Math.abs(this.#heights.get(playerId) ?? 0) > Math.abs(velocityOf(rider).up);
    this.#heights.set(playerId, height);

    const effects = [];
    for (const { move } of state.catalog.rules ?? []) {
      const until = move && powerOf(rider, move.until);
      if (!move?.effect || !until) continue;
      const tick = until - move.ticks + (move.strike?.windUp ?? 0);
      const age = state.drawnTick - tick;
      if (age < -1 || age > FRESH_TICKS) continue;
      const isNew = this.#claim(playerId, move, tick);
      if (!isNew) continue;
      const kind = (wasInAir && move.airEffect) || move.effect;
      effects.push({ kind, tick, x, y, playerId });
    }
    return effects;
  }

  /**
   * Whether an effect from the server is one that has been shown. If not, it now counts as shown.
   *
   * @param {State} state
   * @param {Effect} effect
   */
  repeats(state, { kind, tick, playerId }) {
    if (!playerId || !state.isMine(playerId)) return false;
    const moves = state.catalog.rules?.flatMap(({ move }) => move ?? []);
    const move = moves?.find(({ effect, airEffect }) => kind === effect || kind === airEffect);
    return move !== undefined && !this.#claim(playerId, move, tick);
  }

  /**
   * The server may take a press a little later than was predicted. Two moments that are closer than
   * a move's cooldown are therefore one.
   *
   * @param {string} playerId
   * @param {Move} move
   * @param {number} tick
   * @returns {boolean} Whether the moment is a new one.
   */
  #claim(playerId, { button, cooldown }, tick) {
    const key = `${playerId} ${button}`;
    const shown = this.#shown.get(key) ?? [];
    if (shown.some((other) => Math.abs(other - tick) < Math.max(1, cooldown))) return false;
    this.#shown.set(key, [...shown.slice(-2), tick]);
    return true;
  }
}
