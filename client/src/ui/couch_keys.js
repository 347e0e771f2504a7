/** @import { Bindings } from "../input/bindings.js" */
/** @import { KeyLabels } from "../input/key_labels.js" */
/** @import { SetControl } from "../input/key_sets.js" */
/** @import { Couch } from "../net/couch.js" */
import { keySets, keySource, SET_CONTROLS } from "../input/key_sets.js";

/** @typedef {Record<SetControl, string>} Caps What is printed on a player's keys or buttons. */

/** @type {Caps} */
export const PAD_CAPS = { left: "◀", right: "▶", jump: "A", dash: "B", fire: "X" };

/** Names the keys of each player at this screen, as the keyboard's layout prints them. */
export class CouchKeys {
  #couch;
  #keys;

  /**
   * @param {Couch} couch
   * @param {{bindings: Bindings, labels: KeyLabels}} keys
   */
  constructor(couch, keys) {
    this.#couch = couch;
    this.#keys = keys;
  }

  /**
   * @param {number} seat
   * @returns {Caps | null} Null for a seat that nobody steers.
   */
  capsAt(seat) {
    const { bindings } = this.#keys;
    if (seat === 0) return this.#caps((control) => bindings.codeOf(control));
    const source = this.#couch.players.find((player) => player.seat === seat)?.source;
    if (!source) return null;
    const set = keySets(bindings).find((_, index) => keySource(index) === source);
    return set ? this.#caps((control) => set[control]) : PAD_CAPS;
  }

  /** The keys with which somebody else could join. */
  get joinCaps() {
    const { bindings, labels } = this.#keys;
    const free = keySets(bindings).filter((_, index) => !this.#couch.playerOf(keySource(index)));
    return free.map((set) => labels.of(set.left));
  }

  /** @param {(control: SetControl) => string} codeOf */
  #caps(codeOf) {
    const entries = SET_CONTROLS.map((control) => [control, this.#keys.labels.of(codeOf(control))]);
    return /** @type {Caps} */ (Object.fromEntries(entries));
  }
}
