// Riders on foot, seen from above. A body in the air is larger, and drawn up the screen from its
// shadow, which marks its true place. One below the floor shrinks and fades.

/** @import { State } from "../../model/state.js" */
/** @import { Strike } from "../../model/strikes.js" */
/** @import { Pose } from "../../time/interpolate.js" */
/** @import { View } from "../view.js" */
/** @import { Stance } from "./figure.js" */
/** @import { Rider } from "../../model/rider.js" */
import { standsOver } from "../../model/floor.js";
import { clamp } from "../../model/geometry.js";
import { stunLeft, velocityOf } from "../../model/on_foot.js";
import { heldBy, moveUnderWay } from "../../model/powers.js";
import { strikeOf } from "../../model/strikes.js";
import { drawGlow, fillDiscs } from "../shapes.js";
import { DANGER, VOID, WHITE } from "../theme.js";
import { drawAttack } from "./attacks.js";
import { drawFigure, RADIUS, RESTING_FIST } from "./figure.js";

/** How far up the screen a body is drawn for each unit of its height. */
const LIFT = 0.42;
// The height at which a body is twice as large, and the depth at which it is half. Arena units.
const DOUBLING_HEIGHT = 280;
const HALVING_DEPTH = 190;
/** The depth at which a body has faded out. */
const DARK_DEPTH = 420;
/** A body is enlarged until its radius is this many of a view's `unit`, but by no more than the factor. */
const LEAST_RADIUS = 15;
const MOST_ENLARGED = 1.35;
/** A streak is as long as the way of this many ticks. */
const STREAK_TICKS = 6;
const STRIDE_MS = 300;
const STUN_COLOR = "#ffe066";

const POINTER = new Path2D("M28 0L20 -7L22 0L20 7Z");

/**
 * Where a body is drawn, and how many times its true size.
 *
 * @param {Pose} pose
 */
export function liftedPlace({ x, y, height }) {
  if (height < 0) return { x, y, size: 1 / (1 - height / HALVING_DEPTH) };
  return { x, y: y - LIFT * height, size: 1 + height / DOUBLING_HEIGHT };
}

/**
 * How many times its true size a body is drawn, so that its facing can be read from afar.
 *
 * @param {State} state
 * @param {View} view
 */
export function bodyEnlargement({ settings }, { scale, unit }) {
  const trueRadius = ((settings?.playerSize ?? RADIUS) * scale) / unit;
  return clamp(LEAST_RADIUS / trueRadius, 1, MOST_ENLARGED);
}

/** @typedef {{calm: boolean, patterned: boolean, enlarged: number}} BodyStyle */

/**
 * @param {CanvasRenderingContext2D} context In arena units.
 * @param {State} state
 * @param {"under" | "over"} layer Those so far down that the floor hides them, or the rest.
 * @param {BodyStyle} style
 */
export function drawBodies(context, state, layer, { calm, patterned, enlarged }) {
  if (!state.catalog.onFoot) return;
  const scale = (enlarged * (state.settings?.playerSize ?? RADIUS)) / RADIUS;
  const lowestFirst = [...state.riders.values()]
    .filter(({ alive, pose }) => alive && layer === (pose.height < -RADIUS ? "under" : "over"))
    .sort((a, b) => a.pose.height - b.pose.height);
  for (const rider of lowestFirst) {
    drawAttack(context, state, rider, calm);
    if (layer === "over") drawShadow(context, state, rider, scale * RADIUS);
  }

  for (const rider of lowestFirst) {
    const { player, pose } = rider;
    const { x, y, size } = liftedPlace(pose);
    const isStunned = stunLeft(state, rider) > 0;
    context.save();
    context.translate(x, y);
    context.globalAlpha = clamp(1 + pose.height / DARK_DEPTH, 0, 1);
    drawStreak(context, state, rider, scale * RADIUS * size, isStunned);
    context.scale(scale * size, scale * size);
    drawGlow(context, heldBy(state, rider)?.look.color ?? player.color, 2.2 * RADIUS);
    if (isStunned) drawStars(context, calm ? 0 : state.time);

    context.rotate(pose.angle);
    context.fillStyle = isStunned ? `${WHITE}50` : WHITE;
    context.fill(POINTER);
    if (isStunned && !calm) context.rotate(0.5 * Math.sin(state.time / 45));
    const pattern = patterned || player.team > 0 ? player.pattern : null;
    drawFigure(context, player.color, pattern, stanceOf(state, rider, calm));
    context.restore();
  }
}

