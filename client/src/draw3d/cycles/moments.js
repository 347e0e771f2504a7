// Effects and explosions. Each is a function of its age alone, so a replay shows the same one.

import { spreadOf, WAVE_WIDTH } from "../../draw/effects.js";
/** @import { EffectKind } from "../../model/catalog.js" */
/** @import { State } from "../../model/state.js" */
/** @import { Effect } from "../../net/protocol.js" */
/** @import { Scene } from "../scene.js" */
/** @import { Crash } from "../../model/rider.js" */
import { EXPLOSION_MS, EXPLOSION_RADIUS } from "../../draw/explosion.js";
import { scatter } from "../../draw/scatter.js";
import { FLOOR, mix, WHITE } from "../../draw/theme.js";
import { named } from "../../model/catalog.js";
import { add, atHeight, axesOf } from "../vectors.js";

// Arena units. A wider glow would wash the picture out, and a longer spark look like a wall.
const MOST_GLOW = 90;
const MOST_SPARK = 30;
const HEIGHT = 10;

const SHARDS = 36;

/**
 * @param {Scene} scene
 * @param {State} state
 */
export function addMoments(scene, { crashes, effects, catalog, time }) {
  for (const effect of effects) {
    const kind = named(catalog.effects, effect.kind);
    if (kind) addEffect(scene, kind, effect, time - effect.time);
  }
  for (const crash of crashes) {
    const age = Math.max(0, time - crash.time);
    if (age < EXPLOSION_MS) addExplosion(scene, crash, 1 - age / EXPLOSION_MS);
  }
}

/**
 * @param {Scene} scene
 * @param {EffectKind} kind
 * @param {Effect} effect
 * @param {number} age Milliseconds.
 */
function addEffect(scene, kind, effect, age) {
  const spread = spreadOf(kind, effect, age, scene.calm);
  if (!spread) return;
  const { radius, reach, left, isWave } = spread;
  const { color, ring, sparks = 0, weight = 2.5 } = kind;
  const middle = atHeight(effect, HEIGHT);

  // Most effects are at a rider, who must stay visible through them.
  scene.glow(middle, Math.min(1.2 * radius, MOST_GLOW), color, 0.3 * left);
  if (ring) {
    // What was cleared went all at once, so its ring does not grow.
    const outer = effect.radius ?? reach;
    scene.decal(effect, outer, { color, alpha: left, inner: outer - 1 - weight * left });
  }
  if (scene.calm) return;

  if (isWave) {
    const wake = { inner: Math.max(1, reach - WAVE_WIDTH), soft: WAVE_WIDTH / 2 };
    scene.decal(effect, reach, { ...wake, color, alpha: 0.4 * left });
  }
  for (let i = 0; i < sparks; i++) {
    const angle = effect.tick + (2 * Math.PI * i) / sparks;
    const [way] = axesOf([1, 0, 0], angle, i % 2 ? -0.3 : -0.05);
    const tip = reach * (i % 2 ? 0.7 : 0.95);
    const tail = add(middle, way, tip - left * Math.min(tip / 2, MOST_SPARK));
    scene.streak(tail, add(middle, way, tip), weight / 3, mix(color, WHITE, 0.4), 0, left);
  }
}

/**
 * @param {Scene} scene Under reduced motion it gets a fading glow, and nothing that flies.
 * @param {Crash} crash
 * @param {number} left How much of its life is left, from 1 to 0.
 */
function addExplosion(scene, crash, left) {
  const { color } = crash.victim;
  const spread = scene.calm ? 0.3 : 1 - left ** 3;
  const radius = EXPLOSION_RADIUS * (0.3 + 0.4 * spread);
  const middle = atHeight(crash, HEIGHT);
  scene.glow(middle, radius, color, left ** 2);
  scene.glow(middle, radius / 2, WHITE, left ** 3);
  scene.decal(crash, 1.4 * radius, { color, alpha: 0.5 * left ** 2, soft: 1.4 * radius });
  if (scene.calm) return;

  const front = 0.75 * EXPLOSION_RADIUS * spread;
  scene.decal(crash, front, { color, alpha: left, inner: front - 1 - 6 * left ** 2 });
  for (let i = 0; i < SHARDS; i++) {
    const at = shardAt(crash, i, left);
    if (i % 3 === 0) {
      const size = 3.5 * Math.min(1, 3 * left);
      const axes = axesOf([size, size, size / 3], i, i + 9 * left, 7 * left);
      scene.box(at, axes, { color: mix(FLOOR, color, 0.4), edge: color, line: 0.6 });
    } else {
      const earlier = shardAt(crash, i, Math.min(1, left + 0.08));
      const shade = i % 2 ? color : mix(color, WHITE, 0.75);
      scene.streak(earlier, at, 1.4, shade, 0, Math.min(1, 2 * left));
    }
  }
}

/**
 * Where one shard is: it slows as it flies out, and falls back to the floor.
 *
 * @param {Crash} crash
 * @param {number} i
 * @param {number} left
 */
function shardAt(crash, i, left) {
  const seed = crash.x + crash.y + 3 * i;
  const angle = (2 * Math.PI * (i + scatter(seed))) / SHARDS;
  const out = EXPLOSION_RADIUS * (1 - left ** 2) * (0.2 + 0.7 * scatter(seed + 1));
  const height = HEIGHT * left + 4 * left * (1 - left) * 70 * scatter(seed + 2);
  return { x: crash.x + out * Math.cos(angle), y: crash.y + out * Math.sin(angle), height };
}
