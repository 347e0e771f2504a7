// Labels and pointers. Each is drawn around the origin that `anchorAt` sets, in its units.

/** @import { Player } from "../model/roster.js" */
import { clampShare } from "../model/geometry.js";
import { badgeOf } from "../model/roster.js";
import { DANGER, FLOOR, FONT, mix, WHITE } from "./theme.js";

// How long the "you" marker stays, the fade included: after a spawn, and after a countdown.
export const SPAWN_MARKER_MS = 2200;
export const START_MARKER_MS = 600;
const FADE_MS = 500;
const HOMING_MS = 450;

const TAG_Y = -27;
const BADGE_FONT = `700 9px ${FONT}`;
const BADGE_PADDING = 4;
const BADGE_GAP = 5;

const ARROW = new Path2D("M34 0H68M57 -10L69 0L57 10");
const CROSSHAIR = new Path2D("M-27 0H-14M14 0H27M0 -27V-14M0 14V27");

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Player} player
 */
export function drawNameTag(context, player) {
  const { name, color } = player;
  const badge = badgeOf(player);
  context.save();
  context.font = BADGE_FONT;
  const badgeWidth = badge ? context.measureText(badge).width + 2 * BADGE_PADDING : 0;
  context.font = `600 13px ${FONT}`;
  context.textBaseline = "middle";
  const { width } = context.measureText(name);
  const left = -(width + (badge ? BADGE_GAP + badgeWidth : 0)) / 2;
  outlinedText(context, name, left, TAG_Y, mix(color, WHITE, 0.55));

  if (badge) {
    const x = left + width + BADGE_GAP;
    context.beginPath();
    context.roundRect(x, TAG_Y - 7, badgeWidth, 13, 3);
    context.fillStyle = "#22304a";
    context.fill();
    context.font = BADGE_FONT;
    context.textAlign = "center";
    context.fillStyle = "#b4c4e0";
    context.fillText(badge, x + badgeWidth / 2, TAG_Y);
  }
  context.restore();
}

/**
 * Shows a player which rider is theirs and where it is heading.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {number} angle
 * @param {number} age Milliseconds since the spawn.
 * @param {number} left Milliseconds until it has faded.
 * @param {boolean} calm Reduced motion: the ring does not close in.
 */
export function drawSpawnMarker(context, angle, age, left, calm) {
  context.save();
  context.globalAlpha = Math.min(1, left / FADE_MS);
  context.lineCap = context.lineJoin = "round";

  const homing = calm ? 0 : clampShare(1 - age / HOMING_MS) ** 2;
  context.beginPath();
  context.arc(0, 0, 24 + 110 * homing, 0, 2 * Math.PI);
  context.strokeStyle = WHITE;
  context.lineWidth = 1.5;
  context.stroke();

  context.font = `800 17px ${FONT}`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  const arrowIsAbove = Math.sin(angle) < -0.6;
  outlinedText(context, "YOU", 0, arrowIsAbove ? 41 : -39, WHITE);

  context.rotate(angle);
  context.strokeStyle = WHITE;
  context.lineWidth = 3.5;
  context.stroke(ARROW);
  context.restore();
}

/**
 * Marks the point of contact.
 *
 * @param {CanvasRenderingContext2D} context
 */
export function drawContactMarker(context) {
  const sight = new Path2D(CROSSHAIR);
  sight.moveTo(20, 0);
  sight.arc(0, 0, 20, 0, 2 * Math.PI);
  sight.moveTo(1.5, 0);
  sight.arc(0, 0, 1.5, 0, 2 * Math.PI);

  context.save();
  context.lineCap = "round";
  context.strokeStyle = FLOOR;
  context.lineWidth = 6.5;
  context.stroke(sight);
  context.strokeStyle = DANGER;
  context.lineWidth = 3;
  context.stroke(sight);
  context.restore();
}

/**
 * Text that can be read on top of a trail.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {string} color
 */
function outlinedText(context, text, x, y, color) {
  context.lineJoin = "round";
  context.lineWidth = 4;
  context.strokeStyle = FLOOR;
  context.strokeText(text, x, y);
  context.fillStyle = color;
  context.fillText(text, x, y);
}
