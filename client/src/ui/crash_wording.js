// What is said about a crash, in the document and on a replay's canvas.

/** @import { Player } from "../model/roster.js" */
/** @import { Crash } from "../model/rider.js" */

/** @typedef {string | Player} Word A player is shown by name, in its colour. */

/**
 * Tells everyone, in the kill feed.
 *
 * @param {Pick<Crash, "cause" | "blast" | "fell"> & {victim: Word, killer: Word | null}} crash
 * @returns {Word[]}
 */
export function reportCrash({ victim, cause, blast, fell, killer }) {
  if (fell) return killer ? [killer, " knocked out ", victim] : [victim, " fell"];
  if (killer) return [killer, blast ? " blew up " : " cut off ", victim];
  if (blast) return [victim, cause === "own" ? " blew themselves up" : " was blown up"];
  const what = { border: " hit the border", own: " hit their own trail", other: " crashed" };
  return [victim, what[cause]];
}

/**
 * Tells a player how their life ended.
 *
 * @param {Crash | null} crash
 * @returns {Word[]}
 */
export function explainCrash(crash) {
  if (!crash) return ["You crashed"];
  const { cause, blast, fell, killer } = crash;
  if (fell) return killer ? ["You were knocked out by ", killer] : ["You fell"];
  if (blast && cause === "own") return ["You were caught by your own blast"];
  if (blast) return killer ? [killer, " blew you up"] : ["You were blown up"];
  if (cause === "border") return ["You hit the border"];
  if (cause === "own") return ["You hit your own trail"];
  return ["You hit the trail of ", killer ?? "another rider"];
}

/**
 * Names what was hit, under the kill cam.
 *
 * @param {Crash} crash
 * @returns {Word[]}
 */
export function nameObstacle({ cause, killer, blast, fell }) {
  if (fell) return killer ? ["Knocked out by ", killer] : ["The fall"];
  if (cause === "border") return ["The border"];
  if (cause === "own") return [blast ? "Your own blast" : "Your own trail"];
  return [blast ? "Blast of " : "Trail of ", killer ?? "another rider"];
}
