/** @import { View } from "./view.js" */
/** @import { Settings } from "../net/protocol.js" */
/** @import { Point } from "../model/geometry.js" */
/** @import { State } from "../model/state.js" */
/** @import { Wall } from "../model/trail.js" */
import { named } from "../model/catalog.js";
import { figuresIn } from "../model/item_figures.js";
import { openWalls, tailWalls } from "../model/live_walls.js";
import { showsMatch } from "../model/match.js";
import { badgesOf } from "../model/powers.js";
import { WALL_REACH } from "../model/wall_index.js";
import { contextOf, PaintCache } from "./canvas.js";
import { drawEdge } from "./edge.js";
import { drawEffect } from "./effects.js";
import { drawExplosion, EXPLOSION_MS, EXPLOSION_RADIUS, shake } from "./explosion.js";
import { frameAround, frameWhole } from "./framing.js";
import { drawItems } from "./items.js";
import {
  drawContactMarker,
  drawNameTag,
  drawSpawnMarker,
  SPAWN_MARKER_MS,
  START_MARKER_MS,
} from "./markers.js";
import { stampMarks } from "./marks.js";
import { drawRider } from "./sprites.js";
import { drawToken } from "./tokens.js";
import { TrailCanvas } from "./trail_canvas.js";
import { anchorAt, boxOf, inView, viewOf } from "./view.js";
import { pathsByColor, strokeGlowing } from "./walls.js";

/** Arena units from a rider to the far end of a long name tag on a small screen. */
const RIDER_MARGIN = 200;

/** The opacity of the stretch that another rider is only expected to have ridden. */
const GUESS_ALPHA = 0.5;

/** The tokens of a held pickup and of statuses, beside their rider, in the units of `anchorAt`. */
const BADGE = { offset: 32, radius: 13, spacing: 28 };

/**
 * The milliseconds for which the "you" marker stays. It outlasts a countdown, and also helps a
 * player who returns in the middle of a round.
 *
 * @param {State} state
 * @param {number} appearedAt
 */
function markerTimeLeft(state, appearedAt) {
  const { room, phaseSince, time } = state;
  if (room?.phase === "countdown") return Infinity;
  const started = room?.phase === "round" && showsMatch(state) ? phaseSince : -Infinity;
  return Math.max(appearedAt + SPAWN_MARKER_MS, started + START_MARKER_MS) - time;
}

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
    if (state.settings) {
      this.#drawTiles(state, state.settings, view, patterned);
      this.#drawLiveWalls(state, state.settings, view, patterned);
      drawEdge(this.#context, state, state.settings, view, calm);
      const figures = figuresIn(state, state.catalog.items ?? [], boxOf(view, 0));
      drawItems(
        this.#context,
        figures.filter(({ isAloft }) => !isAloft),
        calm,
      );
      this.#drawRiders(state, state.settings, view, calm);
      drawItems(
        this.#context,
        figures.filter(({ isAloft }) => isAloft),
        calm,
      );
      this.#drawMoments(state, view, calm);
      this.#drawMarkers(state, view, calm, replay);
    }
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
    let frame = { centre: focus, span };
    if (shot === "follow") frame = frameAround(state, focus, canvas, ratio);
    if (shot === "whole") frame = frameWhole(state, canvas, ratio);

    // Others still ride in a picture of the whole arena, so no crash shakes it.
    const crash = calm || shot === "whole" ? null : state.own?.crash;
    const jolt = crash ? shake(state.time - crash.time) : { x: 0, y: 0 };
    const centre = { x: frame.centre.x + jolt.x, y: frame.centre.y + jolt.y };
    return viewOf(canvas, ratio, centre, frame.span);
  }

  /**
   * @param {State} state
   * @param {Settings} settings
   * @param {View} view
   * @param {boolean} patterned
   */
  #drawTiles({ walls }, settings, view, patterned) {
    const trails = this.#trails.get(
      [walls, view.tileSize, patterned],
      () => new TrailCanvas(walls, settings, view.tileSize, patterned),
    );
    this.#context.resetTransform();
    trails.draw(this.#context, view);
  }

  /**
   * @param {State} state
   * @param {Settings} settings
   * @param {View} view
   * @param {boolean} patterned
   */
  #drawLiveWalls(state, { wallSize }, view, patterned) {
    const context = this.#context;
    context.setTransform(view.scale, 0, 0, view.scale, view.originX, view.originY);
    /** @param {Wall[]} walls */
    const stroke = (walls) => {
      for (const [color, path] of pathsByColor(walls)) {
        strokeGlowing(context, path, color, wallSize);
      }
    };
    for (const rider of state.riders.values()) {
      const walls = [...tailWalls(rider), ...openWalls(rider)].filter((wall) =>
        inView(view, wall.from, wall.length + WALL_REACH * wallSize),
      );
      const guessed = state.isMine(rider.player.id) ? [] : walls.filter((wall) => wall.predicted);
      context.globalAlpha = GUESS_ALPHA;
      stroke(guessed);
      context.globalAlpha = 1;
      stroke(walls.slice(0, walls.length - guessed.length));
      if (patterned) stampMarks(context, walls, wallSize);
    }
  }

  /**
   * @param {State} state
   * @param {Settings} settings
   * @param {View} view
   * @param {boolean} calm
   */
  #drawRiders(state, { arenaSize, playerSize }, view, calm) {
    const { riders, edge, catalog } = state;
    for (const rider of riders.values()) {
      if (!inView(view, rider.pose, RIDER_MARGIN)) continue;
      const { x, y } = rider.pose;
      // A wreck goes down with its floor, and goes away with a trail that has run out.
      const fallen = edge && Math.min(x, y, arenaSize - x, arenaSize - y) < edge.safe;
      const faded = catalog.tails && rider.trail.isGone(rider);
      if (rider.alive || !(fallen || faded))
        drawRider(this.#context, state, rider, playerSize, calm);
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
      if (kind && inView(view, effect, RIDER_MARGIN + (effect.radius ?? kind.radius))) {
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

  /**
   * @param {State} state
   * @param {View} view
   * @param {boolean} calm
   * @param {boolean} replay
   */
  #drawMarkers(state, view, calm, replay) {
    const { riders, own, time } = state;
    const context = this.#context;
    for (const rider of riders.values()) {
      if (!rider.alive || !inView(view, rider.pose, RIDER_MARGIN)) continue;
      anchorAt(context, view, rider.pose);
      if (rider !== own || replay) drawNameTag(context, rider.player);
      // The own ones follow behind, where they never hide the way. The others' are opposite the name.
      const side = rider === own && !replay ? rider.pose.angle + Math.PI : Math.PI / 2;
      for (const [i, { look, timer }] of badgesOf(state, rider).entries()) {
        const step = i === 0 ? BADGE.offset : BADGE.spacing;
        context.translate(step * Math.cos(side), step * Math.sin(side));
        drawToken(context, look, BADGE.radius, timer, calm);
      }
    }
    if (own?.crash) {
      anchorAt(context, view, own.crash);
      drawContactMarker(context);
    } else if (own?.alive && !replay && markerTimeLeft(state, own.appearedAt) > 0) {
      const left = markerTimeLeft(state, own.appearedAt);
      anchorAt(context, view, own.pose);
      drawSpawnMarker(context, own.pose.angle, time - own.appearedAt, left, calm);
    }
  }
}
