/** @import { Angles } from "./camera_track.js" */
/** @import { Sim } from "../sim/sim.js" */
/** @import { Store } from "./store.js" */
/** @import { Piece, Summary } from "./types.js" */

import { fromBase64 } from "../sim/instance.js";
import { playTime } from "../time/play_time.js";
import { stepsOf } from "./camera_track.js";
import { askToPersist } from "./persistence.js";
import { newId, storeFault } from "./store.js";

/**
 * @typedef {object} Recording
 * @property {string} id
 * @property {Summary} summary
 * @property {Uint8Array<ArrayBuffer>[]} pieces
 * @property {number} saved How many of the pieces the store has confirmed.
 * @property {string} [replaces] The ID of the part before a reload, all of which it holds.
 */

/** Moves what the sim records into the store. The sim decides where recordings start and end. */
export class Recorder {
  /** Kept in memory, so that it can be watched with no store. @type {Recording | null} */
  latest = null;
  /** The recording that the sim's last piece was of. @type {Recording & {serial: number} | null} */
  #growing = null;
  /** The ID of the stored recording that the sim has been offered. @type {string | undefined} */
  #offeredId;
  /** How many searches of the store are under way. */
  #searches = 0;
  /** @type {string | null} */
  #ownId = null;
  /** @type {string | null} */
  #targetId = null;
  #warned = false;
  #parts;

  /**
   * @param {{sim: Sim, simLoaded: Promise<void>, store: Store, ownId: () => string | null,
   *   warn: (text: string) => void}} parts `ownId` is null without a seat. `warn` is called at
   *   most once.
   */
  constructor(parts) {
    this.#parts = parts;
  }

  /** On taking a seat, looks for the match that the same seat recorded before a reload. */
  async noteSeat() {
    const ownId = this.#parts.ownId();
    if (ownId === this.#ownId) return;
    this.#ownId = ownId;
    if (ownId === null) return;

    this.#searches++;
    // With no store the match starts a new recording, whose first write reports the fault.
    await this.#offerEarlierMatch(ownId).catch(() => {});
    this.#searches--;
    await this.save();
  }

  /** Goes on with a match that `stop` ended, when the browser brings back a page that it had left. */
  resume() {
    this.#ownId = null;
    this.noteSeat();
  }

  /** @param {string | null} targetId Whom the camera is on. */
  follow(targetId) {
    if (targetId === this.#targetId) return;
    this.#targetId = targetId;
    this.#noteCamera();
  }

  /** @param {Angles | null} orbit Which way the camera looks, or null from above. */
  look(orbit) {
    const { yaw, pitch } = stepsOf(orbit);
    this.#parts.sim.use(({ exports }) => exports.recordOrbit(yaw, pitch));
  }

  /** Ends the recording under way, and saves it. */
  stop() {
    this.#parts.sim.use(({ exports }) => exports.recordStop());
    return this.save();
  }

  /** Saves what has been recorded since the last call. It never rejects. */
  async save() {
    const { sim } = this.#parts;
    this.noteSeat(); // A hidden tab has no frames in which to notice a new one.
    this.#noteCamera(); // The sim forgets it at a new login.
    // The epoch is set each time, because the page's clock stands still while the computer sleeps.
    sim.use(({ exports }) => exports.setEpoch(Date.now() - playTime()));
    // Once its first piece is taken, a recording can no longer be joined to an earlier one.
    if (this.#searches > 0) return;

    /** @type {Piece[] | null} */
    const pieces = sim.use((go) => go.json(go.exports.recordTake()));
    const grown = new Set(pieces?.map((piece) => this.#add(piece)));
    if (pieces?.some(({ last, summary }) => last && summary.winner)) askToPersist();
    await Promise.all([...grown].map((recording) => this.#write(recording)));
  }

  /** @param {string} ownId */
  async #offerEarlierMatch(ownId) {
    const { sim, simLoaded, store } = this.#parts;
    const [earlier] = (await store.list())
      .filter(({ summary }) => summary.kind === "match" && summary.me === ownId)
      .sort((a, b) => b.summary.recordedAt - a.summary.recordedAt);
    const file = earlier && (await store.read(earlier.id));
    if (!file) return;
    const bytes = await file.arrayBuffer();
    await simLoaded;

    sim.use((go) => {
      go.write(bytes);
      go.exports.recordResume();
    });
    this.#offeredId = earlier.id;
    // If that match is over, this is what Watch replay opens.
    this.latest = { ...earlier, pieces: [new Uint8Array(bytes)], saved: 1 };
  }

  #noteCamera() {
    const id = this.#targetId;
    if (id === null) return;
    this.#parts.sim.use((go) => {
      go.write(id);
      go.exports.recordCamera();
    });
  }

  /** @param {Piece} piece */
  #add({ serial, summary, bytes, resumed }) {
    if (this.#growing?.serial !== serial) {
      const replaces = resumed ? this.#offeredId : undefined;
      this.#growing = { id: newId(), serial, summary, pieces: [], saved: 0, replaces };
    }
    this.#growing.summary = summary;
    this.#growing.pieces.push(fromBase64(bytes));
    this.latest = this.#growing;
    return this.#growing;
  }

  /**
   * Writes all that is unconfirmed, so a write that failed leaves no gap in the file.
   *
   * @param {Recording} recording
   */
  async #write(recording) {
    const { store, warn } = this.#parts;
    const { saved, pieces, replaces } = recording;
    const count = pieces.length;
    try {
      if (saved === 0 && replaces) await store.replace(replaces, recording);
      else await store.write(recording, saved);
      recording.saved = Math.max(recording.saved, count);
      if (saved === 0) await store.trim();
    } catch (error) {
      if (!this.#warned) warn(`${storeFault(error)}, so new replays are not being saved.`);
      this.#warned = true;
    }
  }
}
