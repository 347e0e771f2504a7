// What lies about the floor, so that the void has a depth, and the beams that lead to pickups.

import { scatter } from "../../draw/scatter.js";
/** @import { State } from "../../model/state.js" */
/** @import { Scene } from "../scene.js" */
import { mix, VOID } from "../../draw/theme.js";
import { named } from "../../model/catalog.js";
import { shownItemsIn } from "../../model/shown_items.js";
import { add, level, TURN, UP } from "../vectors.js";
import { facing, sized } from "./basis.js";

/** The height of the far grid, on which the towers stand. */
const GROUND = -900;
const TOWERS = 36;
const TOWER_COLORS = ["#2a8cff", "#2a8cff", "#5a6cff", "#8a5cff"];
const MOTES = 48;
const BEAM_HEIGHT = 520;

/**
 * @param {Scene} scene
 * @param {State} state
 * @param {number} arenaSize
 */
export function addScenery(scene, state, arenaSize) {
  const middle = { x: arenaSize / 2, y: arenaSize / 2, height: GROUND };
  for (let i = 0; i < TOWERS; i++) {
    const angle = (TURN * (i + scatter(i, 0))) / TOWERS;
    const foot = add(middle, level(angle), arenaSize * (1.9 + 1.3 * scatter(i, 1)));
    const height = 450 + 1300 * scatter(i, 2) ** 2;
    const half = 70 + 90 * scatter(i, 3);
    const color = TOWER_COLORS[i % TOWER_COLORS.length];
    const paint = { color: mix(VOID, color, 0.08), edge: mix(VOID, color, 0.5), line: 5 };
    scene.box(add(foot, UP, height / 2), sized(facing(0), [half, half, height / 2]), paint);
    const band = add(foot, UP, height - 60);
    const lit = { color: mix(VOID, color, 0.55), glow: 1 };
    scene.box(band, sized(facing(0), [half + 4, half + 4, 7]), lit);
    if (height > 1000) scene.glow(add(foot, UP, height + 30), 70, color, 0.8);
  }

  // Motes drift up from the grid. They pass a falling body, and show how fast it falls.
  const drift = scene.calm ? 0 : state.time / 30000;
  for (let i = 0; i < MOTES; i++) {
    const risen = (scatter(i, 4) + drift) % 1;
    const foot = add(middle, level(TURN * scatter(i, 5)), arenaSize * (0.2 + 0.6 * scatter(i, 6)));
    scene.glow(add(foot, UP, -GROUND * risen), 7, "#5fb4ff", 0.7 * Math.sin(Math.PI * risen));
  }
}

/**
 * @param {Scene} scene
 * @param {State} state
 * @param {number} arenaSize
 */
export function addBeams(scene, state, arenaSize) {
  const { items = [], rules } = state.catalog;
  const pickups = items.filter(({ name }) => named(rules, name)?.pickup);
  const arena = { left: 0, top: 0, right: arenaSize, bottom: arenaSize };
  for (const { kind, at } of shownItemsIn(state, pickups, arena)) {
    const foot = { x: at.x, y: at.y, height: 0 };
    const top = add(foot, UP, BEAM_HEIGHT);
    scene.streak(add(foot, UP, 60), top, 9, kind.color, 0.5, 0);
    scene.decal(foot, 52, { color: kind.color, alpha: 0.4, soft: 40 });
  }
}
