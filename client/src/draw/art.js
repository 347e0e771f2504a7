// Finer drawings of some kinds of item, by name. This file is optional: any other kind is drawn by
// its shape. Each function takes a context in arena units, and may leave it changed.

/** @import { ShownItem } from "../model/shown_items.js" */
import { between, distance } from "../model/geometry.js";
import { drawGlow, fillDiscs } from "./shapes.js";
import { FLOOR, mix, WHITE } from "./theme.js";
import { drawToken } from "./tokens.js";

// Arena units.
const TRACER = 46;
const LOB_HEIGHT = 55;
const CHARGE_RADIUS = 11;

/** The share of its fuse that a charge is shown in the air. */
const FLIGHT = 0.55;

/**
 * The drawings, by kind. These kinds are too many or too brief for the minimap, which leaves them out.
 *
 * @type {Map<string, (context: CanvasRenderingContext2D, item: ShownItem, calm: boolean) => void>}
 */
export const ART = new Map([
  ["fruit", drawFruit],
  ["shot", drawShot],
  ["charge", drawCharge],
]);

/** The shades are remembered by colour, since a view holds hundreds of fruit. @type {Map<string, string[]>} */
const fruitShades = new Map();

/**
 * @param {CanvasRenderingContext2D} context
 * @param {ShownItem} fruit
 */
function drawFruit(context, { kind: { color }, at, radius }) {
  let shades = fruitShades.get(color);
  if (!shades) {
    shades = [mix(FLOOR, color, 0.4), mix(FLOOR, color, 0.8), mix(color, WHITE, 0.8)];
    fruitShades.set(color, shades);
  }
  const [skin, flesh, glint] = shades;
  fillDiscs(context, [at], radius, skin);
  fillDiscs(context, [at], 0.75 * radius, flesh);
  fillDiscs(context, [{ x: at.x - 0.3 * radius, y: at.y - 0.3 * radius }], 0.25 * radius, glint);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {ShownItem} shot
 */
function drawShot(context, { kind: { color }, from, at }) {
  const end = between(at, from, TRACER / distance(at, from));
  const tracer = context.createLinearGradient(end.x, end.y, at.x, at.y);
  tracer.addColorStop(0, `${color}00`);
  tracer.addColorStop(1, color);
  context.beginPath();
  context.moveTo(end.x, end.y);
  context.lineTo(at.x, at.y);
  context.lineWidth = 4;
  context.strokeStyle = tracer;
  context.stroke();
  context.translate(at.x, at.y);
  drawGlow(context, color, 16);
  fillDiscs(context, [{ x: 0, y: 0 }], 3, WHITE);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {ShownItem} charge
 * @param {boolean} calm Reduced motion: it does not rise.
 */
function drawCharge(context, { kind, from, to, timer }, calm) {
  const flown = flownShare(timer);
  const { x, y } = between(from, to, flown);
  context.translate(x, y - (calm ? 0 : LOB_HEIGHT * Math.sin(Math.PI * flown)));
  drawToken(context, kind, CHARGE_RADIUS, timer, true);
}

/**
 * How much of its way a thrown charge has flown. It lies still for the rest of its fuse.
 *
 * @param {ShownItem["timer"]} fuse
 */
export function flownShare(fuse) {
  return Math.min(1, (1 - fuse.share) / FLIGHT);
}
