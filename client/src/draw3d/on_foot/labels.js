// The flat part of the picture: a meter and a name over each head, and arrows toward rivals out of
// sight. Lengths are a view's `unit`.

/** @import { Point } from "../../model/geometry.js" */
/** @import { State } from "../../model/state.js" */
/** @import { View3d } from "../lens.js" */
/** @import { Rider } from "../../model/rider.js" */
import { outlinedText, shortened } from "../../draw/text.js";
import { FLOOR, FONT, mix, WHITE } from "../../draw/theme.js";
import { drawToken } from "../../draw/tokens.js";
import { clamp, clampShare, distance } from "../../model/geometry.js";
import { TEAMS } from "../../model/looks.js";
import { meterColor, meterOf } from "../../model/on_foot.js";
import { heldBy } from "../../model/powers.js";
import { badgeOf } from "../../model/roster.js";
import { add, UP } from "../vectors.js";
import { actorOf } from "./acting.js";
import { feetOf } from "./flight.js";
import { BODY_HEIGHT } from "./skeleton.js";

const NAME_FONT = `600 12px ${FONT}`;
const METER_FONT = `italic 800 17px ${FONT}`;
const NAME_WIDTH = 96;
const METER_HEIGHT = 17;
const NAME_HEIGHT = 13;
const TOKEN_RADIUS = 10;
const POP_MS = 320;
/** The room that a label needs, and what a team's mark or a token adds to that. */
const WIDTH = 58;
const EXTRA_WIDTH = 26;
const ARROW_MARGIN = 22;
/** Arrows keep to this share of the screen's height, clear of the panels at its top and bottom. */
const ARROW_RANGE = 0.6;
/** The side of the bottom right corner that holds the touch buttons, and its most as a share of the screen. */
const BUTTONS = { side: 175, mostShare: 0.48 };
/** Arena units from the followed figure's feet down to its label, which must clear its ring. */
const UNDERFOOT = 20;
/** Labels shrink to SMALLEST as their figures shrink from FULL_SCALE units per arena unit. */
const FULL_SCALE = 0.9;
const SMALLEST = 0.75;

/**
 * @typedef {object} Label
 * @property {Rider} rider
 * @property {string} name Empty for the one player at this screen, whom the camera follows.
 * @property {number} x
 * @property {number} y Its lower edge.
 * @property {number} headY Where that edge would be if no other label were in the way.
 * @property {number} width
 * @property {number} height
 * @property {number} size The factor on its text.
 * @property {number} pop From 1 to 0, after its meter has risen.
 */

/**
 * @param {CanvasRenderingContext2D} context
 * @param {State} state
 * @param {View3d} view
 * @param {{calm?: boolean, replay?: boolean, shot?: string, eye?: object | null}} style
 */
export function drawLabels(context, state, view, { calm = false, replay = false, shot, eye }) {
  const { unit } = view;
  const mine = replay ? [] : state.mine;
  context.save();
  context.setTransform(unit, 0, 0, unit, 0, 0);
  context.textAlign = "center";
  context.textBaseline = "middle";

  /** @type {Label[]} */
  const labels = [];
  for (const rider of state.riders.values()) {
    if (!rider.alive) continue;
    const body = view.project(add(feetOf(rider), UP, BODY_HEIGHT / 2));
    const isInSight =
      body.depth > 0 && body.x >= 0 && body.x <= view.width && body.y >= 0 && body.y <= view.height;
    if (isInSight) {
      labels.push(labelOf(state, view, rider, nameOf(rider, mine, shot === "whole")));
    } else if (shot !== "whole" && !eye && !mine.includes(rider.player.id)) {
      drawArrow(context, view, rider, body);
    }
  }

  stack(labels);
  const followed = labels.find(({ name }) => name === "");
  for (const label of labels) {
    context.globalAlpha = opacityOf(label, view, followed);
    drawLabel(context, state, label, calm);
  }
  context.restore();
}

/**
 * @param {State} state
 * @param {View3d} view
 * @param {Rider} rider
 * @param {string} name
 * @returns {Label}
 */
function labelOf(state, { project, unit, width: screenWidth }, rider, name) {
  const { feet, blow, act } = actorOf(state, rider);
  const head = project(add(feet, UP, BODY_HEIGHT + (act === "cheer" ? 26 : 8)));
  const size = SMALLEST + (1 - SMALLEST) * clampShare(head.scale / unit / FULL_SCALE);
  const extras = (rider.player.team ? 1 : 0) + (heldBy(state, rider) ? 1 : 0);
  const width = size * (WIDTH + extras * EXTRA_WIDTH);
  const height = size * (METER_HEIGHT + (name ? NAME_HEIGHT : 0));
  const pop = blow ? clampShare(1 - (state.time - blow.time) / POP_MS) : 0;

  // Over its head, the followed figure's meter would hide the rival straight ahead.
  const foot = project(feet);
  const underfoot = { x: foot.x, y: foot.y + UNDERFOOT * foot.scale + height * unit };
  const place = name ? head : underfoot;
  const x = clamp(place.x / unit, width / 2, screenWidth / unit - width / 2);
  const y = Math.max(place.y / unit, height);
  return { rider, name, x, y, headY: y, width, height, size, pop };
}

/**
 * @param {Rider} rider
 * @param {string[]} mine
 * @param {boolean} whole
 */
function nameOf({ player }, mine, whole) {
  const seat = mine.indexOf(player.id);
  if (seat >= 0 && mine.length > 1) return `P${seat + 1} ${player.name}`;
  if (seat >= 0) return whole ? "YOU" : "";
  return player.autopilot ? `${player.name} · ${badgeOf(player)}` : player.name;
}

