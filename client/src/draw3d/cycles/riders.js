// Riders on cycles: living, wrecked or as ghosts, and what their moves and statuses look like.

/** @import { State } from "../../model/state.js" */
/** @import { Settings } from "../../net/protocol.js" */
/** @import { View3d } from "../lens.js" */
/** @import { Scene } from "../scene.js" */
/** @import { Axes, Spot } from "../vectors.js" */
/** @import { Rider } from "../../model/rider.js" */
import { RADIUS } from "../../draw/cycles.js";
import { SPARK_COUNT, sparkAt, speedLineLength } from "../../draw/sparks.js";
import { showsWreck } from "../../draw/sprites.js";
import { WHITE } from "../../draw/theme.js";
import { inView } from "../../draw/view.js";
import { distance, turnBetween } from "../../model/geometry.js";
import { openWalls } from "../../model/live_walls.js";
import { auraOf, moveUnderWay, statusesOf } from "../../model/powers.js";
import { add, atHeight, axesOf } from "../vectors.js";
import { addVehicle, burntLivery, livery } from "./vehicles.js";

// Lengths are in the units of the vehicles' designs.
const JUMP = { height: 34, pitch: 0.35 };
const AURA_RADIUS = 34;

/** The lean follows the bend of this many arena units of trail. `most` is in radians. */
const LEAN = { trail: 40, perRadian: 1.8, most: 0.55 };
const WRECK_ROLL = 0.9;
const GHOST_ALPHA = { own: 0.55, other: 0.28 };

/**
 * @param {Scene} scene
 * @param {State} state
 * @param {Settings} settings
 * @param {View3d} view
 */
export function addRiders(scene, state, { playerSize }, view) {
  const size = playerSize / RADIUS;
  const sizes = [size, size, size];
  for (const rider of state.riders.values()) {
    const { player, pose } = rider;
    if (!inView(view, pose, 0)) continue;
    if (rider.alive) {
      addLiving(scene, state, rider, size);
    } else if (rider.ghost) {
      const alpha = state.isMine(player.id) ? GHOST_ALPHA.own : GHOST_ALPHA.other;
      addVehicle(scene, player.shape, pose, axesOf(sizes, pose.angle), livery(player.color, alpha));
    } else if (showsWreck(state, rider)) {
      const axes = axesOf(sizes, pose.angle, 0, WRECK_ROLL);
      addVehicle(scene, player.shape, add(pose, axes[1], -4), axes, burntLivery(player.color));
    }
  }
}

/**
 * How high a rider is in its jump, in arena units.
 *
 * @param {State} state
 * @param {Rider} rider
 */
export function liftOf(state, rider) {
  const hop = moveUnderWay(state, rider, "jump");
  return hop ? JUMP.height * Math.sin(Math.PI * hop.left) : 0;
}

/**
 * How far a rider leans to its right. It is read from the trail, so it needs no memory of frames.
 *
 * @param {Rider} rider
 */
function leanOf(rider) {
  const { pose, trail } = rider;
  let left = LEAN.trail;
  let bend = 0;
  let end = /** @type {Spot} */ (pose);
  for (const { from, to, length } of [...trail.latest, ...openWalls(rider)].reverse()) {
    left -= distance(end, to);
    if (left <= 0) break;
    const counted = Math.min(length, left);
    bend += counted * turnBetween(Math.atan2(to.y - from.y, to.x - from.x), pose.angle);
    left -= counted;
    end = from;
  }
  return LEAN.most * Math.tanh((LEAN.perRadian * bend) / LEAN.trail / LEAN.most);
}

/**
 * A move looks like its button: a hop, speed lines, or an aura.
 *
 * @param {Scene} scene
 * @param {State} state
 * @param {Rider} rider
 * @param {number} size Arena units in a unit of the designs.
 */
function addLiving(scene, state, rider, size) {
  const { player, pose } = rider;
  const hop = moveUnderWay(state, rider, "jump");
  const origin = atHeight(pose, liftOf(state, rider));
  const pitch = hop ? -JUMP.pitch * Math.sin(2 * Math.PI * (1 - hop.left)) : 0;
  const axes = axesOf([size, size, size], pose.angle, pitch, leanOf(rider));
  const [forward, , up] = axes;
  addVehicle(scene, player.shape, origin, axes, livery(player.color));

  const middle = add(add(origin, forward, -RADIUS), up, RADIUS);
  const pool = AURA_RADIUS * size;
  scene.decal(atHeight(middle, 0), pool, { color: player.color, alpha: 0.4, soft: pool });
  if (hop) scene.decal(pose, RADIUS * size, { color: hop.color, inner: (RADIUS - 2) * size });

  const aura = auraOf(state, rider);
  if (aura) scene.glow(middle, 1.3 * pool, aura.color, 0.4);

  const burst = moveUnderWay(state, rider, "dash");
  if (burst) addSpeedLines(scene, middle, axes, burst);
  for (const { rule } of statusesOf(state, rider)) {
    if (rule.status?.sparks) {
      addSparks(scene, origin, axes, rule.color, scene.calm ? 0 : state.time);
    }
  }
}

/**
 * @param {Scene} scene
 * @param {Spot} middle
 * @param {Axes} axes
 * @param {{color: string, left: number}} move
 */
function addSpeedLines(scene, middle, [forward, right, up], { color, left }) {
  const length = speedLineLength(left);
  for (const side of [-1, 1]) {
    for (const level of [-0.6, 0.2, 1]) {
      const start = add(
        add(middle, right, side * RADIUS * (1.6 - 0.5 * Math.abs(level))),
        up,
        level * RADIUS,
      );
      scene.streak(start, add(start, forward, -length), 1.2, color, 1, 0);
    }
  }
}

/**
 * A spray to both sides behind a rider.
 *
 * @param {Scene} scene
 * @param {Spot} origin
 * @param {Axes} axes
 * @param {string} color
 * @param {number} time The spray depends on this alone, so a replay shows the same one.
 */
function addSparks(scene, origin, [forward, right, up], color, time) {
  for (let i = 0; i < SPARK_COUNT; i++) {
    const { flown, away, side, spread } = sparkAt(i, time);
    const sideways = side * (0.35 + 0.6 * spread);
    const way = add(
      add(add({ x: 0, y: 0 }, forward, -0.7), right, sideways),
      up,
      0.6 - 0.5 * spread,
    );
    const start = add(origin, way, away);
    scene.streak(start, add(start, way, 8), 1, flown < 0.3 ? WHITE : color, 1 - flown ** 2);
  }
}
