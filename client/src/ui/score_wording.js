/** @import { ScoreTables } from "../model/high_scores.js" */
/** @import { HighScore } from "../net/protocol.js" */
import { PERIODS } from "../model/high_scores.js";
import { ordinal } from "./wording.js";

/**
 * Such as "3rd today · 7th this week": the places in the shortest and the longest period.
 *
 * @param {HighScore} placed
 */
export function placesText(placed) {
  const places = PERIODS.flatMap(([period, words]) => {
    const place = placed[period];
    return place ? [`${ordinal(place)} ${words}`] : [];
  });
  if (places.length > 2) places.splice(1, 1);
  return places.join(" · ");
}

/**
 * The score to beat: today's best, or else that of the shortest period that has one.
 *
 * @param {ScoreTables | undefined} tables
 */
export function scoreToBeat(tables) {
  for (const [period, words] of PERIODS) {
    const entry = tables?.[period][0];
    if (entry) return { caption: `Best ${words}`, entry };
  }
  return undefined;
}
