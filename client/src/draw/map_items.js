/** @import { ShownItem } from "../model/shown_items.js" */
/** @import { State } from "../model/state.js" */
import { shownItemsIn } from "../model/shown_items.js";
import { ART } from "./art.js";
import { drawSegment, traceOutline } from "./items.js";
import { fillDiscs, flashAlpha } from "./shapes.js";
import { FLOOR } from "./theme.js";
import { strokeIcon } from "./tokens.js";

// As shares of the minimap's side.
const ICON = 1 / 10;
const LEAST_RADIUS = 1 / 70;
const OUTLINE = 1 / 110;

/**
 * Draws the items on the minimap: a token as its icon, and the rest to scale, but never too small
 * to see.
 *
 * @param {CanvasRenderingContext2D} context In arena units.
 * @param {State} state
 * @param {number} arenaSize
 * @param {boolean} calm
 */
export function drawMapItems(context, state, arenaSize, calm) {
  const kinds = state.catalog.items?.filter(({ name }) => !ART.has(name)) ?? [];
  const arena = { left: 0, top: 0, right: arenaSize, bottom: arenaSize };
  for (const item of shownItemsIn(state, kinds, arena)) {
    context.save();
    if (item.kind.flashes) context.globalAlpha = flashAlpha(state.time, calm);
    drawMapItem(context, item, arenaSize);
    context.restore();
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {ShownItem} item
 * @param {number} arenaSize
 */
function drawMapItem(context, item, arenaSize) {
  const { kind, at, isArea } = item;
  if (kind.shape === "token" && kind.icon) {
    fillDiscs(context, [at], 0.6 * ICON * arenaSize, FLOOR);
    context.translate(at.x, at.y);
    strokeIcon(context, kind, ICON * arenaSize);
    return;
  }
  if (kind.shape === "segment") {
    drawSegment(context, { ...item, radius: Math.max(item.radius, (OUTLINE * arenaSize) / 2) });
    return;
  }

  // Text could not be read here, so a label is a dot.
  const radius = kind.shape === "label" ? 0 : item.radius;
  traceOutline(context, item, Math.max(radius, LEAST_RADIUS * arenaSize));
  context.fillStyle = isArea ? `${kind.color}48` : kind.color;
  if (kind.shape !== "ring") context.fill();
  context.lineWidth = OUTLINE * arenaSize;
  context.strokeStyle = kind.color;
  context.stroke();
}
