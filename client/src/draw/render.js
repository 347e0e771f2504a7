/** @import { TrailStyle } from "./trails.js" */
/** @import { BodyStyle } from "./on_foot/bodies.js" */
/** @import { View } from "./view.js" */
/** @import { Settings } from "../net/protocol.js" */
/** @import { Point } from "../model/geometry.js" */
/** @import { Wall } from "../model/trail.js" */
/** @import { State } from "../model/state.js" */
import { named } from "../model/catalog.js";
import { floorKind } from "../model/floor.js";
import { openWalls, tailWalls } from "../model/live_walls.js";
import { shownItemsIn } from "../model/shown_items.js";
import { WALL_REACH } from "../model/wall_index.js";
import { contextOf, PaintCache } from "./canvas.js";
import { drawEdge, drawResize } from "./edge.js";
import { drawEffect } from "./effects.js";
import { drawExplosion, EXPLOSION_MS, EXPLOSION_RADIUS, shake } from "./explosion.js";
import { frameAround, frameWhole } from "./framing.js";
import { drawItems } from "./items.js";
import { bodyEnlargement, drawBodies } from "./on_foot/bodies.js";
import { drawTiles, drawVoid } from "./on_foot/tiles.js";
import { drawOverlay, RIDER_MARGIN } from "./overlay.js";
import { drawGhost, drawRider, drawWreck, showsWreck } from "./sprites.js";
import { TrailCanvas } from "./trail_canvas.js";
import { paintWalls, trailStyleOf } from "./trails.js";
import { boxOf, crossesView, fromAfar, inView, viewOf } from "./view.js";

/** The opacity of the stretch that another rider is only expected to have ridden. */
const GUESS_ALPHA = 0.5;

/**
 * @typedef {object} Style What the screen and the player ask of every picture.
 * @property {number} ratio Device pixels per CSS pixel.
 * @property {boolean} calm Whether the player has asked for reduced motion.
 * @property {boolean} patterned Whether trails carry patterns.
 */

/**
 * @typedef {object} Framing
 * @property {"centre" | "follow" | "whole"} [shot] Whether the focus is in the very middle, or the
 *   picture stops short of the border, or it holds the whole arena.
 * @property {number} [span] For `centre`, the arena units across the canvas's longer side.
 * @property {boolean} [replay] Whether the own rider is only followed: it has a name, not "you".
 * @property {{yaw: number, pitch: number, distance?: number, zoom?: number} | null} [orbit] Asks a `Painter` for 3D
 *   about the focus. `yaw` is the arena angle to look along, and `pitch` is radians downward.
 * @property {import("./view.js").Eye | null} [eye] Asks a `Painter` for 3D from a free camera.
 * @property {boolean} [live] Whether one frame follows another, so that tiles can save up their work.
 */

/**
 * Draws a state on a canvas. The picture depends only on the arguments of `draw`, so it needs no
 * socket, clock or page.
 */
export class Renderer {
  #context;
  /** @type {PaintCache<TrailCanvas>} */
  #trails = new PaintCache();

  /** @param {HTMLCanvasElement} canvas Its owner sets its size. */
  constructor(canvas) {
    this.#context = contextOf(canvas, { alpha: false });
  }

  /**
   * @param {State} state
   * @param {Point} focus The followed point.
   * @param {Partial<Style> & Framing} [style]
   * @returns {View} What was drawn.
   */
  draw(state, focus, style = {}) {
    const { ratio = 1, calm = false, patterned = false, replay = false } = style;
    const view = this.#viewOf(state, focus, ratio, style);
    const { settings, time } = state;
    if (!settings) return view;

    const context = this.#context;
    const whole = style.shot === "whole";
    const trailStyle = trailStyleOf(state, settings.wallSize, patterned, replay && whole);
    const bodyStyle = { calm, patterned, enlarged: bodyEnlargement(state, view) };
    if (floorKind(state.catalog)) {
      this.#drawTiledFloor(state, view, trailStyle, bodyStyle);
    } else {
      const tiles = this.#tilesFor(state, settings, view, trailStyle, whole);
      context.resetTransform();
      const untiled = tiles.draw(context, view, style.live === true);
      this.#drawLiveWalls(state, view, trailStyle, untiled);
      drawEdge(context, state, settings, view, calm);
      drawResize(context, state, settings);
    }

    const items = shownItemsIn(state, state.catalog.items ?? [], boxOf(view, 0));
    const lying = items.filter(({ isAloft }) => !isAloft);
    const aloft = items.filter(({ isAloft }) => isAloft);
    drawItems(context, lying, time, calm);
    if (state.catalog.onFoot) {
      // Every hit throws sparks, which must not hide the bodies.
      this.#drawMoments(state, view, calm);
      drawBodies(context, state, "over", bodyStyle);
      drawItems(context, aloft, time, calm);
    } else {
      this.#drawRiders(state, settings, view, calm);
      drawItems(context, aloft, time, calm);
      this.#drawMoments(state, view, calm);
    }
    drawOverlay(context, state, view, { calm, replay, whole });
    return view;
  }

