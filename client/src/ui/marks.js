// The small pictures that stand beside a name.

import { svgElement } from "./dom.js";

/**
 * @param {string} className
 * @param {string} name
 * @param {string} d The outline, in a square of 24.
 */
function mark(className, name, d) {
  return svgElement(
    "svg",
    { class: `mark ${className}`, viewBox: "0 0 24 24", role: "img" },
    svgElement("title", {}, new Text(name)),
    svgElement("path", { d }),
  );
}

export const readyMark = () => mark("ready", "Ready", "m4 13 5 5L20 6");
export const mutedMark = () => mark("muted", "Muted", "M4 5h16v11H10l-4 4v-4H4zM3 21 21 2");
export const ghostMark = () =>
  mark("ghost", "Ghost", "M5 21V10a7 7 0 0 1 14 0v11l-3.5-3-3.5 3-3.5-3zM9.5 10v1M14.5 10v1");

/** @param {boolean} lent Whether its wearer only stands in for the host. */
export function hostMark(lent) {
  const crown = "M4 18 3 7l5.5 4L12 5l3.5 6L21 7l-1 11z";
  return lent ? mark("host lent", "Host for now", crown) : mark("host", "Host", crown);
}
