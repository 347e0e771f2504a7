// Questions about the hashes that the screens of a relay room have reported for one tick.

/** @import { Hashes, PlayerHash } from "../net/protocol.js" */

/**
 * How a screen's hash compares with the one that most agree on. It is "" while either is unknown.
 *
 * @param {string} hash
 * @param {string} agreed
 * @returns {"" | "match" | "mismatch"}
 */
export function verdictOn(hash, agreed) {
  if (!hash || !agreed) return "";
  return hash === agreed ? "match" : "mismatch";
}

/**
 * The players in the server's order, but with those who differ first, so that a short list has them.
 *
 * @param {Hashes} hashes
 */
export function differingFirst({ agreed, players }) {
  /** @param {PlayerHash} player */
  const differs = ({ hash }) => Number(verdictOn(hash, agreed) === "mismatch");
  return [...(players ?? [])].sort((a, b) => differs(b) - differs(a));
}
