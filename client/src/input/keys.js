/** @import { State } from "../model/state.js" */
/** @import { Couch } from "../net/couch.js" */
import { Bindings } from "./bindings.js";
import { KeyLabels } from "./key_labels.js";
import { keySets } from "./key_sets.js";

/** The keys of everybody at this keyboard, for the arena that they are in. */
export class Keys {
  labels = new KeyLabels();
  /** The first player's keys on a cycle. They lie under one hand, so they also serve on foot at a shared keyboard. */
  oneHand = new Bindings();
  /** A lone player's keys on foot. */
  onFoot = new Bindings(this.oneHand);
  #state;
  #couch;

  /**
   * @param {State} state
   * @param {Couch} couch
   */
  constructor(state, couch) {
    this.#state = state;
    this.#couch = couch;
  }

  /** The first player's keys in this arena. */
  get bindings() {
    const shared = this.#couch.players.some(({ source }) => source?.startsWith("keys"));
    return this.#state.catalog.onFoot && !shared ? this.onFoot : this.oneHand;
  }

  /** The further players' keys in this arena. */
  get sets() {
    return keySets(this.oneHand, this.#state.catalog.onFoot);
  }
}
