// What an attack will reach, marked on the floor. Each function here takes a context in arena units.

/** @import { State } from "../../model/state.js" */
/** @import { Strike } from "../../model/strikes.js" */
/** @import { Rider } from "../../model/rider.js" */
import { heldBy } from "../../model/powers.js";
import { SWING_ANGLE, strikeOf } from "../../model/strikes.js";
import { mix, WHITE } from "../theme.js";

/** The length of the line along which a held weapon is aimed, in bodies' radii. */
const AIM_LINE = 6;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {State} state
 * @param {Rider} rider
 * @param {boolean} calm Reduced motion: a warning is whole from the start, and does not grow.
 */
export function drawAttack(context, state, rider, calm) {
  const strike = strikeOf(state, rider);
  const held = heldBy(state, rider)?.rule;
  const bodyRadius = state.settings?.playerSize ?? 0;
  context.save();
  context.translate(rider.pose.x, rider.pose.y);
  context.rotate(rider.pose.angle);
  if (held?.pickup?.button) drawAim(context, held.color, bodyRadius);
  if (strike?.slam) {
    drawWarning(context, strike, strike.reach, Math.PI, calm);
  } else if (strike && strike.button !== held?.pickup?.button) {
    // A rival is hit if its body touches this.
    const radius = strike.reach - bodyRadius;
    if (strike.phase === "windUp") drawWarning(context, strike, radius, SWING_ANGLE, calm);
    else drawSwing(context, strike, radius);
  }
  context.restore();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} color
 * @param {number} bodyRadius
 */
function drawAim(context, color, bodyRadius) {
  context.beginPath();
  context.moveTo(2 * bodyRadius, 0);
  context.lineTo(AIM_LINE * bodyRadius, 0);
  context.setLineDash([4, 8]);
  context.lineWidth = 2.5;
  context.strokeStyle = `${color}b0`;
  context.stroke();
  context.setLineDash([]);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} radius
 * @param {number} angle To each side. Half a turn makes a disc.
 */
function traceFan(context, radius, angle) {
  context.beginPath();
  if (angle < Math.PI) context.moveTo(0, 0);
  context.arc(0, 0, radius, -angle, angle);
  context.closePath();
}

/**
 * An outline that fills from the middle, and is full as the wind-up ends.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {Strike} strike
 * @param {number} radius
 * @param {number} angle
 * @param {boolean} calm
 */
function drawWarning(context, { color, share }, radius, angle, calm) {
  traceFan(context, radius, angle);
  context.fillStyle = `${color}1c`;
  context.fill();
  context.lineJoin = "round";
  context.lineWidth = 2;
  context.strokeStyle = color;
  context.stroke();
  traceFan(context, calm ? radius : radius * share, angle);
  context.fillStyle = `${color}40`;
  context.fill();
}

/**
 * A bright crescent while the attack can hit, which fades early in its recovery.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {Strike} strike
 * @param {number} radius
 */
function drawSwing(context, { color, phase, share }, radius) {
  context.globalAlpha = phase === "active" ? 1 : 0.5 * Math.max(0, 1 - 2 * share);
  traceFan(context, radius, SWING_ANGLE);
  context.fillStyle = `${color}60`;
  context.fill();

  const tipX = radius * Math.cos(SWING_ANGLE);
  const tipY = radius * Math.sin(SWING_ANGLE);
  context.beginPath();
  context.arc(0, 0, radius, -SWING_ANGLE, SWING_ANGLE);
  context.quadraticCurveTo(1.1 * radius, 0, tipX, -tipY);
  context.fillStyle = mix(color, WHITE, 0.5);
  context.fill();
}
