/** @import { Rider } from "./state.js" */
import { drawFace, hasFace } from "./draw/faces.js";
import { FLOOR, mix, WHITE } from "./draw/theme.js";

/** Sprites are designed in a circle of this radius, which is scaled to the collision circle. */
const RADIUS = 10;
const AURA_RADIUS = 30;

// A light cycle from above, riding to the right.
const FAIRING = new Path2D("M11 0Q6 -4.6 0 -5L-8.5 -7L-5 0L-8.5 7L0 5Q6 4.6 11 0Z");
const CANOPY = new Path2D("M5.5 0Q2 -2.2 -2.6 -2.2L-1.6 0L-2.6 2.2Q2 2.2 5.5 0Z");
const NOSE = new Path2D("M15.5 0L11.6 -3.2V3.2Z");

/**
 * @param {CanvasRenderingContext2D} context In arena units.
 * @param {Rider} rider
 * @param {number} playerSize
 */
export function drawRider(context, { player, pose, alive }, playerSize) {
  context.save();
  context.translate(pose.x, pose.y);
  context.scale(playerSize / RADIUS, playerSize / RADIUS);
  context.lineCap = context.lineJoin = "round";
  if (alive) drawAura(context, player.color);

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
 * @param {CanvasRenderingContext2D} context
 * @param {string} color
 */
function drawAura(context, color) {
  const aura = context.createRadialGradient(0, 0, RADIUS / 2, 0, 0, AURA_RADIUS);
  aura.addColorStop(0, `${color}99`);
  aura.addColorStop(0.4, `${color}30`);
  aura.addColorStop(1, `${color}00`);
  context.fillStyle = aura;
  context.fillRect(-AURA_RADIUS, -AURA_RADIUS, 2 * AURA_RADIUS, 2 * AURA_RADIUS);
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
