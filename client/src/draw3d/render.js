/** @import { Framing, Style } from "../draw/render.js" */
/** @import { TrailStyle } from "../draw/trails.js" */
/** @import { State } from "../model/state.js" */
/** @import { Device } from "./gl/device.js" */
/** @import { Spot } from "./vectors.js" */
import { contextOf, PaintCache } from "../draw/canvas.js";
import { shake } from "../draw/explosion.js";
import { trailStyleOf } from "../draw/trails.js";
import { boxOf } from "../draw/view.js";
import { shownItemsIn } from "../model/shown_items.js";
import { addArena } from "./cycles/arena.js";
import { drawLabels } from "./cycles/labels.js";
import { addMoments } from "./cycles/moments.js";
import { addRiders } from "./cycles/riders.js";
import { WallStore } from "./cycles/wall_store.js";
import { addLiveWalls, writeWall } from "./cycles/walls.js";
import { addItems } from "./items.js";
import { drawEffectTexts, drawItemLabels } from "./labels.js";
import { eyeOf, rangeOf, viewFrom } from "./lens.js";
import * as onFoot from "./on_foot/scene.js";
import { add, atHeight } from "./vectors.js";

/** Arena units. On foot the fog is only for the scenery, far beyond the arena. */
const FOG_ON_FOOT = { from: 2500, to: 14000 };
/** The share of the drawn range at which the fog begins. It is complete where the range ends. */
const FOG_START = 0.65;
/** The height of a cycle's middle, in arena units. */
const SUBJECT_HEIGHT = 10;

/**
 * Draws a state in 3D, as draw/render.js does from above. The picture depends only on the arguments
 * of `draw`.
 */
export class Renderer3d {
  #context;
  #device;
  /** @type {PaintCache<WallStore>} */
  #stores = new PaintCache();

  /**
   * @param {HTMLCanvasElement} canvas Its owner sets its size.
   * @param {Device} device
   */
  constructor(canvas, device) {
    this.#context = contextOf(canvas, { alpha: false });
    this.#device = device;
  }

  /**
   * @param {State} state
   * @param {Spot} focus
   * @param {Partial<Style> & Framing} style
   */
  draw(state, focus, style) {
    const { ratio = 1, calm = false, patterned = false, replay = false } = style;
    const context = this.#context;
    const { scene } = this.#device;
    const { settings, catalog } = state;
    const follows = !style.eye && style.shot !== "whole";

    const steady = eyeOf(state, focus, context.canvas, style);
    const eye =
      follows && !calm ? { ...steady, ...add(steady, shakeOf(state, steady.yaw)) } : steady;
    const range = rangeOf(state, focus, style);
    const view = viewFrom(context.canvas, ratio, eye, range);
    if (!settings) return view;

    const trailStyle = trailStyleOf(state, settings.wallSize, patterned, replay && !follows);
    const items = shownItemsIn(state, catalog.items ?? [], boxOf(view, 0));
    const subject = follows ? atHeight(focus, SUBJECT_HEIGHT) : null;
    scene.begin(eye, calm);
    if (catalog.onFoot) {
      onFoot.addScene(scene, state);
    } else {
      addArena(scene, state, settings, view);
      addLiveWalls(scene, state, trailStyle);
      addRiders(scene, state, settings, view);
      addMoments(scene, state);
    }
    addItems(scene, state, items);

    const fog = catalog.onFoot ? FOG_ON_FOOT : { from: FOG_START * range.reach, to: range.reach };
    this.#device.paint(context, this.#storeOf(state, trailStyle), {
      fog: { centre: range.centre, ...fog },
      subject,
    });

    drawItemLabels(context, view, items);
    if (catalog.onFoot) onFoot.drawLabels(context, state, view, style);
    else drawLabels(context, state, view, { calm, replay, subject });
    drawEffectTexts(context, state, view, calm);
    return view;
  }

  /**
   * @param {State} state
   * @param {TrailStyle} style
   */
  #storeOf({ walls }, style) {
    const { atlas } = this.#device.scene;
    const { patterned, viewer } = style;
    const store = this.#stores.get(
      [walls, patterned, viewer?.id, viewer?.team, atlas.edition],
      () => new WallStore((instances, wall) => writeWall(instances, wall, style, atlas)),
    );
    store.follow(walls);
    return store;
  }
}

/**
 * How far a blow or the own crash throws the eye.
 *
 * @param {State} state
 * @param {number} yaw
 * @returns {Spot}
 */
function shakeOf(state, yaw) {
  if (state.catalog.onFoot) return onFoot.shakeOf(state);
  const crash = state.own?.crash;
  const { x, y } = crash ? shake(state.time - crash.time) : { x: 0, y: 0 };
  return { x: -x * Math.sin(yaw), y: x * Math.cos(yaw), height: y };
}
