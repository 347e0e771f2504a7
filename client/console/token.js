// The console's secret. It is kept for this tab only, and never stays in the address bar.

import { Stored } from "../src/tab/storage.js";

/** @type {Stored<string>} */
const stored = new Stored("sessionStorage", "adminToken");

/** The token also lives here, for a browser whose storage is blocked. */
let current = String(stored.read() ?? "");

/** The token, or an empty string. */
export function token() {
  return current;
}

/** @param {string} value An empty one signs out. */
export function keepToken(value) {
  current = value;
  stored.write(value || null);
}

/**
 * The token in an address, or in a line of the server's log that has the address.
 *
 * @param {string} text
 * @returns {string | null}
 */
export function tokenIn(text) {
  const found = /[#?](token=[^\s"&#]*)/.exec(text);
  if (!found) return null;
  // Somebody who writes a base64 token into the address does not mean its plus signs as spaces.
  return new URLSearchParams(found[1].replaceAll("+", "%2B")).get("token");
}

/** Moves a token from the address bar into the tab, if there is one. */
export function takeTokenFromAddress() {
  const found = tokenIn(location.href);
  if (found === null) return;
  keepToken(found);
  history.replaceState(null, "", location.pathname);
}