/**
 * Marks the place under a body. Over the void it is a broken red ring, since nothing is there to land on.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {State} state
 * @param {Rider} rider
 * @param {number} radius
 */
function drawShadow(context, state, { pose, player }, radius) {
  const isOverVoid = pose.height !== 0 && !standsOver(state, pose);
  context.save();
  context.beginPath();
  context.arc(pose.x, pose.y, radius, 0, 2 * Math.PI);
  context.fillStyle = `${VOID}b0`;
  context.fill();
  if (isOverVoid) context.setLineDash([(Math.PI * radius) / 8]);
  context.lineWidth = radius / 8;
  context.strokeStyle = isOverVoid ? DANGER : player.color;
  context.stroke();
  if (pose.height > 0) fillDiscs(context, [pose], radius / 6, context.strokeStyle);
  context.restore();
}

/**
 * The light behind a body that dashes, or has been launched.
 *
 * @param {CanvasRenderingContext2D} context With the body at its origin.
 * @param {State} state
 * @param {Rider} rider
 * @param {number} radius
 * @param {boolean} isStunned
 */
function drawStreak(context, state, rider, radius, isStunned) {
  const dash = moveUnderWay(state, rider, "dash");
  const { x, y } = velocityOf(rider);
  const length = STREAK_TICKS * Math.hypot(x, y);
  if (!(dash || isStunned) || length < radius) return;

  const color = dash?.color ?? rider.player.color;
  const fade = context.createLinearGradient(0, 0, -length - radius, 0);
  fade.addColorStop(0, `${color}c0`);
  fade.addColorStop(1, `${color}00`);
  context.save();
  context.rotate(Math.atan2(y, x));
  context.beginPath();
  context.moveTo(0, -radius);
  context.lineTo(-length - radius, -radius / 3);
  context.lineTo(-length - radius, radius / 3);
  context.lineTo(0, radius);
  context.fillStyle = fade;
  context.fill();
  context.restore();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} time Milliseconds.
 */
function drawStars(context, time) {
  const star = new Path2D("M0 -6L1.6 -1.6L6 0L1.6 1.6L0 6L-1.6 1.6L-6 0L-1.6 -1.6Z");
  context.save();
  context.rotate(time / 130);
  context.fillStyle = STUN_COLOR;
  for (let i = 0; i < 3; i++) {
    context.rotate((2 * Math.PI) / 3);
    context.translate(0, 1.4 * RADIUS);
    context.fill(star);
    context.translate(0, -1.4 * RADIUS);
  }
  context.restore();
}

/**
 * @param {State} state
 * @param {Rider} rider
 * @param {boolean} calm Reduced motion: a runner's limbs keep still.
 * @returns {Stance}
 */
function stanceOf(state, rider, calm) {
  const strike = strikeOf(state, rider);
  if (strike) return attackStance(strike);

  const { x, y } = velocityOf(rider);
  const pace = Math.min(1, Math.hypot(x, y) / (state.settings?.playerSpeed ?? 1));
  const runs = !calm && rider.pose.height === 0;
  const stride = runs ? pace * Math.sin((2 * Math.PI * state.time) / STRIDE_MS) : 0;
  const spread = RESTING_FIST.y + (rider.pose.height === 0 ? 0 : 4);
  return {
    twist: 0.15 * stride,
    stride,
    left: { x: RESTING_FIST.x + 6 * stride, y: -spread },
    right: { x: RESTING_FIST.x - 6 * stride, y: spread },
  };
}

/**
 * The right fist draws back and then shoots out. In a slam both are raised together.
 *
 * @param {Strike} strike
 * @returns {Stance}
 */
function attackStance({ phase, share, color, slam }) {
  const charge = phase === "recovery" ? undefined : color;
  if (slam) return { twist: 0, stride: 0, left: { x: 15, y: -6 }, right: { x: 15, y: 6 }, charge };

  const extensions = { windUp: -share, active: 1, plunge: 1, recovery: 1 - share };
  const out = extensions[phase];
  const right = { x: RESTING_FIST.x + out * (out > 0 ? 21 : 10), y: RESTING_FIST.y - 2 * out };
  return { twist: -0.5 * out, stride: 0, left: { x: 8, y: -13 }, right, charge };
}
