// Items by their shapes. Each function here takes a context in arena units.

/** @import { ShownItem } from "../model/shown_items.js" */
import { GLOW } from "../model/shown_items.js";
import { ART } from "./art.js";
import { drawGlow, flashAlpha } from "./shapes.js";
import { FLOOR, FONT, mix, WHITE } from "./theme.js";
import { drawToken, strokeIcon } from "./tokens.js";

/** The depths of the bands inside an area's rim, in arena units. Each adds its light to the last. */
const RIM_BANDS = [30, 18, 9];
const RIM_DASHES = 48;
const RING_WIDTH = 3;

/** How each shape is drawn. Tiles are left out, since they are the floor. @type {Record<string, (context: CanvasRenderingContext2D, item: ShownItem, calm: boolean) => void>} */
const SHAPES = {
  token: drawLyingToken,
  disc: drawSolid,
  box: drawSolid,
  ring: drawRing,
  segment: drawSegment,
  label: drawLabel,
};

/**
 * Draws each item as large as it is to touch.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {ShownItem[]} items
 * @param {number} time Milliseconds.
 * @param {boolean} calm
 */
export function drawItems(context, items, time, calm) {
  for (const item of items) {
    const { name, shape, reach, flashes } = item.kind;
    context.save();
    if (reach) drawReach(context, item, reach);
    if (flashes) context.globalAlpha = flashAlpha(time, calm);
    const draw = ART.get(name) ?? SHAPES[shape];
    draw(context, item, calm);
    context.restore();
  }
}

/**
 * Makes the outline of a disc, a ring or a box the context's path.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {ShownItem} item
 * @param {number} radius
 */
export function traceOutline(context, { kind, at: { x, y } }, radius) {
  const size = Math.max(0, radius);
  context.beginPath();
  if (kind.shape === "box") context.rect(x - size, y - size, 2 * size, 2 * size);
  else context.arc(x, y, size, 0, 2 * Math.PI);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {ShownItem} item
 * @param {boolean} calm
 */
function drawLyingToken(context, { kind, at, radius, timer }, calm) {
  context.translate(at.x, at.y);
  drawGlow(context, kind.color, GLOW * radius);
  drawToken(context, kind, radius, timer, calm);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {ShownItem} item
 */
function drawSolid(context, item) {
  if (item.isArea) {
    drawArea(context, item);
    return;
  }
  const { kind, at, radius } = item;
  traceOutline(context, item, radius);
  context.fillStyle = kind.color;
  context.fill();
  traceOutline(context, item, 0.8 * radius);
  context.fillStyle = mix(FLOOR, kind.color, 0.6);
  context.fill();
  context.translate(at.x, at.y);
  drawGlow(context, kind.color, GLOW * radius);
  strokeIcon(context, kind, 1.2 * radius, WHITE);
}

/**
 * Tints the floor. It only adds light, so the walls that cross it stay as bright as they are, and
 * its rim is dashed, so that it is not taken for one.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {ShownItem} item
 */
function drawArea(context, item) {
  const { kind, at, radius } = item;
  context.globalCompositeOperation = "screen";
  traceOutline(context, item, radius);
  context.fillStyle = `${kind.color}20`;
  context.fill();
  context.strokeStyle = `${kind.color}12`;
  for (const depth of RIM_BANDS) {
    context.lineWidth = Math.min(depth, radius);
    traceOutline(context, item, radius - context.lineWidth / 2);
    context.stroke();
  }

  const rim = Math.max(0, radius - RING_WIDTH / 2);
  const period = ((kind.shape === "box" ? 8 : 2 * Math.PI) * rim) / RIM_DASHES;
  traceOutline(context, item, rim);
  context.setLineDash([0.6 * period, 0.4 * period]);
  context.lineWidth = RING_WIDTH;
  context.strokeStyle = kind.color;
  context.stroke();
  context.setLineDash([]);

  context.translate(at.x, at.y);
  strokeIcon(context, kind, 0.4 * radius, `${kind.color}22`);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {ShownItem} item
 */
function drawRing(context, item) {
  const { kind, at, radius } = item;
  traceOutline(context, item, radius - RING_WIDTH / 2);
  context.lineWidth = 3 * RING_WIDTH;
  context.strokeStyle = `${kind.color}30`;
  context.stroke();
  context.lineWidth = RING_WIDTH;
  context.strokeStyle = kind.color;
  context.stroke();
  context.translate(at.x, at.y);
  strokeIcon(context, kind, radius);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {ShownItem} item
 */
export function drawSegment(context, { kind, from, to, radius }) {
  context.beginPath();
  context.moveTo(from.x, from.y);
  context.lineTo(to.x, to.y);
  // A line that flashes is only a warning, and its dashes say so when it holds still.
  if (kind.flashes) context.setLineDash([4 * radius, 2 * radius]);
  context.lineCap = kind.flashes ? "butt" : "round";
  context.lineWidth = 2 * radius;
  context.strokeStyle = kind.color;
  context.stroke();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {ShownItem} item
 */
function drawLabel(context, { kind, at, radius }) {
  context.font = `800 ${2 * radius}px ${FONT}`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.lineJoin = "round";
  context.lineWidth = radius / 3;
  context.strokeStyle = FLOOR;
  context.strokeText(kind.label, at.x, at.y);
  context.fillStyle = kind.color;
  context.fillText(kind.label, at.x, at.y);
}

/**
 * All that an item will harm when its time is up, from the moment that it appears. The rim burns down.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {ShownItem} item
 * @param {number} reach
 */
function drawReach(context, { kind, to: { x, y }, timer: { share } }, reach) {
  context.fillStyle = kind.color;
  context.strokeStyle = kind.color;
  context.beginPath();
  context.arc(x, y, reach, 0, 2 * Math.PI);
  context.globalAlpha = 0.32 - 0.2 * share;
  context.fill();
  context.globalAlpha = 1;
  context.lineWidth = 1.5;
  context.stroke();

  context.beginPath();
  context.arc(x, y, Math.max(0, reach - 3), -Math.PI / 2, 2 * Math.PI * share - Math.PI / 2);
  context.lineWidth = 6;
  context.stroke();
}
