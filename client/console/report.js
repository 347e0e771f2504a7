// The line at the foot of the window, which says how an act went or that the server is lost.

import { byId, setText } from "../src/ui/dom.js";

const SHOWN_MS = 6000;

const line = byId("report");
let timer = 0;
/** What the line says while it has no news. */
let standing = "";

/**
 * @param {string} text
 * @param {boolean} [isWarning]
 */
export function report(text, isWarning = false) {
  clearTimeout(timer);
  setText(line, text);
  line.classList.toggle("warning", isWarning);
  if (text !== standing) timer = setTimeout(() => report(standing, true), SHOWN_MS);
}

/** @param {string} text It stays until an empty one takes its place. */
export function reportStanding(text) {
  if (text === standing) return;
  standing = text;
  report(text, true);
}
