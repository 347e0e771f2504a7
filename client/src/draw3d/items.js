// Items by their shapes, in any mode. Each is as large on the floor as it is to touch.

import { flownShare } from "../draw/art.js";
/** @import { Shape } from "../model/catalog.js" */
/** @import { ShownItem } from "../model/shown_items.js" */
/** @import { State } from "../model/state.js" */
/** @import { Scene } from "./scene.js" */
import { flashAlpha } from "../draw/shapes.js";
import { FLOOR, mix, WHITE } from "../draw/theme.js";
import { between, distance } from "../model/geometry.js";
import { addBarrier } from "./cycles/walls.js";
import { atHeight, axesOf } from "./vectors.js";

// Arena units.
const FLYING_HEIGHT = { onFoot: 40, cycle: 10 };
const HOVER = { height: 12, bob: 2.5 };
const RING_WIDTH = 3;
const AREA = { dashes: 48, rimDepth: 30, fenceHeight: 26 };
const TRACER = 60;
const LOB = { height: 90, radius: 11 };

const BOB_MS = 1600;

/**
 * @typedef {object} Showing
 * @property {number} time Milliseconds.
 * @property {number} alpha Under 1 while it flashes.
 * @property {number} flyingHeight
 */

/** @typedef {(scene: Scene, item: ShownItem, showing: Showing) => void} Adder */

/** A label is text, which labels.js draws. @type {Partial<Record<Shape, Adder>>} */
const SHAPES = {
  token: addToken,
  disc: addSolid,
  box: addSolid,
  ring: addRing,
  segment: addSegment,
};

/** Finer models of some kinds, by name, as draw/art.js has from above. @type {Map<string, Adder>} */
const ART = new Map([
  ["fruit", addFruit],
  ["shot", addShot],
  ["charge", addCharge],
]);

/**
 * @param {Scene} scene
 * @param {State} state
 * @param {ShownItem[]} items
 */
export function addItems(scene, { time, catalog }, items) {
  const flyingHeight = catalog.onFoot ? FLYING_HEIGHT.onFoot : FLYING_HEIGHT.cycle;
  for (const item of items) {
    const { name, shape, reach, flashes } = item.kind;
    if (reach) addReach(scene, item, reach);
    const alpha = flashes ? flashAlpha(time, scene.calm) : 1;
    const addItem = ART.get(name) ?? SHAPES[shape];
    addItem?.(scene, item, { time, alpha, flyingHeight });
  }
}

/** @type {Adder} */
function addToken(scene, { kind, at, radius, timer }, { time, alpha }) {
  const { color } = kind;
  const bob = scene.calm ? 0 : HOVER.bob * Math.sin((2 * Math.PI * time) / BOB_MS + at.x);
  const middle = atHeight(at, radius + HOVER.height + bob);
  scene.decal(at, 1.8 * radius, { color, alpha: 0.3 * alpha, soft: 1.8 * radius });
  scene.decal(at, radius, { color, alpha: 0.8 * alpha, inner: radius - 1.5 });
  scene.glow(middle, 2.4 * radius, color, 0.45 * alpha);
  scene.token(middle, radius, kind, timer);
}

/** @type {Adder} */
function addSolid(scene, item, showing) {
  if (item.isArea) {
    addArea(scene, item, showing);
    return;
  }
  const { kind, at, radius, isAloft } = item;
  const { color } = kind;
  const half = kind.shape === "box" || isAloft ? radius : Math.min(radius, 8);
  const middle = atHeight(at, isAloft ? Math.max(half, showing.flyingHeight) : half);
  const paint = { color: mix(FLOOR, color, 0.6), edge: color, glow: 0.4, alpha: showing.alpha };
  const axes = axesOf([radius, radius, half]);
  if (kind.shape === "box") scene.box(middle, axes, paint);
  else if (isAloft) scene.ball(middle, axes, paint);
  else scene.drum(middle, axes, paint);
  scene.decal(at, 2.4 * radius, { color, alpha: 0.4, soft: 2 * radius });
  scene.icon(atHeight(at, middle.height + half + 0.8 * radius), 1.2 * radius, kind, WHITE);
}

