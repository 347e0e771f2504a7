// The room in the address bar. It makes the address an invitation, and tells a reload where it was.

/** What follows `room=` in a link, also in one that a mail program has wrapped in another. */
const IN_LINK = /ROOM(?:=|%3D)([^&#?%\s]*)/;
/** A word that has the length and the alphabet of a code. */
const CODE_WORD = /^[2346789CDFHJKMNPQRTVWXY]{5}$/;

/**
 * A code as the server writes it, from one as a person may type or paste it: alone, in a link or
 * in a sentence. The server's `invite.ReadCode` does the same, and they share their test cases.
 *
 * @param {string} typed
 */
export function plainCode(typed) {
  const text = typed.normalize("NFKC").toUpperCase();
  const words = (IN_LINK.exec(text)?.[1] ?? text).split(/[^\p{L}\p{N}]+/u);
  const codes = new Set(words.filter((word) => CODE_WORD.test(word)));
  return [...(codes.size === 1 ? codes : words)].join("");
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
  if (url.href !== location.href) history.replaceState(history.state, "", url);
}

/**
 * The address on another node's page at which a newcomer goes straight into a room.
 *
 * @param {string} pageUrl
 * @param {{room?: string, name: string, spectate?: boolean, tv?: boolean}} ticket
 * @returns {string | null} Null unless it is a web page's.
 */
export function arrivalUrl(pageUrl, { room = "", name, spectate, tv }) {
  const url = new URL(pageUrl);
  url.searchParams.set("room", room);
  const asked = new URLSearchParams({ [spectate ? "watch" : "join"]: name });
  if (tv) asked.set("tv", "1");
  url.hash = asked.toString();
  return /^https?:$/.test(url.protocol) ? url.href : null;
}

/** The ticket in such an address, which it then takes out of the address bar. */
export function takeArrival() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const name = asked.get("join") ?? asked.get("watch");
  const room = roomOf(location.href);
  if (name === null || !room) return null;
  history.replaceState(history.state, "", location.pathname + location.search);
  const spectate = asked.has("watch") || undefined;
  return { room, name, spectate, tv: (spectate && asked.has("tv")) || undefined, pointed: true };
}
