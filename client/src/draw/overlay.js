// All that is drawn over the arena at a legible size: names, tokens, markers and points.

/** @import { State } from "../model/state.js" */
/** @import { Tag } from "./name_tags.js" */
/** @import { View } from "./view.js" */
/** @import { Rider } from "../model/rider.js" */
import { showsMatch } from "../model/match.js";
import { meterOf } from "../model/on_foot.js";
import { badgesOf, waitsToStart } from "../model/powers.js";
import { badgeOf } from "../model/roster.js";
import { RADIUS, TAIL } from "./cycles.js";
import { floatingTextOf } from "./effects.js";
import {
  drawContactMarker,
  drawFloatingText,
  drawOwnRing,
  drawSpawnMarker,
  SPAWN_MARKER_MS,
  START_MARKER_MS,
} from "./markers.js";
import { drawNameTags } from "./name_tags.js";
import { bodyEnlargement, liftedPlace } from "./on_foot/bodies.js";
import { drawToken } from "./tokens.js";
import { anchorAt, inView, placeOf } from "./view.js";

/** Arena units from a rider to the far end of a long name tag on a small screen. */
export const RIDER_MARGIN = 200;

// In a view's `unit`.
const BADGE = { radius: 13, spacing: 28, small: 0.6 };
const CLEARANCE = 5;
const METER_ROOM = 18;
/** In bodies' radii. A meter must not hide the pointer of a body that faces up. */
const POINTER_ROOM = 1.3;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {State} state
 * @param {View} view
 * @param {{calm: boolean, replay: boolean, whole: boolean}} style
 */
export function drawOverlay(context, state, view, { calm, replay, whole }) {
  const mine = replay ? [] : state.mine;
  const moving = [...state.riders.values()].filter(
    (rider) => (rider.alive || rider.ghost) && inView(view, rider.pose, RIDER_MARGIN),
  );
  const own = moving.filter(({ player }) => mine.includes(player.id));
  const others = moving.filter((rider) => !own.includes(rider));

  for (const rider of moving) {
    if (rider.alive) {
      drawBadges(context, state, view, rider, { own: own.includes(rider), calm, whole });
    }
  }
  for (const rider of own) markOwn(context, state, view, rider, { calm, whole });

  // A followed player needs no name, only a meter. Ghosts give way to the living.
  others.sort((a, b) => Number(a.ghost) - Number(b.ghost));
  const tagged = whole || state.catalog.onFoot ? [...own, ...others] : others;
  const tags = tagged.map((rider) => tagOf(state, view, rider, mine, whole));
  drawNameTags(context, view, tags);

  for (const id of state.mine) {
    const crash = state.riders.get(id)?.crash;
    // A shared picture has no room for a marker that is large, or stays.
    if (!crash || crash.fell || (whole && state.time - crash.time > SPAWN_MARKER_MS)) continue;
    anchorAt(context, view, crash);
    if (whole) context.scale(0.5, 0.5);
    drawContactMarker(context);
  }
  drawEffectTexts(context, state, view, calm);
}

/**
 * How far a vehicle reaches from its rider's place in a direction, in a view's `unit`.
 *
 * @param {State} state
 * @param {View} view
 * @param {Rider} rider
 * @param {number} direction
 */
function reachOf(state, view, { pose }, direction) {
  const { settings, catalog } = state;
  const { scale, unit, enlarged } = view;
  if (catalog.onFoot) {
    const size = POINTER_ROOM * bodyEnlargement(state, view) * liftedPlace(pose).size;
    return (size * (settings?.playerSize ?? 0) * scale) / unit + CLEARANCE;
  }
  const backward = Math.max(0, -Math.cos(direction - pose.angle));
  const setBack = RADIUS * (enlarged - 1);
  const designed = enlarged * RADIUS + backward * (enlarged * (TAIL - RADIUS) + setBack);
  return ((designed / RADIUS) * (settings?.playerSize ?? 0) * scale) / unit + CLEARANCE;
}

/**
 * @param {State} state
 * @param {View} view
 * @param {Rider} rider
 * @param {string[]} mine
 * @param {boolean} whole
 * @returns {Tag}
 */
