// The 3D picture of a game on foot. It only adds instances to the scene, so it costs no draw calls.

/** @import { State } from "../../model/state.js" */
/** @import { Scene } from "../scene.js" */
import { actorOf } from "./acting.js";
import { addFigure } from "./figure.js";
import { addMoments } from "./moments.js";
import { addMove } from "./moves.js";
import { addBeams, addScenery } from "./scenery.js";
import { addShadow } from "./shadows.js";
import { addTiles } from "./tiles.js";

export { drawLabels } from "./labels.js";
export { shakeOf } from "./moments.js";

/**
 * @param {Scene} scene
 * @param {State} state
 */
export function addScene(scene, state) {
  const arenaSize = state.settings?.arenaSize ?? 0;
  addScenery(scene, state, arenaSize);
  const standing = addTiles(scene, state);
  addBeams(scene, state, arenaSize);

  for (const rider of state.riders.values()) {
    if (!rider.alive) continue;
    const actor = actorOf(state, rider);
    addShadow(scene, state, actor, standing, state.isMine(rider.player.id));
    addFigure(scene, actor);
    addMove(scene, state, actor);
  }
  addMoments(scene, state);
}
