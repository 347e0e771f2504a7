// The console's secret. It is kept for this tab only, and never stays in the address bar.

import { Stored } from "../src/tab/storage.js";

/** @type {Stored<string>} */
const stored = new Stored("sessionStorage", "adminToken");

/** The token also lives here, for a browser whose storage is blocked. */
let current = typeof stored.read() === "string" ? String(stored.read()) : "";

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
  const found = /[#?]token=[^\s"&#]*/.exec(text);
  return found && new URLSearchParams(found[0].slice(1)).get("token");
}

/** @returns {boolean} Whether the address bar had a token. */
export function takeTokenFromAddress() {
  const found = tokenIn(location.href);
  if (found === null) return false;
  keepToken(found);
  history.replaceState(null, "", location.pathname);
  return true;
}
