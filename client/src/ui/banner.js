/** @import { Player } from "../model/roster.js" */
/** @import { Crash, State } from "../model/state.js" */

import { awaitsComeback, countdown, memberOf, showsMatch } from "../model/match.js";
import { explainCrash } from "./crash_wording.js";
import { byId, element, KeyedList } from "./dom.js";
import { phrase, playerLabel } from "./label.js";

/** How long the dead of a match are told whose wall it was, in milliseconds. */
const CRASH_MS = 3000;

/**
 * What the banner says: a number to count, the own player, a crash, or a sentence.
 *
 * @typedef {number | Player | Crash | string} Part
 */

/**
 * @param {State} state
 * @returns {Part[]}
 */
function partsOf(state) {
  const { room, own, time } = state;
  const count = countdown(state);
  if (count !== null) return count > 0 && own ? [count, own.player] : [count];
  const inRound = room?.phase === "round" && showsMatch(state);
  if (!inRound && !awaitsComeback(state)) return [];
  if (own?.crash && time - own.crash.time < CRASH_MS) return [own.crash];
  return !own && memberOf(state) ? ["You ride from the next round"] : [];
}

/** @param {Part} part */
function show(part) {
  if (typeof part === "number") return element("div", "count", part === 0 ? "Go" : String(part));
  if (typeof part === "string") return element("p", "panel", part);
  if ("victim" in part) return element("p", "panel crash", ...phrase(explainCrash(part)));
  return element("p", "panel", "You are ", playerLabel(part));
}

/** The large words over a match. Each part animates as it appears. */
export class Banner {
  #parts = new KeyedList(byId("banner"));

  /** @param {State} state */
  update(state) {
    this.#parts.show(partsOf(state), show);
  }
}
