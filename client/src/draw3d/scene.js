// What one 3D frame holds. Everything in it is a copy of one of a few meshes, and all copies of a
// mesh are drawn by one call. Lengths are arena units, and colours are `#rrggbb`. Each method writes
// the rows that the shader of its name, in shaders/, declares.

/** @import { Eye } from "../draw/view.js" */
/** @import { Look } from "../model/catalog.js" */
/** @import { Timer } from "../model/powers.js" */
/** @import { Box } from "../net/protocol.js" */
/** @import { Atlas } from "./atlas.js" */
/** @import { Axes, Spot } from "./vectors.js" */
import { pulseOf } from "../draw/tokens.js";
import { UNTIMED } from "../model/powers.js";
import { Instances } from "./instances.js";
import { cross, dot, scaled, TURN } from "./vectors.js";

/**
 * @typedef {object} Paint
 * @property {string} color The colour of the lit body.
 * @property {string} [edge] The neon of a box's or a drum's edges, or of a ball's rim.
 * @property {number} [glow] How much of its colour the body gives off by itself, from 0 to 1.
 * @property {number} [line] The width of the edges.
 * @property {number} [alpha] Under 1 it is translucent.
 * @property {number} [taper] The size of its front end, as a share of its rear end's.
 */

/**
 * @typedef {object} Decal
 * @property {string} color
 * @property {number} [alpha]
 * @property {number} [inner] The radius of its hole.
 * @property {number} [from] The arena angle at which a sector starts.
 * @property {number} [to] The greater angle at which it ends.
 * @property {boolean} [square]
 * @property {number} [soft] The width over which its edges fade.
 * @property {boolean} [dark] Whether it covers what is under it. Otherwise it adds light.
 * @property {number} [dashes] How many pieces go round it.
 * @property {Box} [clip] Nothing of it is drawn outside this.
 */

/** The kinds of picture that face the camera, as shaders/badge.js numbers them. */
const BADGE = { token: 0, icon: 1, orb: 2 };

export class Scene {
  /** @type {Eye} */
  eye = { x: 0, y: 0, height: 0, yaw: 0, pitch: 0 };
  /** Whether the player has asked for reduced motion. */
  calm = false;
  lists = {
    boxes: new Instances(),
    balls: new Instances(),
    drums: new Instances(),
    clearBoxes: new Instances(),
    clearBalls: new Instances(),
    clearDrums: new Instances(),
    floors: new Instances(),
    decals: new Instances(),
    badges: new Instances(),
    walls: new Instances(),
    streaks: new Instances(),
    glows: new Instances(),
  };

  /** @param {Atlas} atlas */
  constructor(atlas) {
    this.atlas = atlas;
  }

  /**
   * Empties the scene for a new frame.
   *
   * @param {Eye} eye
   * @param {boolean} calm
   */
  begin(eye, calm) {
    this.eye = eye;
    this.calm = calm;
    this.atlas.makeRoom();
    for (const list of Object.values(this.lists)) list.length = 0;
  }

  /**
   * @param {Spot} at
   * @param {Axes} axes
   * @param {Paint} paint
   */
  box(at, axes, paint) {
    addSolid(isClear(paint) ? this.lists.clearBoxes : this.lists.boxes, at, axes, paint);
  }

  /**
   * An ellipsoid.
   *
   * @param {Spot} at
   * @param {Axes} axes
   * @param {Paint} paint
   */
  ball(at, axes, paint) {
    addSolid(isClear(paint) ? this.lists.clearBalls : this.lists.balls, at, axes, paint);
  }

  /**
   * A cylinder along the third axis.
   *
   * @param {Spot} at
   * @param {Axes} axes
   * @param {Paint} paint
   */
  drum(at, axes, paint) {
    addSolid(isClear(paint) ? this.lists.clearDrums : this.lists.drums, at, axes, paint);
  }

  /**
   * Round light with no edge.
   *
   * @param {Spot} at
   * @param {number} radius
   * @param {string} color
   */
  glow(at, radius, color, alpha = 1) {
    const { glows } = this.lists;
    glows.spot(at, radius);
    glows.color(color, alpha);
  }

