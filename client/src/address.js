// The room in the address bar. It makes the address an invitation, and tells a reload where it was.

/**
 * A code as the server writes it, from one as a person may type it.
 *
 * @param {string} typed
 */
export function plainCode(typed) {
  return typed.replace(/[\s-]/g, "").toUpperCase();
}

/**
 * The code in a page's address, if it has one.
 *
 * @param {string} pageUrl
 */
export function roomOf(pageUrl) {
  return plainCode(new URL(pageUrl).searchParams.get("room") ?? "") || undefined;
}

/** @param {string | undefined} code */
export function showInAddressBar(code) {
  const url = new URL(location.href);
  if (code) url.searchParams.set("room", code);
  else url.searchParams.delete("room");
  // Safari throws when the history is written too often.
  if (url.href !== location.href) history.replaceState(null, "", url);
}
