/** @import { Style } from "../draw/render.js" */
/** @import { View } from "../draw/view.js" */
/** @import { State } from "../model/state.js" */
/** @import { Box } from "./free_space.js" */
/** @import { Director } from "./director.js" */
/** @import { Playback } from "./playback.js" */
import { contextOf } from "../draw/canvas.js";
import { Minimap } from "../draw/minimap.js";
import { Painter } from "../draw/painter.js";
import { placeOf } from "../draw/view.js";
import { drawCaptions } from "./captions.js";
import { FreeSpace } from "./free_space.js";
import { drawPanel, MARGIN } from "./panels.js";
import { drawResult } from "./result_card.js";

/** The minimap's side, as a share of the picture's shorter one. */
const MAP_SHARE = 0.22;
/** The picture's shorter side, in CSS pixels, under which captions shrink and over which they grow. */
const SMALL = 480;
const LARGE = 800;

/** One frame of a replay, the same in the viewer and in a video: arena, minimap and captions. */
export class Picture {
  #context;
  #painter;
  #map = document.createElement("canvas");
  #minimap = new Minimap(this.#map);

  /** @param {HTMLCanvasElement} canvas Its owner sets its size. */
  constructor(canvas) {
    this.#painter = new Painter(canvas);
    this.#context = contextOf(canvas);
  }

  /**
   * @param {Playback} playback
   * @param {Director} director
   * @param {Style} style
   * @returns {View}
   */
  draw(playback, director, style) {
    const { state } = playback;
    const context = this.#context;
    const framing = director.frameOn(context.canvas, style.ratio);
    const view = this.#painter.draw(state, director, { ...style, ...framing, replay: true });
    director.saw(view);
    const shorter = Math.min(view.width, view.height);
    const unit =
      shorter < SMALL * style.ratio ? 0.8 * style.ratio : Math.max(style.ratio, shorter / LARGE);
    const space = new FreeSpace(view.width / unit, view.height / unit);
    const { room } = state;

    context.save();
    context.setTransform(unit, 0, 0, unit, 0, 0);
    if (room?.phase === "matchOver" && room.result) {
      drawResult(context, room.result, room.standings ?? [], space, state.catalog.onFoot);
    } else {
      if (framing.shot !== "whole") space.take(this.#drawMap(state, view, style, unit));
      const follows = framing.shot === "follow" && !framing.eye;
      const rider = follows ? placeOf(view, director, unit) : null;
      drawCaptions(context, playback, space, rider);
    }
    context.restore();
    return view;
  }

  /**
   * @param {State} state
   * @param {View} view
   * @param {Style} style
   * @param {number} unit Pixels per unit of the captions.
   * @returns {Box} What the minimap covers, in those units.
   */
  #drawMap(state, view, style, unit) {
    const side = Math.ceil(MAP_SHARE * Math.min(view.width, view.height));
    if (this.#map.width !== side || this.#map.height !== side) {
      this.#map.width = side;
      this.#map.height = side;
    }
    this.#minimap.draw(state, view, state.ownId, style);

    const left = Math.round(view.width - side - MARGIN * unit);
    const top = Math.round(view.height - side - MARGIN * unit);
    const context = this.#context;
    context.save();
    context.resetTransform();
    drawPanel(context, left - 0.5, top - 0.5, side + 1, side + 1, 2);
    context.drawImage(this.#map, left, top);
    context.restore();
    return { left: left / unit, top: top / unit, width: side / unit, height: side / unit };
  }
}
