/** @import { State } from "../model/state.js" */
/** @import { CameraAim, Options } from "./options.js" */
import { fault3d } from "../draw/painter.js";
import { byId, setShown } from "./dom.js";

/** A lobby's mode must stand for this many milliseconds, since a host may only be stepping past it. */
const LOBBY_DELAY_MS = 1200;

/** Asks what is to aim the camera, before a player's first round on foot. It asks once a visit. */
export class AimQuestion {
  root = byId("aim-question");
  primary = byId("aim-mouse");
  #hasMouse = !matchMedia("(pointer: coarse)").matches;
  #asked = false;
  /** Since when the question has been due. @type {number | null} */
  #dueSince = null;
  #parts;

  /** @param {{options: Options, state: State}} parts */
  constructor(parts) {
    this.#parts = parts;
    this.primary.addEventListener("click", () => this.#answer("mouse"));
    byId("aim-keys").addEventListener("click", () => this.#answer("keys"));
  }

  /**
   * @param {{ownView: boolean, busy: boolean}} player `ownView` is whether this screen has one
   *   player's camera, and `busy` whether that player is writing or has opened something.
   * @param {number} now
   */
  update({ ownView, busy }, now) {
    const { options, state } = this.#parts;
    const phase = state.room?.phase;
    const beforeGo = phase === "lobby" || phase === "countdown";
    const applies = ownView && beforeGo && state.catalog.onFoot && !options.cameraAim;
    // It is gone by Go, so that it never costs a round.
    if (!applies) this.close();
    if (!applies || busy || this.#asked || !this.#hasMouse || !options.orbit) {
      this.#dueSince = null;
      return;
    }

    this.#dueSince ??= now;
    if (phase === "lobby" && now - this.#dueSince < LOBBY_DELAY_MS) return;
    this.#asked = true;
    setShown(this.root, fault3d() === null);
  }

  close() {
    setShown(this.root, false);
  }

  /** @param {CameraAim} choice */
  #answer(choice) {
    this.#parts.options.aimCameraWith(choice);
    this.close();
  }
}