  /**
   * A line of light, with a halo about its width.
   *
   * @param {Spot} from
   * @param {Spot} to
   * @param {number} width
   * @param {string} color
   */
  streak(from, to, width, color, fromAlpha = 1, toAlpha = fromAlpha) {
    const { streaks } = this.lists;
    streaks.spot(from, fromAlpha);
    streaks.spot(to, toAlpha);
    streaks.color(color, width);
  }

  /**
   * A level disc, ring or sector. Later ones lie on top of earlier ones.
   *
   * @param {Spot} at
   * @param {number} radius
   * @param {Decal} decal
   */
  decal(at, radius, decal) {
    const { color, alpha = 1, inner = 0, from = 0, to = from + TURN, soft = 0, clip } = decal;
    const left = Math.max(at.x - radius - 1, clip?.left ?? -Infinity);
    const top = Math.max(at.y - radius - 1, clip?.top ?? -Infinity);
    const right = Math.min(at.x + radius + 1, clip?.right ?? Infinity);
    const bottom = Math.min(at.y + radius + 1, clip?.bottom ?? Infinity);
    if (left >= right || top >= bottom || to <= from) return;

    const { decals } = this.lists;
    decals.spot(at, radius);
    decals.color(color, alpha);
    decals.row(left, top, right, bottom);
    decals.row(inner, soft, Number(decal.square ?? false), Number(decal.dark ?? false));
    decals.row(from, to - from, decal.dashes ?? 0, 0);
  }

  /**
   * A disc that faces the camera, with an icon and a draining rim.
   *
   * @param {Spot} at
   * @param {number} radius
   * @param {Look} look
   * @param {Timer} [timer]
   */
  token(at, radius, look, timer = UNTIMED) {
    const { badges } = this.lists;
    const pulse = timer.ending ? pulseOf(timer.left, this.calm) : 0;
    badges.spot(at, radius);
    badges.color(look.color, 1);
    badges.row(BADGE.token, this.atlas.slotOf(look.icon), timer.share, pulse);
  }

  /**
   * An icon that faces the camera.
   *
   * @param {Spot} at
   * @param {number} size
   * @param {Look} look
   */
  icon(at, size, look, color = look.color, alpha = 1) {
    if (!look.icon) return;
    const { badges } = this.lists;
    badges.spot(at, size / 2);
    badges.color(color, alpha);
    badges.row(BADGE.icon, this.atlas.slotOf(look.icon), 0, 0);
  }

  /**
   * A shiny sphere that is only a picture, and so costs little enough to have thousands of.
   *
   * @param {Spot} at
   * @param {number} radius
   * @param {string} color
   */
  orb(at, radius, color) {
    const { badges } = this.lists;
    badges.spot(at, radius);
    badges.color(color, 1);
    badges.row(BADGE.orb, -1, 0, 0);
  }

  /**
   * The square grid floor.
   *
   * @param {number} from Where it begins on either axis.
   * @param {number} to Where it ends.
   */
  floor(from, to) {
    this.lists.floors.row(from, to, 0, 0);
  }
}

/** @param {Paint} paint */
function isClear({ alpha = 1 }) {
  return alpha < 1;
}

/**
 * @param {Instances} list
 * @param {Spot} at
 * @param {Axes} axes
 * @param {Paint} paint
 */
function addSolid(list, at, [forward, side, up], paint) {
  const { color, edge, glow = 0, line = 1.2, alpha = 1, taper = 1 } = paint;
  // Mirrored axes would turn the mesh inside out, and its front faces would be culled.
  const isMirrored = dot(cross(forward, side), up) < 0;
  list.spot(at, glow);
  list.spot(forward, line);
  list.spot(isMirrored ? scaled(side, -1) : side, alpha);
  list.spot(up, taper);
  list.color(color, 0);
  list.color(edge ?? color, edge ? 1 : 0);
}