/**
 * Lifts each label clear of those below it. The lift grows as two come together, so none jumps.
 *
 * @param {Pick<Label, "x" | "y" | "width" | "height">[]} labels
 */
export function stack(labels) {
  labels.sort((a, b) => b.y - a.y);
  for (const [i, label] of labels.entries()) {
    for (const lower of labels.slice(0, i)) {
      const top = lower.y - lower.height;
      const touching = (label.width + lower.width) / 2;
      const overlap = clampShare((touching - Math.abs(label.x - lower.x)) / 12);
      label.y -= overlap * Math.max(0, label.y - top);
    }
  }
}

/**
 * A label is faint where it lies over the followed figure, and for a rider below the floor.
 *
 * @param {Label} label
 * @param {View3d} view
 * @param {Label} [followed]
 */
function opacityOf(label, { project, unit }, followed) {
  const sunk = clampShare(-feetOf(label.rider).height / BODY_HEIGHT);
  if (!followed || followed === label) return 1 - 0.5 * sunk;
  const body = project(add(feetOf(followed.rider), UP, BODY_HEIGHT / 2));
  const middle = { x: label.x * unit, y: (label.y - label.height / 2) * unit };
  const covering = clampShare(2 - distance(middle, body) / ((body.scale * BODY_HEIGHT) / 3));
  return 1 - 0.5 * Math.max(sunk, covering);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {State} state
 * @param {Label} label
 * @param {boolean} calm
 */
function drawLabel(context, state, { rider, name, x, y, headY, size, pop }, calm) {
  const { player } = rider;
  const light = mix(player.color, WHITE, 0.45);
  context.save();
  context.translate(x, y);
  if (headY - y > 6) {
    context.fillStyle = `${light}90`;
    context.fillRect(-0.5, 0, 1, headY - y);
  }

  context.scale(size, size);
  context.font = NAME_FONT;
  const swell = calm ? 1 : 1 + 0.7 * pop ** 2;
  const nameY = -swell * METER_HEIGHT - NAME_HEIGHT / 2;
  if (name) outlinedText(context, shortened(context, name, NAME_WIDTH), 0, nameY, light);

  const meter = meterOf(state, rider);
  const text = meter === null ? "" : `${meter}%`;
  context.font = METER_FONT;
  const half = context.measureText(text).width / 2;
  context.scale(swell, swell);
  context.translate(0, -METER_HEIGHT / 2);
  outlinedText(context, text, 0, 0, meterColor(meter ?? 0));
  if (player.team) drawTeamMark(context, state, rider, -half - 10);

  const held = heldBy(state, rider);
  if (held) {
    context.translate(half + TOKEN_RADIUS + 4, 1);
    drawToken(context, held.look, TOKEN_RADIUS, held.timer, calm);
  }
  context.restore();
}

/**
 * A shield with the team's initial, which does not rely on colour. A mate's is filled.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {State} state
 * @param {Rider} rider
 * @param {number} x
 */
function drawTeamMark(context, state, { player }, x) {
  const { name, color } = TEAMS[player.team];
  const isMate = state.own?.player.team === player.team;
  context.beginPath();
  context.roundRect(x - 6.5, -7, 13, 14, [2, 2, 7, 7]);
  context.fillStyle = isMate ? color : FLOOR;
  context.fill();
  context.lineWidth = 1.2;
  context.strokeStyle = color;
  context.stroke();
  context.font = `800 9px ${FONT}`;
  context.fillStyle = isMate ? FLOOR : color;
  context.fillText(name.charAt(0), x, 0);
}

/**
 * Where the line from the middle of the screen to a place leaves the area that the HUD keeps free.
 *
 * @param {{width: number, height: number}} screen
 * @param {Point} place
 * @returns {Point}
 */
export function arrowPlace({ width, height }, place) {
  const across = place.x - width / 2;
  const down = place.y - height / 2;
  const toSide = (width / 2 - ARROW_MARGIN) / Math.abs(across);
  const toPanels = (ARROW_RANGE * height) / 2 / Math.abs(down);

  /** @param {number} length One of the screen's sides. */
  const beforeButtons = (length) => length / 2 - Math.min(BUTTONS.side, BUTTONS.mostShare * length);
  const toButtons =
    across > 0 && down > 0
      ? Math.max(beforeButtons(width) / across, beforeButtons(height) / down)
      : Infinity;

  const share = Math.min(toSide, toPanels, toButtons);
  return { x: width / 2 + share * across, y: height / 2 + share * down };
}

/**
 * An arrow at the edge of the screen, on the side where a rider is. It is larger for a nearer one.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {View3d} view
 * @param {Rider} rider
 * @param {Point} place The rider's pixel, which is off the canvas.
 */
function drawArrow(context, { width, height, unit, eye }, rider, place) {
  const screen = { width: width / unit, height: height / unit };
  const { x, y } = arrowPlace(screen, { x: place.x / unit, y: place.y / unit });
  const bearing = Math.atan2(place.x - width / 2, height / 2 - place.y);
  const size = 1.3 - 0.6 * clampShare(distance(eye, rider.pose) / 900);

  context.save();
  context.translate(x, y);
  context.rotate(bearing);
  context.scale(size, size);
  context.beginPath();
  context.moveTo(0, -10);
  context.lineTo(9, 8);
  context.lineTo(0, 3);
  context.lineTo(-9, 8);
  context.closePath();
  context.lineJoin = "round";
  context.lineWidth = 3;
  context.strokeStyle = FLOOR;
  context.stroke();
  context.fillStyle = rider.player.color;
  context.fill();
  context.restore();
}
