/** @import { Camera } from "../draw/camera.js" */
/** @import { Keys } from "../input/keys.js" */
/** @import { ChatLog } from "../model/chat_log.js" */
/** @import { State } from "../model/state.js" */
/** @import { Couch } from "../net/couch.js" */
/** @import { CouchKeys } from "./couch_keys.js" */

import { phaseOf } from "../model/match.js";
import { Controller } from "./controller.js";
import { CouchBar } from "./couch_bar.js";
import { setShown } from "./dom.js";
import { Hud } from "./hud.js";
import { PowerBar } from "./power_bar.js";

/** All that lies over the arena during play and takes no keys: the HUD, the dials and the controller. */
export class ArenaScreen {
  powerBar;
  #hud = new Hud();
  #controller = new Controller();
  #couchBar;
  #parts;

  /**
   * @param {{state: State, camera: Camera, chat: ChatLog, couch: Couch, keys: Keys}} parts
   * @param {CouchKeys} couchKeys
   */
  constructor(parts, couchKeys) {
    this.#parts = parts;
    this.powerBar = new PowerBar(parts.keys);
    this.#couchBar = new CouchBar({ state: parts.state, couch: parts.couch, keys: couchKeys });
  }

  /** @param {boolean} shown */
  setShown(shown) {
    setShown(this.#hud.root, shown);
  }

  /**
   * @param {{isController: boolean, spectating: boolean, hasSteered: boolean}} player
   * @param {number} now
   */
  update({ isController, spectating, hasSteered }, now) {
    const { state, camera, chat } = this.#parts;
    const shown = !this.#hud.root.hidden;
    this.#controller.update(shown && isController, state);
    if (!shown) return;

    const phase = phaseOf(state);
    const playing = phase === "round" || phase === "countdown";
    this.#hud.update(state, {
      targetId: camera.targetId,
      spectating: playing && spectating && camera.targetId !== state.ownId,
      needsHint: playing && state.own?.alive === true && !hasSteered,
    });
    this.powerBar.update(state, playing);
    this.#couchBar.update();
    this.#hud.showChat(chat, now);
  }
}
