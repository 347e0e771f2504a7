/** @import { Entry } from "./types.js" */

/** How many unpinned lives the library keeps. */
export const LIVES_KEPT = 20;

/**
 * The recordings that are over the cap: never a match, and never one that is pinned. Age goes by
 * the latest write, so a long life that another tab is still recording counts as new.
 *
 * @param {Entry[]} entries
 */
export function overCap(entries) {
  return entries
    .filter(({ summary, pinned }) => summary.kind === "life" && !pinned)
    .sort((a, b) => b.savedAt - a.savedAt)
    .slice(LIVES_KEPT);
}
