/** @import { Check } from "../src/sim/predictor.js" */
import { hex } from "../src/ui/figures.js";

const COLUMNS = 8;

/** @typedef {{name: string, cells: {text: string, verdict: "" | "match" | "mismatch"}[]}} Row */

/**
 * Lines up the players' latest checks by tick, under the server's own checksums.
 *
 * @param {{name: string, checks: Check[]}[]} players
 * @returns {Row[]}
 */
export function checksumRows(players) {
  const sums = new Map(players.flatMap(({ checks }) => checks.map((c) => [c.tick, c.server])));
  const columns = [...sums].sort(([a], [b]) => a - b).slice(-COLUMNS);
  /** @param {string} text */
  const plain = (text) => ({ text, verdict: /** @type {const} */ ("") });
  return [
    { name: "Tick", cells: columns.map(([tick]) => plain(String(tick))) },
    { name: "Server", cells: columns.map(([, sum]) => plain(hex(sum))) },
    ...players.map(({ name, checks }) => ({
      name,
      cells: columns.map(([tick]) => {
        const check = checks.find((each) => each.tick === tick);
        if (!check) return plain("–");
        const same = check.client === check.server;
        return {
          text: hex(check.client),
          verdict: /** @type {"match" | "mismatch"} */ (same ? "match" : "mismatch"),
        };
      }),
    })),
  ];
}