/**
 * Tints the floor. Its rim is dashed and its fence is only posts, so that neither is taken for a wall.
 *
 * @type {Adder}
 */
function addArea(scene, { kind, at, radius }, { alpha }) {
  const { color } = kind;
  const square = kind.shape === "box";
  const rim = { color, square, inner: Math.max(0, radius - AREA.rimDepth) };
  scene.decal(at, radius, { color, square, alpha: 0.09 * alpha });
  scene.decal(at, radius, { ...rim, alpha: 0.08 * alpha });
  scene.decal(at, radius, { ...rim, alpha, inner: radius - RING_WIDTH, dashes: AREA.dashes });

  for (let i = 0; i < AREA.dashes; i += 2) {
    const angle = (2 * Math.PI * (i + 0.5)) / AREA.dashes;
    const way = { x: Math.cos(angle), y: Math.sin(angle) };
    const out = square ? radius / Math.max(Math.abs(way.x), Math.abs(way.y)) : radius;
    const foot = { x: at.x + out * way.x, y: at.y + out * way.y };
    scene.streak(foot, atHeight(foot, AREA.fenceHeight), 1.2, color, 0.6 * alpha, 0);
  }
  // The icon hangs high, so that the area can be found from across the arena.
  scene.icon(atHeight(at, 70), Math.min(0.4 * radius, 44), kind, color, 0.7 * alpha);
}

/** @type {Adder} */
function addRing(scene, { kind, at, radius }, { alpha }) {
  const { color } = kind;
  const size = Math.min(radius, 44);
  scene.decal(at, radius + RING_WIDTH, {
    color,
    alpha: 0.2 * alpha,
    inner: radius - 2 * RING_WIDTH,
  });
  scene.decal(at, radius, { color, alpha, inner: radius - RING_WIDTH });
  scene.icon(atHeight(at, HOVER.height + size / 2), size, kind, color, alpha);
}

/**
 * A line that flashes is only a warning, so it lies on the floor. Any other stands like a wall.
 *
 * @type {Adder}
 */
function addSegment(scene, item, { alpha }) {
  const { kind, from, to, radius } = item;
  if (kind.flashes) {
    scene.streak(atHeight(from, radius), atHeight(to, radius), radius, kind.color, alpha);
  } else {
    addBarrier(scene, item, { color: kind.color, width: 2 * radius });
  }
}

/**
 * All that an item will harm when its time is up. The rim burns down.
 *
 * @param {Scene} scene
 * @param {ShownItem} item
 * @param {number} reach
 */
function addReach(scene, { kind: { color }, to: at, timer: { share } }, reach) {
  const from = -Math.PI / 2;
  scene.decal(at, reach, { color, alpha: 0.32 - 0.2 * share });
  scene.decal(at, reach, { color, inner: reach - 1.5 });
  scene.decal(at, reach, { color, inner: reach - 6, from, to: from + 2 * Math.PI * share });
}

/** @type {Adder} */
function addFruit(scene, { kind: { color }, at, radius }) {
  scene.decal(at, 1.8 * radius, { color, alpha: 0.35, soft: 1.8 * radius });
  scene.orb(atHeight(at, radius + 1), radius, color);
}

/** @type {Adder} */
function addShot(scene, { kind: { color }, from, at }, { flyingHeight }) {
  const head = atHeight(at, flyingHeight);
  const tail = atHeight(between(at, from, TRACER / distance(at, from)), flyingHeight);
  scene.streak(tail, head, 4, color, 0, 1);
  scene.glow(head, 20, color);
  scene.orb(head, 3.5, WHITE);
}

/** @type {Adder} */
function addCharge(scene, { kind, from, to, timer }, { flyingHeight }) {
  const flown = flownShare(timer);
  const arc = LOB.height * Math.sin(Math.PI * flown) + flyingHeight * (1 - flown);
  const middle = atHeight(between(from, to, flown), LOB.radius + arc);
  scene.glow(middle, 2.4 * LOB.radius, kind.color, 0.6);
  scene.token(middle, LOB.radius, kind, { ...timer, left: 0 });
}
