/** @import { Hashes } from "../src/net/protocol.js" */
/** @import { Row } from "./checksums.js" */
import { verdictOn } from "../src/model/hashes.js";

const COLUMNS = 8;
/** The digits of a hash that are shown. All of them are compared. */
const DIGITS = 8;

/** A relay room's latest hashes, by tick. */
export class HashHistory {
  /** Oldest first. @type {Hashes[]} */
  #columns = [];

  /** @param {Hashes | null | undefined} hashes An answer to any frame, in any order. */
  add(hashes) {
    if (!hashes?.tick) return;
    const known = this.#columns.find(({ tick }) => tick === hashes.tick);
    // A later answer for the same tick has the screens that were slow to report.
    if (known && reportCount(known) > reportCount(hashes)) return;
    const columns = [...this.#columns.filter((column) => column !== known), hashes];
    this.#columns = columns.sort((a, b) => a.tick - b.tick).slice(-COLUMNS);
  }

  /**
   * @param {{name: string, id: string | null}[]} players
   * @returns {Row[]}
   */
  rows(players) {
    const columns = this.#columns;
    return [
      { name: "Tick", cells: columns.map(({ tick }) => ({ text: String(tick), verdict: "" })) },
      { name: "Agreed", cells: columns.map(({ agreed }) => cellOf(agreed, "")) },
      ...players.map(({ name, id }) => ({
        name,
        cells: columns.map((column) => cellOf(hashOf(column, id), column.agreed)),
      })),
    ];
  }
}

/** @param {Hashes} hashes */
function reportCount({ players }) {
  return players?.filter(({ hash }) => hash).length ?? 0;
}

/**
 * @param {Hashes} hashes
 * @param {string | null} id
 */
function hashOf({ players }, id) {
  return players?.find((player) => player.id === id)?.hash ?? "";
}

/**
 * @param {string} hash
 * @param {string} agreed
 */
function cellOf(hash, agreed) {
  return { text: hash.slice(0, DIGITS) || "–", verdict: verdictOn(hash, agreed) };
}
