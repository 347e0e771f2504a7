// What is drawn flat over the chase view: names, tokens and markers. Lengths are a view's `unit`.

/** @import { Tag } from "../../draw/name_tags.js" */
/** @import { State } from "../../model/state.js" */
/** @import { View3d } from "../lens.js" */
/** @import { Spot } from "../vectors.js" */
/** @import { Rider } from "../../model/rider.js" */
import { RADIUS } from "../../draw/cycles.js";
import { drawFace, hasFace } from "../../draw/faces.js";
import { drawContactMarker } from "../../draw/markers.js";
import { drawNameTags } from "../../draw/name_tags.js";
import { markerTimeLeft } from "../../draw/overlay.js";
import { outlinedText } from "../../draw/text.js";
import { FLOOR, FONT, WHITE } from "../../draw/theme.js";
import { drawToken } from "../../draw/tokens.js";
import { anchorAt, placeOf } from "../../draw/view.js";
import { clamp, distance } from "../../model/geometry.js";
import { badgesOf } from "../../model/powers.js";
import { badgeOf } from "../../model/roster.js";
import { isInPicture } from "../labels.js";
import { atHeight } from "../vectors.js";
import { liftOf } from "./riders.js";

// Arena units.
const HEAD_HEIGHT = 28;
const POINTED_WITHIN = 420;
/** In a large arena the fog is nearer, and a name must not hang in it alone. */
const NAMED_WITHIN = { usual: 1300, large: 700 };
const FACE = { height: 20, radius: 7 };

/** Toward the horizon, more names than this would cover the way ahead. */
const MOST_NAMES = 8;
const BADGE = { radius: 13, spacing: 28 };
const YOU_FADE_MS = 500;
/** The pointers' oval, as a share of the picture's sides. It keeps clear of the HUD. */
const POINTER_OVAL = 0.36;
/** A picture with a shorter side than this, as the kill cam's, has no room for pointers. */
const LEAST_POINTED_SIDE = 240;
const POINTER = new Path2D("M9 0L-7 -9L-3 0L-7 9Z");

/**
 * @param {CanvasRenderingContext2D} context
 * @param {State} state
 * @param {View3d} view
 * @param {{calm: boolean, replay: boolean, subject: Spot | null}} style `subject` is the followed point.
 */
export function drawLabels(context, state, view, { calm, replay, subject }) {
  const mine = replay ? [] : state.mine;
  const reach = state.summary ? NAMED_WITHIN.large : NAMED_WITHIN.usual;
  const origin = subject ?? view.eye;
  const riders = [...state.riders.values()]
    .filter(({ alive, ghost }) => alive || ghost)
    .filter(({ pose }) => !subject || distance(pose, subject) < reach)
    .sort((a, b) => distance(a.pose, origin) - distance(b.pose, origin));

  /** @type {Tag[]} */
  const tags = [];
  for (const rider of riders) {
    const head = atHeight(rider.pose, HEAD_HEIGHT + liftOf(state, rider));
    if (!isInPicture(view, head)) {
      if (subject && rider.alive) drawPointer(context, view, rider, subject);
      continue;
    }
    if (rider.alive && hasFace(rider.player.name)) drawHead(context, state, view, rider);
    if (rider.alive) drawBadges(context, state, view, rider, calm);
    if (mine.includes(rider.player.id)) drawYou(context, view, head, markerTimeLeft(state, rider));
    else if (!subject || tags.length < MOST_NAMES) tags.push(tagOf(view, rider, head));
  }
  drawNameTags(context, view, tags);

  for (const id of state.mine) {
    const crash = state.riders.get(id)?.crash;
    if (!crash || !isInPicture(view, crash)) continue;
    anchorAt(context, view, atHeight(crash, HEAD_HEIGHT / 4));
    drawContactMarker(context);
  }
}

/**
 * @param {View3d} view
 * @param {Rider} rider
 * @param {Spot} head
 * @returns {Tag}
 */
function tagOf(view, { player, pose, ghost }, head) {
  const { x, y: above } = placeOf(view, head, view.unit);
  const below = placeOf(view, pose, view.unit).y;
  return { player, mark: "", badge: badgeOf(player), faint: ghost, vehicle: { x, above, below } };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {State} state
 * @param {View3d} view
 * @param {Rider} rider One whose name has a face.
 */
function drawHead(context, state, view, rider) {
  const { x, y, scale } = view.project(atHeight(rider.pose, FACE.height + liftOf(state, rider)));
  const size = (scale * FACE.radius) / RADIUS;
  context.save();
  context.setTransform(size, 0, 0, size, x, y);
  drawFace(context, rider.player.name, rider.player.color);
  context.restore();
}

/**
 * The tokens of a held pickup and of statuses go beside the vehicle, where they never hide the way.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {State} state
 * @param {View3d} view
 * @param {Rider} rider
 * @param {boolean} calm
 */
function drawBadges(context, state, view, rider, calm) {
  const pixelsPerUnit = view.project(rider.pose).scale / view.unit;
  const clear = 2.4 * (state.settings?.playerSize ?? 0) * pixelsPerUnit;
  const size = clamp(pixelsPerUnit, 0.6, 1);
  for (const [i, { look, timer }] of badgesOf(state, rider).entries()) {
    anchorAt(context, view, rider.pose);
    context.translate(clear + size * (BADGE.radius + i * BADGE.spacing), 0);
    context.scale(size, size);
    drawToken(context, look, BADGE.radius, timer, calm);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View3d} view
 * @param {Spot} head
 * @param {number} left Milliseconds until the word has faded.
 */
function drawYou(context, view, head, left) {
  if (left <= 0) return;
  context.save();
  anchorAt(context, view, head);
  context.globalAlpha = Math.min(1, left / YOU_FADE_MS);
  context.font = `800 17px ${FONT}`;
  context.textAlign = "center";
  context.textBaseline = "bottom";
  outlinedText(context, "YOU", 0, 0, WHITE);
  context.restore();
}

/**
 * Points to a rival who is near but beside or behind the camera, and would be seen from above.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {View3d} view
 * @param {Rider} rider
 * @param {Spot} subject
 */
function drawPointer(context, { width, height, unit, yaw }, { pose, player }, subject) {
  const nearness = 1 - distance(pose, subject) / POINTED_WITHIN;
  if (nearness <= 0 || Math.min(width, height) < LEAST_POINTED_SIDE * unit) return;
  const direction = Math.atan2(pose.y - subject.y, pose.x - subject.x) - yaw - Math.PI / 2;
  const x = width * (0.5 + POINTER_OVAL * Math.cos(direction));
  const y = height * (0.5 + POINTER_OVAL * Math.sin(direction));
  const size = unit * (1 + nearness);
  context.save();
  context.setTransform(size, 0, 0, size, x, y);
  context.rotate(direction);
  context.globalAlpha = Math.min(1, 4 * nearness);
  context.lineWidth = 3;
  context.lineJoin = "round";
  context.strokeStyle = FLOOR;
  context.stroke(POINTER);
  context.fillStyle = player.color;
  context.fill(POINTER);
  context.restore();
}
