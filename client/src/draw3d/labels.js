// Words that belong to a place in any mode. They are drawn flat, over the 3D picture.

import { floatingTextOf } from "../draw/effects.js";
/** @import { ShownItem } from "../model/shown_items.js" */
/** @import { State } from "../model/state.js" */
/** @import { View3d } from "./lens.js" */
/** @import { Spot } from "./vectors.js" */
import { drawFloatingText } from "../draw/markers.js";
import { outlinedText } from "../draw/text.js";
import { FONT } from "../draw/theme.js";
import { anchorAt } from "../draw/view.js";
import { atHeight } from "./vectors.js";

/** Arena units. What is nearer to the eye than this is passing it, and gets no label. */
const NEAREST = 60;
/** Arena units over the floor at which a rising text starts. */
const TEXT_HEIGHT = { onFoot: 80, cycle: 20 };

/**
 * @param {View3d} view
 * @param {Spot} spot
 */
export function isInPicture(view, spot) {
  const { x, y, depth } = view.project(spot);
  return depth > NEAREST && x >= 0 && x <= view.width && y >= 0 && y <= view.height;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View3d} view
 * @param {ShownItem[]} items
 */
export function drawItemLabels(context, view, items) {
  for (const { kind, at, radius } of items) {
    if (kind.shape !== "label") continue;
    const middle = atHeight(at, radius);
    if (!isInPicture(view, middle)) continue;

    const { x, y, scale } = view.project(middle);
    context.save();
    context.setTransform(scale, 0, 0, scale, x, y);
    context.font = `800 ${2 * radius}px ${FONT}`;
    context.textAlign = "center";
    context.textBaseline = "middle";
    outlinedText(context, kind.label, 0, 0, kind.color);
    context.restore();
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {State} state
 * @param {View3d} view
 * @param {boolean} calm
 */
export function drawEffectTexts(context, state, view, calm) {
  const { catalog } = state;
  for (const effect of state.effects) {
    const words = floatingTextOf(state, effect);
    if (!words) continue;

    // The chase camera leaves the place behind in a moment, so a player's own text rides along.
    const rider = state.isMine(effect.playerId) ? state.riders.get(effect.playerId ?? "") : null;
    const place = rider?.alive ? rider.pose : effect;
    const spot = atHeight(place, catalog.onFoot ? TEXT_HEIGHT.onFoot : TEXT_HEIGHT.cycle);
    if (!isInPicture(view, spot)) continue;
    anchorAt(context, view, spot);
    drawFloatingText(context, words, calm);
  }
}
