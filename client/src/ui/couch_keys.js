/** @import { Bindings, Control } from "../input/bindings.js" */
/** @import { KeyLabels } from "../input/key_labels.js" */
/** @import { SetControl } from "../input/key_sets.js" */
/** @import { Couch } from "../net/couch.js" */
/** @import { Action } from "../net/protocol.js" */
/** @import { Options } from "./options.js" */
import { keySets, keySource, SET_CONTROLS } from "../input/key_sets.js";

/** @typedef {{steer: string[]} & Record<Action, string>} Caps What is printed on a player's keys or buttons. */

/** @type {Caps} */
export const PAD_CAPS = { steer: ["Stick"], jump: "A", dash: "B", fire: "X" };

/** @type {Control[]} */
const AIMING = ["up", "left", "down", "right"];

/** Names the keys of each player at this screen, as the keyboard's layout prints them. */
export class CouchKeys {
  #couch;
  #keys;
  #options;

  /**
   * @param {Couch} couch
   * @param {{bindings: Bindings, labels: KeyLabels}} keys
   * @param {Options} options
   */
  constructor(couch, keys, options) {
    this.#couch = couch;
    this.#keys = keys;
    this.#options = options;
  }

  /**
   * @param {number} seat
   * @returns {Caps | null} Null for a seat that nobody steers.
   */
  capsAt(seat) {
    const { bindings } = this.#keys;
    if (seat === 0) {
      const caps = this.#caps((control) => bindings.codeOf(control));
      const aims = AIMING.map((control) => this.#keys.labels.of(bindings.codeOf(control)));
      // Four keys are one cap, to fit where the others have two.
      return this.#options.turns ? caps : { ...caps, steer: [aims.join("")] };
    }
    const source = this.#couch.players.find((player) => player.seat === seat)?.source;
    if (!source) return null;
    const set = keySets(bindings).find((_, index) => keySource(index) === source);
    return set ? this.#caps((control) => set[control]) : PAD_CAPS;
  }

  /** The key with which the next player would join, if one could. */
  get joinCap() {
    const { bindings, labels } = this.#keys;
    const free = keySets(bindings).find((_, index) => !this.#couch.playerOf(keySource(index)));
    return free && this.#couch.hasRoom ? labels.of(free.left) : undefined;
  }

  /**
   * @param {(control: SetControl) => string} codeOf
   * @returns {Caps}
   */
  #caps(codeOf) {
    const [left, right, jump, dash, fire] = SET_CONTROLS.map((control) =>
      this.#keys.labels.of(codeOf(control)),
    );
    return { steer: [left, right], jump, dash, fire };
  }
}