function tagOf(state, view, rider, mine, whole) {
  const { player, pose } = rider;
  const place = mine.indexOf(player.id);
  const ownMark = mine.length > 1 ? `P${place + 1}` : "YOU";
  const { x, y } = placeOf(view, liftedPlace(pose), view.unit);
  const ring = place < 0 ? 0 : ringRadius(state, view) + 1;
  const above = y - Math.max(ring, reachOf(state, view, rider, -Math.PI / 2));
  const below = y + Math.max(ring, reachOf(state, view, rider, Math.PI / 2));
  const mark = place < 0 ? "" : ownMark;
  // With every name in the picture, the bots' badges would only crowd it.
  const badge = whole && !player.autopilot ? "" : badgeOf(player);
  const faint = rider.ghost && place < 0;
  const nameless = place >= 0 && !whole;
  const meter = meterOf(state, rider);
  return { player, mark, badge, faint, nameless, meter, vehicle: { x, above, below } };
}

/**
 * @param {State} state
 * @param {View} view
 */
function ringRadius(state, view) {
  const size = state.catalog.onFoot ? bodyEnlargement(state, view) : 1;
  return (size * (state.settings?.playerSize ?? 0) * view.scale) / view.unit + 2 * CLEARANCE;
}

/**
 * Draws the tokens of a held pickup and of statuses. A player's own follow behind, where they never
 * hide the way. The others' are opposite the name.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {State} state
 * @param {View} view
 * @param {Rider} rider
 * @param {{own: boolean, calm: boolean, whole: boolean}} style
 */
function drawBadges(context, state, view, rider, { own, calm, whole }) {
  const size = whole || state.catalog.onFoot ? BADGE.small : 1;
  const side = own && !state.catalog.onFoot ? rider.pose.angle + Math.PI : Math.PI / 2;
  for (const [i, { look, timer }] of badgesOf(state, rider).entries()) {
    const away = reachOf(state, view, rider, side) + size * (BADGE.radius + i * BADGE.spacing);
    anchorAt(context, view, liftedPlace(rider.pose));
    context.translate(away * Math.cos(side), away * Math.sin(side));
    context.scale(size, size);
    drawToken(context, look, BADGE.radius, timer, calm);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {State} state
 * @param {View} view
 * @param {Rider} rider
 * @param {{calm: boolean, whole: boolean}} style
 */
function markOwn(context, state, view, rider, { calm, whole }) {
  anchorAt(context, view, rider.pose);
  const radius = ringRadius(state, view);
  // In a brawl, with no trail behind it, the own rider is easily lost.
  if (whole || rider.ghost || state.catalog.onFoot) drawOwnRing(context, radius, rider.ghost);

  const left = rider.alive ? markerTimeLeft(state, rider) : 0;
  if (left <= 0) return;
  const { angle } = rider.pose;
  // The word goes behind an arrow that points up, and must then clear the vehicle and its tokens.
  const tokens = badgesOf(state, rider).length * BADGE.spacing * Math.abs(Math.sin(angle));
  const side = Math.sin(angle) < -0.3 ? 1 : -1;
  const meter = side < 0 && meterOf(state, rider) !== null ? METER_ROOM : 0;
  const clear = Math.max(radius, reachOf(state, view, rider, (side * Math.PI) / 2) + tokens);
  const wordY = whole ? null : side * (clear + meter + 14);
  drawSpawnMarker(context, { angle, radius, wordY }, state.time - rider.appearedAt, left, calm);
}

/**
 * The milliseconds for which the "you" marker stays. It outlasts a countdown or a held start, and
 * also helps a player who returns in the middle of a round.
 *
 * @param {State} state
 * @param {Rider} rider
 */
export function markerTimeLeft(state, rider) {
  const { room, phaseSince, time } = state;
  if (room?.phase === "countdown" || waitsToStart(rider)) return Infinity;
  const started = room?.phase === "round" && showsMatch(state) ? phaseSince : -Infinity;
  return Math.max(rider.appearedAt + SPAWN_MARKER_MS, started + START_MARKER_MS) - time;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {State} state
 * @param {View} view
 * @param {boolean} calm
 */
function drawEffectTexts(context, state, view, calm) {
  for (const effect of state.effects) {
    const words = floatingTextOf(state, effect);
    if (!words || !inView(view, effect, RIDER_MARGIN)) continue;
    anchorAt(context, view, effect);
    drawFloatingText(context, words, calm);
  }
}
