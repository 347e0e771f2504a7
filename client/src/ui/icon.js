/** @import { Look } from "../model/catalog.js" */
import { ICON_SIZE } from "../model/catalog.js";
import { element, svgElement } from "./dom.js";

const VIEW_BOX = `0 0 ${ICON_SIZE} ${ICON_SIZE}`;
/** A circle, for a rule that has no icon. */
const PLAIN_ICON = "M6 12a6 6 0 1 0 12 0 6 6 0 1 0-12 0";

/**
 * The picture of a rule or an item, as it is on the canvas.
 *
 * @param {Look} look
 */
export function iconOf({ icon = PLAIN_ICON, color }) {
  return svgElement(
    "svg",
    { class: "look", viewBox: VIEW_BOX, stroke: color, "aria-hidden": "true" },
    svgElement("path", { d: icon }),
  );
}

/**
 * @param {string} className
 * @param {string} label
 * @param {string} d The outline, in a square of `ICON_SIZE`.
 */
export function iconButton(className, label, d) {
  const path = svgElement("path", { d });
  const icon = svgElement("svg", { viewBox: VIEW_BOX, "aria-hidden": "true" }, path);
  const button = element("button", `icon ${className}`, icon);
  button.setAttribute("aria-label", label);
  return button;
}
