// The library's database. docs/replays.md has the schema, which every later release must open.

/** @import { Entry, Label, Saved, Summary } from "./types.js" */
import { overCap } from "./cap.js";

const NAME = "tronio.replays";
const VERSION = 1;
const STORES = ["recordings", "labels", "pieces"];

/** @typedef {Record<"recordings" | "labels" | "pieces", IDBObjectStore>} Stores */
/** @typedef {{id: string, summary: Summary, pieces: Uint8Array[]}} Recording */

const NEW_LABEL = { title: "", pinned: false };

/** An ID that no other tab will choose. Plain HTTP has no `crypto.randomUUID`. */
export function newId() {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("-");
}

/**
 * Why the store failed, as the start of a sentence.
 *
 * @param {unknown} error
 */
export function storeFault(error) {
  const name = error instanceof Error ? error.name : "";
  if (name === "QuotaExceededError") return "This browser's storage is full";
  if (name === "VersionError") return "A newer Tron.io has taken over this browser's replays";
  return "This browser's storage is not available";
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {string} id */
const piecesOf = (id) => IDBKeyRange.bound([id, 0], [id, Infinity]);

/**
 * @param {Stores} stores
 * @param {string} id
 */
function erase({ recordings, labels, pieces }, id) {
  recordings.delete(id);
  labels.delete(id);
  pieces.delete(piecesOf(id));
}

/**
 * @param {Stores} stores
 * @param {Recording} recording
 * @param {number} from The first piece that is not there yet.
 */
function put(stores, { id, summary, pieces }, from) {
  for (let i = from; i < pieces.length; i++) stores.pieces.put(pieces[i], [id, i]);
  const size = pieces.reduce((sum, piece) => sum + piece.length, 0);
  stores.recordings.put({ id, summary, size, savedAt: Date.now() });
}

/**
 * Whether this release can make sense of an entry. Any other is neither listed nor deleted.
 *
 * @param {Entry} entry
 */
function isReadable({ id, title, pinned, summary, savedAt }) {
  return (
    [id, title, summary?.mode].every((text) => typeof text === "string") &&
    [savedAt, summary.recordedAt].every(Number.isFinite) &&
    typeof pinned === "boolean"
  );
}

/**
 * A recording with no label was deleted while a tab was still writing it, and has lost its start.
 *
 * @param {Stores} stores
 * @returns {Promise<{entries: Entry[], remains: Saved[]}>}
 */
async function survey({ recordings, labels }) {
  /** @type {[Saved[], Label[]]} */
  const [saved, all] = await Promise.all([
    resultOf(recordings.getAll()),
    resultOf(labels.getAll()),
  ]);
  const byId = new Map(all.map((label) => [label.id, label]));
  const entries = saved.flatMap((each) => {
    const label = byId.get(each.id);
    return label ? { ...each, ...label } : [];
  });
  return { entries: entries.filter(isReadable), remains: saved.filter(({ id }) => !byId.has(id)) };
}

/** Each method is one transaction, so tabs can share the store. Any of them may reject. */
export class Store {
  /** @type {Promise<IDBDatabase> | null} */
  #database = null;

  /** @returns {Promise<Entry[]>} */
  list() {
    return this.#transact("readonly", async (stores) => (await survey(stores)).entries);
  }

  /**
   * @param {string} id
   * @returns {Promise<Blob | null>} The `.tron` file, or null if it has been deleted.
   */
  read(id) {
    return this.#transact("readonly", async ({ labels, pieces }) => {
      if (!(await resultOf(labels.get(id)))) return null;
      return new Blob(await resultOf(pieces.getAll(piecesOf(id))));
    });
  }

  /**
   * Saves a recording's pieces from one on. It reads nothing and commits at once, because a page
   * that is closing gets no answers. Writing a piece twice does no harm.
   *
   * @param {Recording} recording
   * @param {number} from
   * @param {Omit<Label, "id">} [label] For a new recording.
   */
  write(recording, from, label = NEW_LABEL) {
    return this.#transact("readwrite", (stores) => {
      if (from === 0) stores.labels.put({ id: recording.id, ...label });
      put(stores, recording, from);
      stores.recordings.transaction.commit();
    });
  }

  /**
   * Saves a new recording in the place of an older one, whose name and pin it takes over. The IDs
   * differ, because the tab that made the older one may still be writing to it.
   *
   * @param {string} olderId
   * @param {Recording} recording
   */
  replace(olderId, recording) {
    return this.#transact("readwrite", async (stores) => {
      const { id } = recording;
      // A second call may come before the first is confirmed, and finds the label moved already.
      const labels = await Promise.all(
        [id, olderId].map((key) => resultOf(stores.labels.get(key))),
      );
      stores.labels.put({ ...(labels.find(Boolean) ?? NEW_LABEL), id });
      put(stores, recording, 0);
      erase(stores, olderId);
    });
  }

  /**
   * @param {string} id
   * @param {Partial<Label>} change
   * @returns {Promise<boolean>} False if the recording has been deleted.
   */
  relabel(id, change) {
    return this.#transact("readwrite", async ({ labels }) => {
      const label = await resultOf(labels.get(id));
      if (label) labels.put({ ...label, ...change });
      return label !== undefined;
    });
  }

  /** @param {string} id */
  delete(id) {
    return this.#transact("readwrite", (stores) => erase(stores, id));
  }

  /** Deletes the lives that are over the cap. */
  trim() {
    return this.#transact("readwrite", async (stores) => {
      const { entries, remains } = await survey(stores);
      for (const { id } of [...overCap(entries), ...remains]) erase(stores, id);
    });
  }

  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(stores: Stores) => T | Promise<T>} work It may wait only for its own requests.
   * @returns {Promise<T>}
   */
  async #transact(mode, work) {
    const transaction = (await this.#connect()).transaction(STORES, mode);
    const [recordings, labels, pieces] = STORES.map((name) => transaction.objectStore(name));
    /** @type {Promise<void>} */
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve();
      transaction.onabort = () => reject(transaction.error);
    });
    const attempt = async () => {
      try {
        return await work({ recordings, labels, pieces });
      } catch (error) {
        // A request that failed has aborted it already. Otherwise half of the work would be kept.
        if (!transaction.error) transaction.abort();
        throw error;
      }
    };
    return new Promise((resolve, reject) => {
      const result = attempt();
      result.catch(reject);
      ended.then(() => resolve(result), reject);
    });
  }

  /** A connection that fails or closes is made again for the next call. */
  #connect() {
    const forget = () => {
      this.#database = null;
    };
    const connect = async () => {
      const request = indexedDB.open(NAME, VERSION);
      request.onupgradeneeded = () => {
        request.result.createObjectStore("recordings", { keyPath: "id" });
        request.result.createObjectStore("labels", { keyPath: "id" });
        request.result.createObjectStore("pieces");
      };
      const database = await resultOf(request);
      database.onclose = forget;
      // An old tab must not block a later release's upgrade.
      database.onversionchange = () => {
        database.close();
        forget();
      };
      return database;
    };
    if (!this.#database) {
      this.#database = connect();
      this.#database.catch(forget);
    }
    return this.#database;
  }
}
