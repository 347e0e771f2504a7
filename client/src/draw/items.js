// Each function here takes a context in arena units.

/** @import { Flying } from "../protocol.js" */
/** @import { Timer } from "../powers.js" */
/** @import { State } from "../state.js" */
/** @import { View } from "./view.js" */
import { between, distance } from "../geometry.js";
import { isDropped, LOOKS, timerOf } from "../powers.js";
import { drawGlow, fillDiscs } from "./shapes.js";
import { FLOOR, mix, WHITE } from "./theme.js";
import { drawToken } from "./tokens.js";
import { boxOf, inView } from "./view.js";

/** How far an item's glow reaches, in item sizes. */
const GLOW = 2.4;

// Arena units.
const TRACER = 46;
const LOB_HEIGHT = 55;
const CHARGE_RADIUS = 11;

/** The share of its fuse that a charge is shown in the air. */
const FLIGHT = 0.55;

/**
 * Fruit and pickups, each as large as it is to touch.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {State} state
 * @param {View} view
 * @param {boolean} calm
 */
export function drawFloorItems(context, state, view, calm) {
  const size = state.settings?.itemSize;
  if (!size) return;
  const fruit = state.items.fruitIn(boxOf(view, GLOW * size));
  const { color } = LOOKS.fruit;
  const glints = fruit.map(({ x, y }) => ({ x: x - 0.3 * size, y: y - 0.3 * size }));
  fillDiscs(context, fruit, size, mix(FLOOR, color, 0.4));
  fillDiscs(context, fruit, 0.75 * size, mix(FLOOR, color, 0.8));
  fillDiscs(context, glints, 0.25 * size, mix(color, WHITE, 0.8));

  for (const item of state.items.timed.values()) {
    if (!isDropped(item) || !inView(view, item, GLOW * size)) continue;
    const timer = timerOf(state, item.untilTick, item.untilTick - item.tick);
    context.save();
    context.translate(item.x, item.y);
    drawGlow(context, LOOKS[item.kind].color, GLOW * size);
    drawToken(context, LOOKS[item.kind], size, timer, calm);
    context.restore();
  }
}

/**
 * Shots and charges.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {State} state
 * @param {View} view
 * @param {boolean} calm
 */
export function drawFlyingItems(context, state, view, calm) {
  const blastRadius = state.settings?.blastRadius ?? 0;
  for (const item of state.items.timed.values()) {
    if (item.kind !== "shot" && item.kind !== "charge") continue;
    const range = distance({ x: item.fromX, y: item.fromY }, item);
    if (!inView(view, item, range + blastRadius + LOB_HEIGHT)) continue;
    const timer = timerOf(state, item.untilTick, item.untilTick - item.tick);
    context.save();
    if (item.kind === "shot") {
      drawShot(context, item, 1 - timer.share);
    } else {
      drawBlastCircle(context, item, blastRadius, timer.share);
      drawCharge(context, item, timer, calm);
    }
    context.restore();
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Flying} shot
 * @param {number} flown From 0 to 1.
 */
function drawShot(context, shot, flown) {
  const from = { x: shot.fromX, y: shot.fromY };
  const tip = between(from, shot, flown);
  const end = between(from, shot, flown - TRACER / distance(from, shot));
  const tracer = context.createLinearGradient(end.x, end.y, tip.x, tip.y);
  tracer.addColorStop(0, `${LOOKS.gun.color}00`);
  tracer.addColorStop(1, LOOKS.gun.color);
  context.beginPath();
  context.moveTo(end.x, end.y);
  context.lineTo(tip.x, tip.y);
  context.lineWidth = 4;
  context.strokeStyle = tracer;
  context.stroke();
  context.translate(tip.x, tip.y);
  drawGlow(context, LOOKS.gun.color, 16);
  fillDiscs(context, [{ x: 0, y: 0 }], 3, WHITE);
}

/**
 * The whole of what a charge will clear, from the moment it is thrown. The rim burns down.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {Flying} charge
 * @param {number} radius
 * @param {number} fuse What is left of it, from 1 to 0.
 */
function drawBlastCircle(context, { x, y }, radius, fuse) {
  const { color } = LOOKS.bomb;
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.globalAlpha = 0.32 - 0.2 * fuse;
  context.fillStyle = context.strokeStyle = color;
  context.fill();
  context.globalAlpha = 1;
  context.lineWidth = 1.5;
  context.stroke();
  context.beginPath();
  context.arc(x, y, Math.max(0, radius - 3), -Math.PI / 2, 2 * Math.PI * fuse - Math.PI / 2);
  context.lineWidth = 6;
  context.stroke();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Flying} charge
 * @param {Timer} fuse
 * @param {boolean} calm Reduced motion: it does not rise.
 */
function drawCharge(context, charge, fuse, calm) {
  const flown = Math.min(1, (1 - fuse.share) / FLIGHT);
  const { x, y } = between({ x: charge.fromX, y: charge.fromY }, charge, flown);
  context.translate(x, y - (calm ? 0 : LOB_HEIGHT * Math.sin(Math.PI * flown)));
  drawToken(context, LOOKS.bomb, CHARGE_RADIUS, fuse, true);
}
