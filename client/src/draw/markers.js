// Labels and pointers. Each is drawn around the origin that `anchorAt` sets, in its units.

import { clampShare } from "../model/geometry.js";
import { outlinedText } from "./text.js";
import { DANGER, FLOOR, FONT, mix, WHITE } from "./theme.js";

// How long the "you" marker stays, the fade included: after a spawn, and after a countdown.
export const SPAWN_MARKER_MS = 2200;
export const START_MARKER_MS = 600;
const FADE_MS = 500;
const HOMING_MS = 450;

const FLOAT = { start: 22, rise: 46 };

const ARROW = new Path2D("M10 0H44M33 -10L45 0L33 10");
const CROSSHAIR = new Path2D("M-27 0H-14M14 0H27M0 -27V-14M0 14V27");

/**
 * Sets a player's own rider apart for as long as it rides.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {number} radius
 * @param {boolean} dashed As it is around a ghost.
 */
export function drawOwnRing(context, radius, dashed) {
  context.save();
  context.beginPath();
  context.arc(0, 0, radius, 0, 2 * Math.PI);
  if (dashed) context.setLineDash([(Math.PI * radius) / 10]);
  context.strokeStyle = `${WHITE}c0`;
  context.lineWidth = 1.5;
  context.stroke();
  context.restore();
}

/**
 * Shows a player which rider is theirs and where it is heading.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {{angle: number, radius: number, wordY: number | null}} marker `wordY` places the word
 *   "you", unless a name tag says it.
 * @param {number} age Milliseconds since the spawn.
 * @param {number} left Milliseconds until it has faded.
 * @param {boolean} calm Reduced motion: the ring does not close in.
 */
export function drawSpawnMarker(context, { angle, radius, wordY }, age, left, calm) {
  context.save();
  context.globalAlpha = Math.min(1, left / FADE_MS);
  context.lineCap = "round";
  context.lineJoin = "round";

  const homing = calm ? 0 : clampShare(1 - age / HOMING_MS) ** 2;
  context.beginPath();
  context.arc(0, 0, radius + 110 * homing, 0, 2 * Math.PI);
  context.strokeStyle = WHITE;
  context.lineWidth = 1.5;
  context.stroke();

  context.font = `800 17px ${FONT}`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  if (wordY !== null) outlinedText(context, "YOU", 0, wordY, WHITE);

  context.rotate(angle);
  context.translate(radius, 0);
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
 * A few words or a figure, which rise from their place and fade.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {{text: string, color: string, progress: number}} words `progress` goes from 0 to 1.
 * @param {boolean} calm Reduced motion: it stays where it is.
 */
export function drawFloatingText(context, { text, color, progress }, calm) {
  const left = 1 - clampShare(progress);
  const risen = calm ? 0.5 : 1 - left ** 2;
  context.save();
  context.globalAlpha = Math.min(1, 3 * left);
  context.font = `italic 800 24px ${FONT}`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  outlinedText(context, text, 0, -FLOAT.start - risen * FLOAT.rise, mix(color, WHITE, 0.35));
  context.restore();
}
