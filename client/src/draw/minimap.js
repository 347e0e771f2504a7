/** @import { Edge } from "../net/protocol.js" */
/** @import { State } from "../model/state.js" */
/** @import { Wall } from "../model/trail.js" */
/** @import { Cell } from "../model/wall_index.js" */
/** @import { View } from "./view.js" */
/** @import { Rider } from "../model/rider.js" */
import { tilesAt } from "../model/floor.js";
import { openWalls, tailWalls } from "../model/live_walls.js";
import { CELL_SIZE, Painted } from "../model/wall_index.js";
import { canvasWipes, contextOf, offscreen, PaintCache } from "./canvas.js";
import { drawCrowd } from "./crowd.js";
import { fillRing, warningStrength } from "./edge.js";
import { drawMapItems } from "./map_items.js";
import { stampMarks } from "./marks.js";
import { fillSquares } from "./on_foot/tiles.js";
import { flashAlpha } from "./shapes.js";
import { ACCENT, BORDER, DANGER, FLOOR, mix, VOID, WHITE } from "./theme.js";
import { boxOf } from "./view.js";
import { pathsByColor } from "./walls.js";

// As shares of the minimap's side.
const LINE_WIDTH = 1 / 130;
const DOT_RADIUS = 1 / 55;
/** A team's marks are those of a wall this wide, since true ones could not be seen. */
const MARKED_WIDTH = 1 / 80;

/** The wedge of a 3D camera: its length as a share of the side, and its radians to each side. */
const SIGHT = { length: 0.28, angle: 0.6 };

/** `refresh` leaves the picture until a rider has gone this many pixels, but for no longer than this. */
const STALE = { pixels: 0.75, ms: 70 };

/**
 * @typedef {object} Layer The finished walls, painted once like the trail tiles.
 * @property {CanvasRenderingContext2D} context
 * @property {Map<Cell, Painted>} painted
 */

/** The whole arena, small. */
export class Minimap {
  #context;
  /** @type {PaintCache<Layer>} */
  #layer = new PaintCache();
  /** What `refresh` last drew. @type {{time: number, inputs: unknown[]}} */
  #shown = { time: -Infinity, inputs: [] };

  /** @param {HTMLCanvasElement} canvas Square. Its owner sets its size. */
  constructor(canvas) {
    this.#context = contextOf(canvas);
  }

  /**
   * Draws only if the picture is stale, so live play can call it for every frame. On a small map of
   * a large arena riders take several frames to move by a pixel.
   *
   * @param {State} state
   * @param {View} view
   * @param {string | null} targetId
   * @param {{calm?: boolean}} [options]
   */
  refresh(state, view, targetId, options) {
    const { settings, time } = state;
    if (!settings) return;
    const { width, height } = this.#context.canvas;
    const pixelsPerMs = (settings.playerSpeed * width) / settings.arenaSize / state.timeOf(1);
    const age = time - this.#shown.time;
    const isRecent = age > 0 && age < Math.min(STALE.ms, STALE.pixels / pixelsPerMs);
    const inputs = [settings, targetId, width, height, canvasWipes()];
    if (isRecent && inputs.every((input, i) => input === this.#shown.inputs[i])) return;

    this.#shown = { time, inputs };
    this.draw(state, view, targetId, options);
  }

  /**
   * @param {State} state
   * @param {View} view What the main canvas shows.
   * @param {string | null} targetId The player to highlight.
   * @param {{calm?: boolean}} [options] As for the renderer.
   */
  draw(state, view, targetId, { calm = false } = {}) {
    const { settings, walls, riders, edge, summary } = state;
    if (!settings) return;
    const { arenaSize } = settings;
    const context = this.#context;
    const size = context.canvas.width;
    const scale = size / arenaSize;

    if (summary) {
      // The walls that are known would be a smudge under the dot.
      context.resetTransform();
      context.clearRect(0, 0, size, size);
      drawCrowd(context, summary.map);
      context.scale(scale, scale);
      const target = riders.get(targetId ?? "");
      outlineDots(context, arenaSize);
      if (target) drawDot(context, target, true, arenaSize);
      return;
    }

    const layer = this.#layer.get([walls, size, arenaSize], () => ({
      context: offscreen(size),
      painted: new Map(),
    }));
    for (const cell of layer.painted.keys()) {
      // The index has dropped a cell that is empty, and will not list it again.
      if (cell.walls.length > 0) continue;
      paintCell(layer, cell, scale);
      layer.painted.delete(cell);
    }
    for (const cell of walls.cells.values()) paintCell(layer, cell, scale);
    context.resetTransform();
    context.clearRect(0, 0, size, size);
    context.scale(scale, scale);
    drawTileMap(context, state, calm);
    context.drawImage(layer.context.canvas, 0, 0, arenaSize, arenaSize);
    drawSight(context, view, riders.get(targetId ?? ""), arenaSize);