  /**
   * @param {State} state
   * @param {Point} focus
   * @param {number} ratio
   * @param {Partial<Style> & Framing} style
   */
  #viewOf(state, focus, ratio, { shot, span, calm }) {
    const { canvas } = this.#context;
    if (shot === "whole") {
      // Others still ride in this picture, so no crash shakes it.
      const frame = frameWhole(state, canvas, ratio, calm ? state.settings?.arenaSize : undefined);
      return fromAfar(viewOf(canvas, ratio, frame.centre, frame.span));
    }

    const frame =
      shot === "follow" ? frameAround(state, focus, canvas, ratio) : { centre: focus, span };
    const crash = calm ? null : state.own?.crash;
    const jolt = crash ? shake(state.time - crash.time) : { x: 0, y: 0 };
    const centre = { x: frame.centre.x + jolt.x, y: frame.centre.y + jolt.y };
    return viewOf(canvas, ratio, centre, frame.span);
  }

  /**
   * @param {State} state
   * @param {View} view
   * @param {TrailStyle} trailStyle
   * @param {BodyStyle} bodyStyle
   */
  #drawTiledFloor(state, view, trailStyle, bodyStyle) {
    const context = this.#context;
    context.setTransform(view.scale, 0, 0, view.scale, view.originX, view.originY);
    drawVoid(context, state, view, bodyStyle.calm);
    drawBodies(context, state, "under", bodyStyle);
    drawTiles(context, state, bodyStyle.calm);
    // This floor changes, so no walls are kept painted on it.
    const walls = [...state.riders.values()].flatMap(({ trail }) => trail.finished());
    this.#drawLiveWalls(state, view, trailStyle, new Set(walls));
  }

  /**
   * @param {State} state
   * @param {Settings} settings
   * @param {View} view
   * @param {TrailStyle} style
   * @param {boolean} whole
   */
  #tilesFor(state, { arenaSize }, view, style, whole) {
    // While the picture zooms to a new size of arena, the tiles are painted once, for where it ends.
    const settled = whole ? frameWhole(state, view, view.ratio, arenaSize) : null;
    const { tileSize } = settled ? viewOf(view, view.ratio, settled.centre, settled.span) : view;
    const { patterned, viewer } = style;
    return this.#trails.get(
      [state.walls, arenaSize, tileSize, patterned, viewer?.id, viewer?.team],
      () => new TrailCanvas(state.walls, arenaSize, tileSize, style),
    );
  }

  /**
   * @param {State} state
   * @param {View} view
   * @param {TrailStyle} style
   * @param {Set<Wall>} untiled Finished walls that are not in the tiles yet.
   */
  #drawLiveWalls(state, view, style, untiled) {
    const context = this.#context;
    context.setTransform(view.scale, 0, 0, view.scale, view.originX, view.originY);
    const glow = WALL_REACH * style.wallSize;
    /** @param {Wall} wall */
    const isInView = (wall) => crossesView(view, wall, glow);
    for (const rider of state.riders.values()) {
      const walls = tailWalls(rider).filter(isInView);
      for (const wall of untiled) {
        if (wall.trail === rider.trail) walls.push(wall);
      }
      walls.push(...openWalls(rider).filter(isInView));
      if (walls.length === 0) continue;

      const guessed = state.isMine(rider.player.id) ? [] : walls.filter((wall) => wall.predicted);
      context.globalAlpha = GUESS_ALPHA;
      paintWalls(context, guessed, style);
      context.globalAlpha = 1;
      paintWalls(context, walls.slice(0, walls.length - guessed.length), style);
    }
  }

  /**
   * @param {State} state
   * @param {Settings} settings
   * @param {View} view
   * @param {boolean} calm
   */
  #drawRiders(state, { playerSize }, view, calm) {
    const { riders } = state;
    const context = this.#context;
    const size = { playerSize, enlarged: view.enlarged };
    const near = [...riders.values()].filter(({ pose }) => inView(view, pose, RIDER_MARGIN));
    for (const rider of near) {
      if (rider.alive || rider.ghost) continue;
      if (showsWreck(state, rider)) drawWreck(context, rider, size);
    }
    for (const rider of near) {
      if (rider.alive) drawRider(context, state, rider, size, calm);
      if (rider.ghost) drawGhost(context, rider, size, state.isMine(rider.player.id));
    }
  }

  /**
   * @param {State} state
   * @param {View} view
   * @param {boolean} calm
   */
  #drawMoments({ crashes, effects, catalog, time }, view, calm) {
    const context = this.#context;
    for (const effect of effects) {
      const kind = named(catalog.effects, effect.kind);
      if (kind && inView(view, effect, RIDER_MARGIN + (effect.radius ?? kind.radius ?? 0))) {
        drawEffect(context, kind, effect, time - effect.time, calm);
      }
    }
    for (const crash of crashes) {
      const age = time - crash.time;
      if (age < EXPLOSION_MS && inView(view, crash, EXPLOSION_RADIUS)) {
        drawExplosion(context, crash, age, calm);
      }
    }
  }
}
