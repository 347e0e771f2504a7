/** @import { Entry } from "./types.js" */

/** How many lives the library keeps, besides those that are pinned or named. */
export const LIVES_KEPT = 20;

/**
 * The recordings that are over the cap: never a match, and never one that is pinned or named. Age
 * goes by the latest write, so a long life that another tab is still recording counts as new.
 *
 * @param {Entry[]} entries
 */
export function overCap(entries) {
  return entries
    .filter(({ summary, pinned, title }) => summary.kind === "life" && !pinned && !title)
    .sort((a, b) => b.savedAt - a.savedAt)
    .slice(LIVES_KEPT);
}

/**
 * Whether a change to its label would put a recording over the cap.
 *
 * @param {Entry[]} entries
 * @param {string} id
 * @param {Partial<Entry>} change
 */
export function wouldBeDropped(entries, id, change) {
  const changed = entries.map((entry) => (entry.id === id ? { ...entry, ...change } : entry));
  return overCap(changed).some((entry) => entry.id === id);
}
