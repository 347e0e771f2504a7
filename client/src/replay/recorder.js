/** @import { Sim } from "../sim/sim.js" */
/** @import { Store } from "./store.js" */
/** @import { Piece, Summary } from "./types.js" */
import { fromBase64 } from "../sim/instance.js";
import { newId, storeFault } from "./store.js";

/**
 * @typedef {object} Recording
 * @property {string} id
 * @property {number} serial
 * @property {Summary} summary
 * @property {Uint8Array<ArrayBuffer>[]} pieces
 * @property {number} saved How many of the pieces the store has confirmed.
 */

/** Moves what the sim records into the store. The sim decides where recordings start and end. */
export class Recorder {
  /** Kept in memory, so that it can be watched with no store. @type {Recording | null} */
  latest = null;
  /** @type {string | null} */
  #targetId = null;
  #warned = false;
  #sim;
  #store;
  #warn;

  /**
   * @param {Sim} sim
   * @param {Store} store
   * @param {(text: string) => void} warn Called at most once.
   */
  constructor(sim, store, warn) {
    this.#sim = sim;
    this.#store = store;
    this.#warn = warn;
  }

  /** @param {string | null} targetId Whom the camera is on. */
  follow(targetId) {
    if (targetId === this.#targetId) return;
    this.#targetId = targetId;
    this.#noteCamera();
  }

  /** Ends the recording under way, and saves it. */
  stop() {
    this.#sim.use(({ exports }) => exports.recordStop());
    return this.save();
  }

  /** Saves what has been recorded since the last call. It never rejects. */
  async save() {
    this.#noteCamera(); // the sim forgets it at a new login
    /** @type {Piece[] | null} */
    const pieces = this.#sim.use((go) => {
      // Each time, because the page's clock stands still while the computer sleeps.
      go.exports.setEpoch(Date.now() - performance.now());
      return go.json(go.exports.recordTake());
    });
    const grown = new Set(pieces?.map((piece) => this.#add(piece)));
    await Promise.all([...grown].map((recording) => this.#write(recording)));
  }

  #noteCamera() {
    const id = this.#targetId;
    if (id === null) return;
    this.#sim.use((go) => {
      go.write(id);
      go.exports.recordCamera();
    });
  }

  /** @param {Piece} piece */
  #add({ serial, summary, bytes }) {
    if (this.latest?.serial !== serial) {
      this.latest = { id: newId(), serial, summary, pieces: [], saved: 0 };
    }
    this.latest.summary = summary;
    this.latest.pieces.push(fromBase64(bytes));
    return this.latest;
  }

  /**
   * Writes all that is unconfirmed, so a write that failed leaves no gap in the file.
   *
   * @param {Recording} recording
   */
  async #write(recording) {
    const { saved, pieces } = recording;
    const count = pieces.length;
    try {
      await this.#store.write(recording, saved);
      recording.saved = Math.max(recording.saved, count);
      if (saved === 0) await this.#store.trim();
    } catch (error) {
      if (!this.#warned) this.#warn(`${storeFault(error)}, so new replays are not being saved.`);
      this.#warned = true;
    }
  }
}
