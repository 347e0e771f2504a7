// Recordings on their way out of the library as .tron files, and in.

/** @import { Sim } from "../sim/sim.js" */
/** @import { Store } from "./store.js" */
/** @import { Entry, Info } from "./types.js" */
import { newId } from "./store.js";

/**
 * A file's bytes with a title in place of any that it had.
 *
 * @param {Sim} sim
 * @param {Blob} file
 * @param {string} title
 * @returns {Promise<Uint8Array<ArrayBuffer> | null>} Null without the sim.
 */
export async function retitled(sim, file, title) {
  const input = await new Blob([title, file]).arrayBuffer();
  return sim.use((go) => {
    go.write(input);
    return go.bytes(go.exports.replayRetitle(input.byteLength - file.size));
  });
}

/**
 * The entry that holds the same bytes as a file, whatever their titles. A copy that is cut short or
 * damaged is another file, so it can never take the place of a whole one.
 *
 * @param {{store: Store, sim: Sim}} library
 * @param {Blob} file
 * @param {Info} info
 * @returns {Promise<Entry | undefined>}
 */
async function findCopy({ store, sim }, file, info) {
  const wanted = await retitled(sim, file, "");
  for (const entry of await store.list()) {
    if (entry.summary.recordedAt !== info.recordedAt) continue;
    const stored = await store.read(entry.id);
    const held = stored && (await retitled(sim, stored, ""));
    if (wanted && held?.length === wanted.length && held.every((byte, i) => byte === wanted[i])) {
      return entry;
    }
  }
}

/**
 * Puts a file in the library, pinned so that the cap spares it. If it is there already, that copy
 * is pinned, and keeps any name that it has.
 *
 * @param {{store: Store, sim: Sim}} library
 * @param {Blob} file
 * @param {Info} info
 * @returns {Promise<{title: string, isNew: boolean}>}
 */
export async function addFile(library, file, info) {
  const { store } = library;
  const copy = await findCopy(library, file, info);
  const title = copy?.title || info.title || "";
  const label = { title, pinned: true };
  if (copy && (await store.relabel(copy.id, label))) return { title, isNew: false };

  const { kind, recordedAt, me, mode, seconds, name, score, winner, playerCount } = info;
  const summary = { kind, recordedAt, me, mode, seconds, name, score, winner, playerCount };
  const pieces = [new Uint8Array(await file.arrayBuffer())];
  await store.write({ id: newId(), summary, pieces }, 0, label);
  return { title, isNew: true };
}
