/** @import { SetControl } from "../input/key_sets.js" */
/** @import { Keys } from "../input/keys.js" */
/** @import { State } from "../model/state.js" */
/** @import { Couch } from "../net/couch.js" */
/** @import { Action } from "../net/protocol.js" */
/** @import { Options } from "./options.js" */
import { keySource } from "../input/key_sets.js";

/** @typedef {{steer: string[]} & Record<Action, string>} Caps What is printed on a player's keys or buttons. */

/** @type {Caps} */
export const PAD_CAPS = { steer: ["Stick"], jump: "A", dash: "B", fire: "X", heavy: "RT" };

/** @type {SetControl[]} */
const DIRECTIONS = ["up", "left", "down", "right"];

/** Names the keys of each player at this screen, as the keyboard's layout prints them. */
export class CouchKeys {
  #parts;

  /** @param {{couch: Couch, keys: Keys, options: Options, state: State}} parts */
  constructor(parts) {
    this.#parts = parts;
  }

  /**
   * @param {number} seat
   * @returns {Caps | null} Null for a seat that nobody steers.
   */
  capsAt(seat) {
    const { couch, keys, options, state } = this.#parts;
    const onFoot = state.catalog.onFoot === true;
    if (seat === 0) {
      return this.#caps((control) => keys.bindings.codeOf(control), onFoot || !options.turns);
    }
    const source = couch.players.find((player) => player.seat === seat)?.source;
    if (!source) return null;
    const set = keys.sets.find((_, index) => keySource(index) === source);
    return set ? this.#caps((control) => set[control] ?? "", onFoot) : PAD_CAPS;
  }

  /** The key with which the next player would join, if one could. */
  get joinCap() {
    const { couch, keys } = this.#parts;
    const free = keys.sets.find((_, index) => !couch.playerOf(keySource(index)));
    return free && couch.hasRoom ? keys.labels.of(free.left) : undefined;
  }

  /**
   * @param {(control: SetControl) => string} codeOf
   * @param {boolean} fourWays Whether the player has four directions, and not two.
   * @returns {Caps}
   */
  #caps(codeOf, fourWays) {
    /** @param {SetControl} control */
    const cap = (control) => this.#parts.keys.labels.of(codeOf(control));
    return {
      // Four keys are one cap, to fit where the others have two.
      steer: fourWays ? [DIRECTIONS.map(cap).join("")] : [cap("left"), cap("right")],
      jump: cap("jump"),
      dash: cap("dash"),
      fire: cap("fire"),
      heavy: cap("heavy"),
    };
  }
}
