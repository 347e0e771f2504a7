/** @import { Look } from "../powers.js" */
import { ICON_SIZE } from "../powers.js";
import { svgElement } from "./dom.js";

/**
 * The picture of a move or an item, as it is on the canvas.
 *
 * @param {Look} look
 */
export function iconOf({ icon, color }) {
  const viewBox = `0 0 ${ICON_SIZE} ${ICON_SIZE}`;
  return svgElement(
    "svg",
    { class: "look", viewBox, stroke: color, "aria-hidden": "true" },
    svgElement("path", { d: icon }),
  );
}
