/** @import { Rider, State } from "./state.js" */
import { drawFace, hasFace } from "./draw/faces.js";
import { drawGlow } from "./draw/shapes.js";
import { FLOOR, mix, WHITE } from "./draw/theme.js";
import { heldBy, LOOKS, moveTimers } from "./powers.js";

/** Sprites are designed in a circle of this radius, which is scaled to the collision circle. */
const RADIUS = 10;
const AURA_RADIUS = 30;
const JUMP_HEIGHT = 24;
const STREAK_LENGTH = 70;

// A light cycle from above, riding to the right.
const FAIRING = new Path2D("M11 0Q6 -4.6 0 -5L-8.5 -7L-5 0L-8.5 7L0 5Q6 4.6 11 0Z");
const CANOPY = new Path2D("M5.5 0Q2 -2.2 -2.6 -2.2L-1.6 0L-2.6 2.2Q2 2.2 5.5 0Z");
const NOSE = new Path2D("M15.5 0L11.6 -3.2V3.2Z");

/**
 * @param {CanvasRenderingContext2D} context In arena units.
 * @param {State} state
 * @param {Rider} rider
 * @param {number} playerSize
 */
export function drawRider(context, state, rider, playerSize) {
  const { player, pose, alive } = rider;
  context.save();
  context.translate(pose.x, pose.y);
  context.scale(playerSize / RADIUS, playerSize / RADIUS);
  context.lineCap = context.lineJoin = "round";
  if (alive) {
    const held = heldBy(state, rider);
    const jump = moveTimers(state, rider, "jump").active.share;
    const dash = moveTimers(state, rider, "dash").active.share;
    if (jump > 0) {
      drawShadow(context);
      context.translate(0, -JUMP_HEIGHT * Math.sin(Math.PI * jump));
    }
    if (held) drawGlow(context, LOOKS[held.kind].color, 1.5 * AURA_RADIUS);
    else drawGlow(context, player.color, AURA_RADIUS);
    if (dash > 0) drawStreaks(context, pose.angle, dash);
  }

  if (alive && hasFace(player.name)) {
    // A face stays upright, so a pointer shows the heading.
    drawFace(context, player.name, player.color);
    context.rotate(pose.angle);
    context.fillStyle = WHITE;
    context.fill(NOSE);
  } else {
    context.rotate(pose.angle);
    drawCycle(context, player.color, alive);
  }
  context.restore();
}

/**
 * The collision circle of a rider in the air, which stays on the floor.
 *
 * @param {CanvasRenderingContext2D} context
 */
function drawShadow(context) {
  context.beginPath();
  context.arc(0, 0, RADIUS - 1, 0, 2 * Math.PI);
  context.fillStyle = `${FLOOR}b0`;
  context.fill();
  context.lineWidth = 2;
  context.strokeStyle = LOOKS.jump.color;
  context.stroke();
}

/**
 * Speed lines, which shorten as the dash runs out.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {number} angle
 * @param {number} left From 1 to 0.
 */
function drawStreaks(context, angle, left) {
  const length = STREAK_LENGTH * (0.25 + 0.75 * left);
  context.save();
  context.rotate(angle);
  const fade = context.createLinearGradient(0, 0, -length, 0);
  fade.addColorStop(0, WHITE);
  fade.addColorStop(0.3, LOOKS.dash.color);
  fade.addColorStop(1, `${LOOKS.dash.color}00`);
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
 * @param {CanvasRenderingContext2D} context
 * @param {string} color
 * @param {boolean} alive A wreck has its lights off.
 */
function drawCycle(context, color, alive) {
  if (alive) {
    // The disc is the collision circle, which the narrower cycle alone would understate.
    context.beginPath();
    context.arc(0, 0, RADIUS, 0, 2 * Math.PI);
    context.fillStyle = `${color}55`;
    context.fill();
  }
  // The outline sets the cycle off from the bright trail under it.
  context.lineWidth = 3;
  context.strokeStyle = alive ? FLOOR : color;
  context.stroke(FAIRING);
  context.fillStyle = alive ? WHITE : FLOOR;
  context.fill(FAIRING);
  context.fillStyle = mix(FLOOR, color, 0.75);
  context.fill(CANOPY);
}
