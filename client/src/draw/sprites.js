/** @import { Pose } from "../time/interpolate.js" */
/** @import { State } from "../model/state.js" */
/** @import { Rider } from "../model/rider.js" */
import { auraOf, moveUnderWay, statusesOf } from "../model/powers.js";
import { drawCycle, drawHusk, RADIUS } from "./cycles.js";
import { drawFace, hasFace } from "./faces.js";
import { drawGlow } from "./shapes.js";
import { SPARK_COUNT, sparkAt, speedLineLength } from "./sparks.js";
import { FLOOR, WHITE } from "./theme.js";

// Lengths are in the units of `cycles.js`, which are scaled to the collision circle.
const AURA_RADIUS = 30;
const JUMP_HEIGHT = 24;

/** @typedef {{playerSize: number, enlarged: number}} Size As in the settings and the view. */

const NOSE = new Path2D("M15.5 0L11.6 -3.2V3.2Z");

/**
 * @param {CanvasRenderingContext2D} context In arena units.
 * @param {State} state
 * @param {Rider} rider A living one.
 * @param {Size} size
 * @param {boolean} calm
 */
export function drawRider(context, state, rider, size, calm) {
  const { player, pose } = rider;
  context.save();
  moveTo(context, pose, size);
  drawPowers(context, state, rider, calm);

  if (hasFace(player.name)) {
    // A face stays upright, so a pointer shows the heading.
    drawFace(context, player.name, player.color);
    context.rotate(pose.angle);
    context.fillStyle = WHITE;
    context.fill(NOSE);
  } else {
    context.rotate(pose.angle);
    drawCore(context, player.color);
    drawCycle(context, player.shape, player.color);
  }
  context.restore();
}

/**
 * A wreck goes down with its floor, and goes away with a trail that has run out.
 *
 * @param {State} state
 * @param {Rider} rider A dead one.
 */
export function showsWreck({ settings, edge, catalog }, rider) {
  const arenaSize = settings?.arenaSize ?? 0;
  const { x, y } = rider.pose;
  const fallen = edge && Math.min(x, y, arenaSize - x, arenaSize - y) < edge.safe;
  const faded = catalog.tails && rider.trail.isGone(rider);
  return !fallen && !faded;
}

/**
 * @param {CanvasRenderingContext2D} context In arena units.
 * @param {Rider} rider
 * @param {Size} size
 */
export function drawWreck(context, { player, pose }, size) {
  context.save();
  moveTo(context, pose, size);
  context.rotate(pose.angle);
  drawHusk(context, player.shape, player.color);
  context.restore();
}

/**
 * A ghost only adds light, so it hides no wall.
 *
 * @param {CanvasRenderingContext2D} context In arena units.
 * @param {Rider} rider
 * @param {Size} size
 * @param {boolean} own Its player must be able to find it, so it is less faint.
 */
export function drawGhost(context, { player, pose }, size, own) {
  context.save();
  moveTo(context, pose, size);
  context.rotate(pose.angle);
  context.globalCompositeOperation = "screen";
  context.globalAlpha = own ? 0.6 : 0.3;
  drawCycle(context, player.shape, player.color);
  context.restore();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Pose} pose
 * @param {Size} size
 */
function moveTo(context, { x, y, angle }, { playerSize, enlarged }) {
  // An enlarged vehicle is set back, so that its nose is still at the collision circle's front.
  const back = (enlarged - 1) * playerSize;
  const scale = (enlarged * playerSize) / RADIUS;
  context.translate(x - back * Math.cos(angle), y - back * Math.sin(angle));
  context.scale(scale, scale);
  context.lineCap = "round";
  context.lineJoin = "round";
}

/**
 * Draws what lies under a living rider, and lifts the origin of one that is in the air. A move
 * looks like its button: a hop, speed lines, or an aura.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {State} state
 * @param {Rider} rider
 * @param {boolean} calm
 */
function drawPowers(context, state, rider, calm) {
  const hop = moveUnderWay(state, rider, "jump");
  if (hop) {
    drawShadow(context, hop.color);
    context.translate(0, -JUMP_HEIGHT * Math.sin(Math.PI * hop.left));
  }

  const aura = auraOf(state, rider);
  if (aura) drawGlow(context, aura.color, 1.5 * AURA_RADIUS);
  else drawGlow(context, rider.player.color, AURA_RADIUS);

  const burst = moveUnderWay(state, rider, "dash");
  if (burst) drawSpeedLines(context, rider.pose.angle, burst.color, burst.left);
  for (const { rule } of statusesOf(state, rider)) {
    if (rule.status?.sparks) {
      drawSparks(context, rider.pose.angle, rule.color, calm ? 0 : state.time);
    }
  }
}

/**
 * A spray to both sides behind a rider.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {number} angle
 * @param {string} color
 * @param {number} time The spray depends on this alone, so a replay shows the same one.
 */
function drawSparks(context, angle, color, time) {
  context.save();
  context.rotate(angle + Math.PI);
  context.globalCompositeOperation = "lighter";
  drawGlow(context, color, AURA_RADIUS);
  context.lineWidth = 2;
  for (let i = 0; i < SPARK_COUNT; i++) {
    const { flown, away, side, spread } = sparkAt(i, time);
    const direction = side * (0.35 + 0.85 * spread);
    const end = away + 10 * (1 - flown / 2);
    context.beginPath();
    context.moveTo(away * Math.cos(direction), away * Math.sin(direction));
    context.lineTo(end * Math.cos(direction), end * Math.sin(direction));
    context.globalAlpha = 1 - flown ** 2;
    context.strokeStyle = flown < 0.3 ? WHITE : color;
    context.stroke();
  }
  context.restore();
}

/**
 * The collision circle of a rider in the air, which stays on the floor.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {string} color
 */
function drawShadow(context, color) {
  context.beginPath();
  context.arc(0, 0, RADIUS - 1, 0, 2 * Math.PI);
  context.fillStyle = `${FLOOR}b0`;
  context.fill();
  context.lineWidth = 2;
  context.strokeStyle = color;
  context.stroke();
}

/**
 * Speed lines, which shorten as the move runs out.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {number} angle
 * @param {string} color
 * @param {number} left From 1 to 0.
 */
function drawSpeedLines(context, angle, color, left) {
  const length = speedLineLength(left);
  context.save();
  context.rotate(angle);
  const fade = context.createLinearGradient(0, 0, -length, 0);
  fade.addColorStop(0, WHITE);
  fade.addColorStop(0.3, color);
  fade.addColorStop(1, `${color}00`);
  context.beginPath();
  for (const side of [-1, 1]) {
    context.moveTo(0, side * RADIUS);
    context.lineTo(-length, side * RADIUS);
    context.moveTo(-0.15 * length, side * 1.6 * RADIUS);
    context.lineTo(-0.7 * length, side * 1.6 * RADIUS);
  }
  context.lineWidth = 2;
  context.strokeStyle = fade;
  context.stroke();
  context.restore();
}

/**
 * The collision circle, which is the same under every vehicle's nose.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {string} color
 */
function drawCore(context, color) {
  context.beginPath();
  context.arc(0, 0, RADIUS, 0, 2 * Math.PI);
  context.fillStyle = `${color}b0`;
  context.fill();
}
