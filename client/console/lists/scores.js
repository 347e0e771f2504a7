/** @import { Acts } from "../acts.js" */
/** @import { List } from "../live_table.js" */
/** @import { HighScore, ModeScores } from "../types.js" */
import { ordinal } from "../../src/ui/wording.js";
import { listed } from "../wording.js";

/** @typedef {HighScore & {mode: string, places: string[]}} PlacedScore */

const PERIODS = /** @type {const} */ ([
  ["today", "today"],
  ["week", "this week"],
  ["allTime", "of all time"],
]);

const DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/**
 * Each life of a mode once, with its places in the three tables, and the best first.
 *
 * @param {ModeScores} tables
 */
export function placedScores(tables) {
  /** @type {Map<string, PlacedScore>} */
  const lives = new Map();
  for (const [period, words] of PERIODS) {
    for (const [i, score] of tables[period].entries()) {
      const life = lives.get(score.id) ?? { ...score, mode: tables.label, places: [] };
      life.places.push(`${ordinal(i + 1)} ${words}`);
      lives.set(score.id, life);
    }
  }
  return [...lives.values()].sort((a, b) => b.score - a.score);
}

/**
 * @param {Acts} acts
 * @returns {List<PlacedScore>}
 */
export function scoreList(acts) {
  return {
    id: "scores",
    title: "Scores",
    searchHint: "Search by name, mode or “today”",
    empty: "There are no high scores yet.",
    items: ({ scores }) => scores.value?.flatMap(placedScores) ?? [],
    fault: ({ scores }) => scores.fault,
    key: (life) => life.id,
    color: (life) => life.color,
    columns: [
      { title: "Name", className: "wide", text: (life) => life.name },
      { title: "Score", text: (life) => listed(life.score.toLocaleString("en"), life.mode) },
      { title: "Date", text: (life) => DATE.format(new Date(life.at)) },
      { title: "Places", className: "wide widest", text: (life) => listed(...life.places) },
    ],
    buttons: [{ name: "Remove", isGrave: true, press: (life) => acts.removeScore(life) }],
  };
}
