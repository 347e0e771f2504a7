/** @import { State } from "../../model/state.js" */
/** @import { Scene } from "../scene.js" */
import { atHeight, axesOf } from "../vectors.js";

/** @type {(scene: Scene, state: State, view: unknown, style: unknown) => void} */
export const addScene = (scene, state) => {
  scene.floor(0, state.settings?.arenaSize ?? 0);
  for (const { pose, player } of state.riders.values()) {
    scene.ball(atHeight(pose, 34), axesOf([18, 18, 34]), { color: player.color });
  }
};

/** @type {(...all: unknown[]) => void} */
export const drawLabels = () => {};

/** @type {(state: State) => {x: number, y: number}} */
export const shakeOf = () => ({ x: 0, y: 0 });