    context.lineWidth = arenaSize * LINE_WIDTH;
    const live = [];
    for (const rider of riders.values()) live.push(...tailWalls(rider), ...openWalls(rider));
    for (const [color, path] of pathsByColor(live)) {
      context.strokeStyle = color;
      context.stroke(path);
    }
    stampTeamMarks(context, live, arenaSize);
    if (edge) drawRings(context, edge, arenaSize, warningStrength(state, calm));
    drawMapItems(context, state, arenaSize, calm);
    outlineDots(context, arenaSize);
    for (const rider of riders.values()) {
      const followed = rider.player.id === targetId;
      if (rider.alive || followed) drawDot(context, rider, followed, arenaSize);
    }
  }
}

/**
 * @param {CanvasRenderingContext2D} context In arena units.
 * @param {State} state
 * @param {boolean} calm
 */
function drawTileMap(context, state, calm) {
  const floor = tilesAt(state);
  if (!floor) return;
  const standing = floor.tiles.filter(({ fallenMs }) => fallenMs === null);
  const warned = standing.filter((tile) => tile.warned > 0);
  fillSquares(context, standing, floor.side, mix(FLOOR, floor.color, 0.4));
  context.globalAlpha = flashAlpha(state.time, calm);
  fillSquares(context, warned, floor.side, DANGER);
  context.globalAlpha = 1;
}

/**
 * Marks what the main canvas shows: a box from above, or a wedge along a 3D camera's line of sight.
 *
 * @param {CanvasRenderingContext2D} context In arena units.
 * @param {View & {yaw?: number}} view
 * @param {Rider | undefined} target
 * @param {number} arenaSize
 */
function drawSight(context, view, target, arenaSize) {
  if (view.yaw === undefined) {
    const { left, top, right, bottom } = boxOf(view, 0);
    context.fillStyle = `${ACCENT}10`;
    context.fillRect(left, top, right - left, bottom - top);
    return;
  }
  if (!target) return;
  const { x, y } = target.pose;
  context.beginPath();
  context.moveTo(x, y);
  context.arc(x, y, SIGHT.length * arenaSize, view.yaw - SIGHT.angle, view.yaw + SIGHT.angle);
  context.fillStyle = `${ACCENT}38`;
  context.fill();
}

/**
 * @param {CanvasRenderingContext2D} context In arena units.
 * @param {Rider} rider
 * @param {boolean} followed
 * @param {number} arenaSize
 */
function drawDot(context, { pose, player }, followed, arenaSize) {
  context.beginPath();
  const radius = arenaSize * DOT_RADIUS * (followed ? 1.5 : 1);
  context.arc(pose.x, pose.y, radius, 0, 2 * Math.PI);
  context.fillStyle = followed ? WHITE : player.color;
  context.fill();
  context.stroke();
}

/**
 * Sets the stroke for `drawDot`, once for all dots.
 *
 * @param {CanvasRenderingContext2D} context In arena units.
 * @param {number} arenaSize
 */
function outlineDots(context, arenaSize) {
  context.lineWidth = arenaSize * LINE_WIDTH;
  context.strokeStyle = FLOOR;
}

/**
 * @param {CanvasRenderingContext2D} context In arena units.
 * @param {Wall[]} walls
 * @param {number} arenaSize
 */
function stampTeamMarks(context, walls, arenaSize) {
  const ofTeams = walls.filter(({ trail }) => trail.team > 0);
  stampMarks(context, ofTeams, arenaSize * MARKED_WIDTH);
}

/**
 * @param {CanvasRenderingContext2D} context In arena units.
 * @param {Edge} edge
 * @param {number} arenaSize
 * @param {number} strength Of the warning.
 */
function drawRings(context, { safe, warned }, arenaSize, strength) {
  context.fillStyle = VOID;
  fillRing(context, arenaSize, 0, safe);
  context.globalAlpha = strength;
  context.fillStyle = DANGER;
  fillRing(context, arenaSize, safe, warned);
  context.globalAlpha = 1;
  const side = arenaSize - 2 * safe;
  context.strokeStyle = BORDER;
  if (side > 0) context.strokeRect(safe, safe, side, side);
}

/**
 * @param {Layer} layer
 * @param {Cell} cell
 * @param {number} scale Pixels per arena unit.
 */
function paintCell({ context, painted }, cell, scale) {
  if (!painted.has(cell)) painted.set(cell, new Painted());
  const work = painted.get(cell)?.catchUp(cell.walls);
  if (!work) return;

  // On whole pixels, so that erasing a cell leaves no fringe and takes nothing from the next.
  const edges = [cell.column, cell.row, cell.column + 1, cell.row + 1];
  const [left, top, right, bottom] = edges.map((edge) => Math.round(edge * CELL_SIZE * scale));
  context.save();
  context.beginPath();
  context.rect(left, top, right - left, bottom - top);
  context.clip();
  if (work.erase) context.clearRect(left, top, right - left, bottom - top);

  context.scale(scale, scale);
  context.lineWidth = (context.canvas.width * LINE_WIDTH) / scale;
  context.lineCap = "round";
  context.lineJoin = "round";
  for (const [color, path] of pathsByColor(work.walls)) {
    context.strokeStyle = color;
    context.stroke(path);
  }
  stampTeamMarks(context, work.walls, context.canvas.width / scale);
  context.restore();
}
