/** @import { View } from "./draw/view.js" */
/** @import { Settings } from "./protocol.js" */
/** @import { State } from "./state.js" */
import { contextOf } from "./draw/canvas.js";
import { drawExplosion, EXPLOSION_MS, EXPLOSION_RADIUS, shake } from "./draw/explosion.js";
import {
  drawContactMarker,
  drawNameTag,
  drawSpawnMarker,
  SPAWN_MARKER_MS,
} from "./draw/markers.js";
import { anchorAt, inView, viewOf } from "./draw/view.js";
import { openPath, strokeGlowing } from "./draw/walls.js";
import { drawRider } from "./sprites.js";
import { TrailCanvas } from "./trail_canvas.js";

/** Arena units from a rider to the far end of a long name tag on a small screen. */
const RIDER_MARGIN = 200;

/**
 * Draws a state on a canvas. The picture depends only on the arguments of `draw`, so it needs no
 * socket, clock or page.
 */
export class Renderer {
  #context;
  /** @type {TrailCanvas | null} */
  #trails = null;

  /** @param {HTMLCanvasElement} canvas Its owner sets its size. */
  constructor(canvas) {
    this.#context = contextOf(canvas, { alpha: false });
  }

  /**
   * @param {State} state
   * @param {{x: number, y: number}} centre The arena point in the middle of the canvas.
   * @param {{ratio?: number, calm?: boolean}} [options] Device pixels per CSS pixel, and whether
   *   the player has asked for reduced motion.
   * @returns {View} What was drawn.
   */
  draw(state, centre, { ratio = 1, calm = false } = {}) {
    const crash = state.own?.crash;
    const jolt = crash && !calm ? shake(state.time - crash.time) : { x: 0, y: 0 };
    const view = viewOf(this.#context.canvas, ratio, {
      x: centre.x + jolt.x,
      y: centre.y + jolt.y,
    });
    if (state.settings) {
      this.#drawTiles(state, state.settings, view);
      this.#drawMoving(state, state.settings, view, calm);
      this.#drawMarkers(state, view, calm);
    }
    return view;
  }

  /**
   * @param {State} state
   * @param {Settings} settings
   * @param {View} view
   */
  #drawTiles({ walls }, settings, view) {
    if (!this.#trails?.shows(walls, view.tileSize)) {
      this.#trails = new TrailCanvas(walls, settings, view.tileSize);
    }
    this.#context.resetTransform();
    this.#trails.draw(this.#context, view);
  }

  /**
   * @param {State} state
   * @param {Settings} settings
   * @param {View} view
   * @param {boolean} calm
   */
  #drawMoving({ riders, crashes, time }, { wallSize, playerSize }, view, calm) {
    const context = this.#context;
    context.setTransform(view.scale, 0, 0, view.scale, view.originX, view.originY);
    for (const rider of riders.values()) {
      strokeGlowing(context, openPath(rider), rider.player.color, wallSize);
    }
    for (const rider of riders.values()) {
      if (inView(view, rider.pose, RIDER_MARGIN)) drawRider(context, rider, playerSize);
    }
    for (const crash of crashes) {
      const age = time - crash.time;
      if (age < EXPLOSION_MS && inView(view, crash, EXPLOSION_RADIUS)) {
        drawExplosion(context, crash, age, calm);
      }
    }
  }

  /**
   * @param {State} state
   * @param {View} view
   * @param {boolean} calm
   */
  #drawMarkers({ riders, own, time }, view, calm) {
    const context = this.#context;
    for (const rider of riders.values()) {
      if (rider === own || !rider.alive || !inView(view, rider.pose, RIDER_MARGIN)) continue;
      anchorAt(context, view, rider.pose);
      drawNameTag(context, rider.player);
    }
    if (own?.crash) {
      anchorAt(context, view, own.crash);
      drawContactMarker(context);
    } else if (own?.alive && time - own.appearedAt < SPAWN_MARKER_MS) {
      anchorAt(context, view, own.pose);
      drawSpawnMarker(context, own.pose.angle, time - own.appearedAt, calm);
    }
  }
}
