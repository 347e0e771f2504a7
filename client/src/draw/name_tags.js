// The riders' names. Lengths are a view's `unit`, from the canvas's corner.

/** @import { Point } from "../model/geometry.js" */
/** @import { Player } from "../model/roster.js" */
/** @import { Wish } from "./tag_layout.js" */
/** @import { View } from "./view.js" */
import { meterColor } from "../model/on_foot.js";
import { layOutTags, spreadApart, TAG_HEIGHT } from "./tag_layout.js";
import { outlinedText, shortened } from "./text.js";
import { FLOOR, FONT, mix, WHITE } from "./theme.js";

const NAME_FONT = `600 13px ${FONT}`;
const NAME_WIDTH = 150;
const CHIP_FONT = `700 9px ${FONT}`;
const CHIP_PADDING = 4;
const CHIP_GAP = 5;
const FAINT_ALPHA = 0.6;
const METER_FONT = `italic 800 15px ${FONT}`;
const METER_HEIGHT = 15;
const METER_GAP = 5;

/**
 * @typedef {object} Tag
 * @property {Player} player
 * @property {string} mark What sets a player at this page apart, such as "P2". Empty for others.
 * @property {string} badge What follows the name, such as "BOT".
 * @property {boolean} faint Whether it names a ghost.
 * @property {Omit<Wish, "width">} vehicle
 * @property {number | null} [meter] A percentage, which stays right over the head.
 * @property {boolean} [nameless] Whether it has only its meter.
 */

/** The measured names. None goes stale, since a changed player is a new object. @type {WeakMap<Player, {text: string, width: number}>} */
const names = new WeakMap();
/** The chips' widths are kept by text, since there are only a few texts. @type {Map<string, number>} */
const chipWidths = new Map([["", 0]]);

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Player} player
 */
function nameOf(context, player) {
  let name = names.get(player);
  if (!name) {
    context.font = NAME_FONT;
    const text = shortened(context, player.name, NAME_WIDTH);
    name = { text, width: context.measureText(text).width };
    names.set(player, name);
  }
  return name;
}

/**
 * The width that a chip adds to a tag, its gap included.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 */
function chipWidth(context, text) {
  let width = chipWidths.get(text);
  if (width === undefined) {
    context.font = CHIP_FONT;
    width = context.measureText(text).width + 2 * CHIP_PADDING + CHIP_GAP;
    chipWidths.set(text, width);
  }
  return width;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Tag[]} wanted Earlier ones stay nearer to their vehicles.
 */
export function drawNameTags(context, { width, height, unit }, wanted) {
  context.save();
  context.setTransform(unit, 0, 0, unit, 0, 0);
  context.textBaseline = "middle";
  const all = withMetersApart(context, wanted);
  const tags = all.filter(({ nameless }) => !nameless);
  const wishes = tags.map((tag) => {
    const chips = chipWidth(context, tag.mark) + chipWidth(context, tag.badge);
    return { ...extentOf(tag), width: nameOf(context, tag.player).width + chips };
  });
  const unnamed = all.filter(({ nameless }) => nameless).map(extentOf);
  const places = layOutTags(wishes, { width: width / unit, height: height / unit }, unnamed);

  for (const [i, { player }] of tags.entries()) drawLeader(context, wishes[i], places[i], player);
  for (const [i, tag] of tags.entries()) {
    context.globalAlpha = tag.faint ? FAINT_ALPHA : 1;
    drawTag(context, tag, places[i].x - wishes[i].width / 2, places[i].y);
  }
  context.globalAlpha = 1;
  for (const tag of all.toReversed()) drawMeter(context, tag);
  context.restore();
}

/**
 * Moves the meters apart. Two riders who fight stand closer than their meters are wide.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {Tag[]} tags
 * @returns {Tag[]}
 */
function withMetersApart(context, tags) {
  if (!tags.some(({ meter }) => typeof meter === "number")) return tags;
  context.font = METER_FONT;
  const boxes = tags.map(({ meter, vehicle: { x, above } }) => {
    const width = context.measureText(`${meter}%`).width + METER_GAP;
    return { x, y: above, width, height: METER_HEIGHT + METER_GAP };
  });
  const middles = spreadApart(boxes);
  return tags.map((tag, i) => ({ ...tag, vehicle: { ...tag.vehicle, x: middles[i] } }));
}

/**
 * What a name must keep clear of: the vehicle, and the meter over it.
 *
 * @param {Tag} tag
 */
function extentOf({ vehicle, meter }) {
  return typeof meter === "number" ? { ...vehicle, above: vehicle.above - METER_HEIGHT } : vehicle;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Tag} tag
 */
function drawMeter(context, { meter, vehicle: { x, above } }) {
  if (typeof meter !== "number") return;
  context.font = METER_FONT;
  context.textAlign = "center";
  outlinedText(context, `${meter}%`, x, above - METER_HEIGHT / 2 + 1, meterColor(meter));
}

/**
 * Joins a tag to its vehicle, if other tags have pushed it away.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {Wish} wish
 * @param {Point} place
 * @param {Player} player
 */
function drawLeader(context, { x, above, below, width }, place, { color }) {
  const end = place.y < above ? above : below;
  if (Math.abs(place.y - end) < TAG_HEIGHT && Math.abs(place.x - x) <= width / 2) return;
  context.beginPath();
  context.moveTo(x, end);
  context.lineTo(place.x, place.y);
  context.lineWidth = 1;
  context.strokeStyle = `${mix(color, WHITE, 0.55)}90`;
  context.stroke();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Tag} tag
 * @param {number} left
 * @param {number} y
 */
function drawTag(context, { player, mark, badge }, left, y) {
  const name = nameOf(context, player);
  const nameLeft = left + chipWidth(context, mark);
  context.font = NAME_FONT;
  outlinedText(context, name.text, nameLeft, y, mix(player.color, WHITE, 0.55));
  drawChip(context, mark, { x: left, y }, WHITE, FLOOR);
  const badgeLeft = nameLeft + name.width + CHIP_GAP;
  drawChip(context, badge, { x: badgeLeft, y }, "#22304a", "#b4c4e0");
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} text Nothing is drawn for an empty one.
 * @param {Point} start The middle of its left end.
 * @param {string} background
 * @param {string} color
 */
function drawChip(context, text, { x, y }, background, color) {
  if (!text) return;
  context.beginPath();
  context.roundRect(x, y - 7, chipWidth(context, text) - CHIP_GAP, 13, 3);
  context.fillStyle = background;
  context.fill();
  context.font = CHIP_FONT;
  context.fillStyle = color;
  context.fillText(text, x + CHIP_PADDING, y);
}
