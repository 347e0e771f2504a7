/** @import { Style } from "../draw/render.js" */
/** @import { Director } from "./director.js" */
/** @import { Playback } from "./playback.js" */
import { contextOf } from "../draw/canvas.js";
import { Minimap } from "../draw/minimap.js";
import { Renderer } from "../draw/render.js";
import { drawCaptions, drawPanel, MARGIN } from "./captions.js";
import { FreeSpace } from "./free_space.js";

/** The minimap's side, as a share of the picture's shorter one. */
const MAP_SHARE = 0.22;
/** The picture's shorter side, in CSS pixels, under which captions shrink and over which they grow. */
const [SMALL, LARGE] = [480, 800];

/** One frame of a replay, the same in the viewer and in a video: arena, minimap and captions. */
export class Picture {
  #context;
  #renderer;
  #map = document.createElement("canvas");
  #minimap = new Minimap(this.#map);

  /** @param {HTMLCanvasElement} canvas Its owner sets its size. */
  constructor(canvas) {
    this.#renderer = new Renderer(canvas);
    this.#context = contextOf(canvas);
  }

  /**
   * @param {Playback} playback
   * @param {Director} director
   * @param {Style} style
   */
  draw(playback, director, style) {
    const { state } = playback;
    const context = this.#context;
    const view = this.#renderer.draw(state, director, {
      ...style,
      span: director.span,
      replay: true,
    });
    const shorter = Math.min(view.width, view.height);
    const unit =
      shorter < SMALL * style.ratio ? 0.8 * style.ratio : Math.max(style.ratio, shorter / LARGE);

    const side = Math.ceil(MAP_SHARE * shorter);
    if (this.#map.width !== side || this.#map.height !== side)
      this.#map.width = this.#map.height = side;
    this.#minimap.draw(state, view, state.ownId, style);
    const [left, top] = [view.width, view.height].map((end) =>
      Math.round(end - side - MARGIN * unit),
    );
    context.save();
    context.resetTransform();
    drawPanel(context, left - 0.5, top - 0.5, side + 1, side + 1, 2);
    context.drawImage(this.#map, left, top);

    context.scale(unit, unit);
    const space = new FreeSpace(view.width / unit, view.height / unit);
    space.take({ left: left / unit, top: top / unit, width: side / unit, height: side / unit });
    drawCaptions(context, playback, space);
    context.restore();
  }
}
