/** @import { Camera } from "../draw/camera.js" */
/** @import { State } from "../model/state.js" */
/** @import { Options } from "../ui/options.js" */
/** @import { Screens } from "../ui/screens.js" */
import { NORTH } from "../draw/orbit.js";

/** @typedef {"aim" | "turn" | "walk"} Scheme What a direction on a device means. */

/**
 * What the picture makes of the player's input. It goes by the frame that was drawn, not by the one
 * that was asked for, so input follows the picture when 3D is missing or lost.
 */
export class Viewpoint {
  #parts;

  /** @param {{camera: Camera, state: State, screens: Screens, options: Options}} parts */
  constructor(parts) {
    this.#parts = parts;
  }

  /** @returns {Scheme} */
  get scheme() {
    const { state, options } = this.#parts;
    if (state.catalog.onFoot) return "walk";
    return options.turns || this.#isBehind ? "turn" : "aim";
  }

  /** Whether the camera chases a cycle. */
  get chases() {
    return this.#isBehind && !this.#parts.state.catalog.onFoot;
  }

  /** Whether the camera circles a figure on foot, and so is the player's to aim. */
  get orbits() {
    return this.#isBehind && this.#parts.state.catalog.onFoot === true;
  }

  /** Whether input may aim the camera now. */
  get isAimable() {
    return this.orbits && !this.#parts.screens.takesDirections;
  }

  /** What to add to a direction on a device to get one in the arena, in radians. */
  get rotation() {
    return this.orbits ? this.#parts.camera.aim.yaw - NORTH : 0;
  }

  /** A controller draws nothing, so its camera holds whatever it last did. */
  get #isBehind() {
    const { camera, screens } = this.#parts;
    return camera.isBehind && screens.inArena && !screens.display.controller;
  }
}
