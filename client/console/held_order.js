/**
 * The rows of a list that somebody is pointing at. Those on screen keep their places, even if they
 * have gone, and new ones follow. A pointer can rest there all night, so the rows that have gone
 * may make the list at most twice as long as its limit.
 *
 * @param {string[]} shown The keys of the rows on screen.
 * @param {string[]} wanted The keys of all present items, in their proper order.
 * @param {number} limit The most present items to show.
 */
export function heldOrder(shown, wanted, limit) {
  const onScreen = new Set(shown);
  const unseen = wanted.filter((key) => !onScreen.has(key));
  const stillPresent = wanted.length - unseen.length;
  const places = Math.min(limit - stillPresent, 2 * limit - shown.length);
  return [...shown, ...unseen.slice(0, Math.max(0, places))];
}
