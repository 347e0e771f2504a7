// Floor that goes or comes. It is drawn over the tiles in each frame, so it repaints no wall.
// An inset is a distance from the arena's side, in arena units.

/** @import { Settings } from "../net/protocol.js" */
/** @import { Fall, State } from "../model/state.js" */
/** @import { View } from "./view.js" */
import { BORDER_REACH, strokeBorder, strokeHazard } from "./floor.js";
import { FLASH_MS } from "./shapes.js";
import { ACCENT, DANGER, FLOOR, mix, VOID } from "./theme.js";
import { inView } from "./view.js";

export const FALL_MS = 600;
const RESIZE_MS = 900;
/** The dark joint between two tiles, as a share of a tile's side. */
export const JOINT = 0.06;

/**
 * How opaque the red of a warned ring is.
 *
 * @param {State} state
 * @param {boolean} calm Reduced motion: it holds steady, as it does once the round is over.
 */
export function warningStrength({ room, time }, calm) {
  const steady = calm || (room !== null && room.phase !== "round");
  return steady ? 0.4 : 0.36 + 0.18 * Math.sin((2 * Math.PI * time) / FLASH_MS);
}

/**
 * Fills the band between two insets.
 *
 * @param {CanvasRenderingContext2D} context In arena units.
 * @param {number} arenaSize
 * @param {number} outer
 * @param {number} inner
 */
export function fillRing(context, arenaSize, outer, inner) {
  context.beginPath();
  for (const inset of [outer, inner]) {
    const side = Math.max(0, arenaSize - 2 * inset);
    context.rect(inset, inset, side, side);
  }
  context.fill("evenodd");
}

/**
 * @param {CanvasRenderingContext2D} context In arena units.
 * @param {State} state
 * @param {Settings} settings
 * @param {View} view
 * @param {boolean} calm
 */
export function drawEdge(context, state, settings, view, calm) {
  const { edge, fall, time } = state;
  if (!edge) return;
  const { arenaSize } = settings;
  context.save();
  if (edge.safe > 0) {
    context.fillStyle = VOID;
    fillRing(context, arenaSize, -BORDER_REACH, edge.safe);
    if (2 * edge.safe < arenaSize) strokeHazard(context, arenaSize, edge.safe);
  }
  if (fall && !calm && time - fall.time < FALL_MS) drawFall(context, fall, time, settings, view);

  context.globalAlpha = warningStrength(state, calm);
  context.fillStyle = DANGER;
  fillTiles(context, settings, view, edge.safe, edge.warned, 1 - JOINT);
  context.restore();
  if (edge.safe > 0 && 2 * edge.safe < arenaSize) strokeBorder(context, arenaSize, edge.safe);
}

/**
 * The light on the floor that an arena has just gained or lost, for as long as it lasts.
 *
 * @param {State} state
 * @param {number} arenaSize
 * @returns {{from: number, color: string, alpha: number} | null} `from` is the arena's earlier side.
 */
export function resizeFlash({ resize, time }, arenaSize) {
  if (!resize || time - resize.time >= RESIZE_MS) return null;
  const alpha = 0.22 * (1 - Math.max(0, time - resize.time) / RESIZE_MS);
  return { from: resize.from, color: arenaSize > resize.from ? ACCENT : DANGER, alpha };
}

/**
 * Lights the floor that an arena has just gained or lost, along its right and bottom sides.
 *
 * @param {CanvasRenderingContext2D} context In arena units.
 * @param {State} state
 * @param {Settings} settings
 */
export function drawResize(context, state, { arenaSize }) {
  const flash = resizeFlash(state, arenaSize);
  if (!flash) return;
  context.save();
  context.globalAlpha = flash.alpha;
  context.fillStyle = flash.color;
  context.beginPath();
  for (const side of [flash.from, arenaSize]) context.rect(0, 0, side, side);
  context.fill("evenodd");
  context.restore();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Fall} fall
 * @param {number} time
 * @param {Settings} settings
 * @param {View} view
 */
function drawFall(context, fall, time, settings, view) {
  const left = 1 - Math.max(0, time - fall.time) / FALL_MS;
  context.globalAlpha = left;
  context.fillStyle = mix(FLOOR, DANGER, 0.4);
  fillTiles(context, settings, view, fall.from, fall.to, (1 - JOINT) * (0.2 + 0.8 * left));
}

/**
 * Fills the floor tiles in view between two insets.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {Settings} settings
 * @param {View} view
 * @param {number} outer
 * @param {number} inner
 * @param {number} share How much of each tile's side to fill.
 */
function fillTiles(context, settings, view, outer, inner, share) {
  for (const { x, y, width, height } of ringTiles(settings, view, outer, inner)) {
    const w = width * share;
    const h = height * share;
    context.fillRect(x - w / 2, y - h / 2, w, h);
  }
}

/**
 * The floor tiles in view between two insets, each by its middle and its sides. They are stretched a
 * little along the ring where the arena's side is not a whole number of them.
 *
 * @param {Settings} settings
 * @param {View} view
 * @param {number} outer
 * @param {number} inner
 */
export function* ringTiles({ arenaSize }, view, outer, inner) {
  const depth = Math.min(inner, arenaSize / 2) - outer;
  if (depth <= 0) return;
  const between = arenaSize - 2 * (outer + depth);
  const count = Math.ceil(between / depth - 0.25);
  // The corner, the tiles between, and the other corner: a middle and a length on one axis.
  const spans = [
    [outer + depth / 2, depth],
    [arenaSize - outer - depth / 2, depth],
  ];
  for (let i = 0; i < count; i++) {
    spans.push([outer + depth + (between * (i + 0.5)) / count, between / count]);
  }
  for (const [column, [x, width]] of spans.entries()) {
    for (const [y, height] of column < 2 ? spans : spans.slice(0, 2)) {
      if (inView(view, { x, y }, Math.max(width, height))) yield { x, y, width, height };
    }
  }
}
