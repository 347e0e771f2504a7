// A browser may clear a site's storage by itself, unless it has agreed to keep it. Safari does so
// after a week without a visit. At a plain http:// address there is no `navigator.storage` to ask.

/** @type {Promise<boolean> | undefined} */
let answer;

/**
 * Asks once for each load of the page. Firefox puts the question to the player, who may never
 * answer, so this is not for the middle of a game.
 */
export function askToPersist() {
  answer ??= navigator.storage?.persist().catch(() => false);
  return answer ?? Promise.resolve(false);
}

export async function isPersistent() {
  return (await navigator.storage?.persisted().catch(() => false)) ?? false;
}
