/** @import { Player } from "../model/roster.js" */
/** @import { State } from "../model/state.js" */
/** @import { Crash } from "../model/rider.js" */

import { awaitsComeback, countdown, goalOf, memberOf, showsMatch } from "../model/match.js";
import { explainCrash } from "./crash_wording.js";
import { byId, element, KeyedList } from "./dom.js";
import { phrase, playerLabel } from "./label.js";
import { goalText } from "./wording.js";

/** How long the dead of a match are told whose wall it was, in milliseconds. */
const CRASH_MS = 3000;

/** Nobody knows yet whether the round under way is the last of its match. */
const LATE = "You play in the next round or match";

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
  const { room, own, time, mine } = state;
  // At a shared screen "you" is nobody in particular, and the others are still riding under it.
  const isAlone = mine.length === 1;
  const count = countdown(state);
  if (count === 0) return [count];
  if (count !== null && room) {
    const goal = `Round ${room.round} · ${goalText(goalOf(room))}`;
    return own && isAlone ? [count, goal, own.player] : [count, goal];
  }

  const inRound = room?.phase === "round" && showsMatch(state);
  if (!isAlone || (!inRound && !awaitsComeback(state))) return [];
  if (own?.crash && time - own.crash.time < CRASH_MS) return [own.crash];
  return !own && memberOf(state) ? [LATE] : [];
}

/** @param {Part} part */
function show(part) {
  if (typeof part === "number") return element("div", "count", part === 0 ? "Go" : String(part));
  if (typeof part === "string") return element("p", part === LATE ? "panel" : "panel goal", part);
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
