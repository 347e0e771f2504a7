// A replay's HUD. It is on the canvas, so that a video has it too. Lengths are CSS pixels.

import { reportCrash } from "../crash_wording.js";
/** @import { Word } from "../crash_wording.js" */
/** @import { Player } from "../roster.js" */
/** @import { State } from "../state.js" */
/** @import { Playback } from "./playback.js" */
/** @import { Marker } from "./types.js" */
import { ACCENT, FLOOR, FONT, mix, WHITE } from "../draw/theme.js";
import { countdown, showsMatch } from "../match.js";
import { scoreLabel } from "../modes.js";
import { causeOf } from "../state.js";
import { leaderboardRows } from "../ui/ranking.js";
import { TICK_RATE } from "./playback.js";

export const MARGIN = 14;
const LINE = 24;
const BOARD_WIDTH = 190;
const NAME_WIDTH = 130;
const FEED_TICKS = 5 * TICK_RATE;
/** Under this width or height there is room for fewer lines. */
const ROOMY = 480;

// As in styles/base.css.
const PANEL = "rgb(9 14 26 / 86%)";
const OUTLINE = "#24344f";
const TEXT = "#eef5ff";
const DIM = "#93a5c4";

/** @typedef {CanvasRenderingContext2D} Context */

/**
 * @param {Context} context
 * @param {Playback} playback
 * @param {number} width
 * @param {number} height
 */
export function drawCaptions(context, playback, width, height) {
  const roomy = Math.min(width, height) >= ROOMY;
  context.textBaseline = "middle";
  drawFigure(context, playback.state);
  drawBoard(context, playback.state, width - MARGIN - BOARD_WIDTH, roomy ? 8 : 3);
  context.font = `14px ${FONT}`;
  for (const [i, words] of feedOf(playback, roomy ? 4 : 2).entries()) {
    drawPill(context, words, MARGIN, MARGIN + 108 + i * (LINE + 4), LINE, 0);
  }
  drawBanner(context, playback.state, width, height, roomy);
}

/**
 * The round's latest kills. They come from the markers, which a seek does not lose.
 *
 * @param {Playback} playback
 * @param {number} limit
 * @returns {Word[][]}
 */
function feedOf({ info, tick, state }, limit) {
  const roundStart = info.rounds.findLast((round) => round.tick <= tick)?.tick ?? 0;
  const since = Math.max(roundStart, tick - FEED_TICKS);
  const recent = info.markers.filter((m) => m.tick > since && m.tick <= tick);
  /** @param {Marker} kill */
  const describe = ({ tick, playerId, killerId }) => {
    const blast = recent.some(
      (m) => m.kind === "blast" && m.tick === tick && m.playerId === killerId,
    );
    const [victim, killer] = [playerId, killerId].map((id) => state.roster.get(id) ?? "A rider");
    const cause = causeOf(playerId, killerId);
    return reportCrash({ victim, cause, blast, killer: cause === "other" ? killer : null });
  };
  return recent
    .filter(({ kind }) => kind === "kill")
    .slice(-limit)
    .map(describe);
}

/**
 * The round, or the followed rider's score.
 *
 * @param {Context} context
 * @param {State} state
 */
function drawFigure(context, { room, own, hasSnakes }) {
  const match = showsMatch(room);
  const figure = match ? room?.round : own?.score;
  if (figure === undefined) return;
  context.font = `italic 800 38px ${FONT}`;
  drawPanel(context, MARGIN, MARGIN, Math.max(92, context.measureText(`${figure}`).width + 30), 72);
  context.fillStyle = TEXT;
  context.fillText(`${figure}`, MARGIN + 13, MARGIN + 48);
  context.font = `700 12px ${FONT}`;
  context.fillStyle = DIM;
  context.fillText(match ? "ROUND" : scoreLabel(hasSnakes).toUpperCase(), MARGIN + 14, MARGIN + 17);
}

/**
 * @param {Context} context
 * @param {State} state
 * @param {number} left
 * @param {number} limit
 */
function drawBoard(context, state, left, limit) {
  const match = showsMatch(state.room);
  // A summary's rank is the recorder's, who need not be the followed rider.
  const summary = state.summary && { ...state.summary, rank: undefined };
  const rows = leaderboardRows(state, state.ownId, limit, summary);
  drawPanel(context, left, MARGIN, BOARD_WIDTH, rows.length * LINE + 10);
  for (const [i, { rank, rider }] of rows.entries()) {
    const y = MARGIN + 5 + (i + 0.5) * LINE;
    if (rider.player.id === state.ownId) {
      context.fillStyle = `${ACCENT}24`;
      context.fillRect(left + 5, y - LINE / 2, BOARD_WIDTH - 10, LINE);
    }
    context.globalAlpha = rider.alive ? 1 : 0.5;
    context.font = `13px ${FONT}`;
    context.fillStyle = DIM;
    context.fillText(`${rank}`, left + 12, y);
    context.font = `700 15px ${FONT}`;
    context.fillStyle = colorOf(rider.player);
    context.fillText(shortened(context, rider.player.name, BOARD_WIDTH - 85), left + 32, y);
    context.fillStyle = TEXT;
    context.textAlign = "right";
    context.fillText(`${rider.score}${match ? " ★" : ""}`, left + BOARD_WIDTH - 12, y);
    context.textAlign = "left";
    context.globalAlpha = 1;
  }
}

/**
 * The countdown, or who has won.
 *
 * @param {Context} context
 * @param {State} state
 * @param {number} width
 * @param {number} height
 * @param {boolean} roomy
 */
function drawBanner(context, state, width, height, roomy) {
  const { room, roster } = state;
  const count = countdown(state);
  if (count !== null) {
    const text = count === 0 ? "GO" : `${count}`;
    context.font = `italic 800 ${roomy ? 96 : 56}px ${FONT}`;
    const at = /** @type {const} */ ([
      (width - context.measureText(text).width) / 2,
      0.27 * height,
    ]);
    context.lineJoin = "round";
    context.lineWidth = 8;
    context.strokeStyle = FLOOR;
    context.strokeText(text, ...at);
    context.fillStyle = TEXT;
    context.fillText(text, ...at);
  } else if (room?.phase === "roundOver" || room?.phase === "matchOver") {
    const winner = roster.get(room.winnerId) ?? "Nobody";
    const what = room.phase === "roundOver" ? "round" : "match";
    context.font = `italic 800 ${roomy ? 28 : 20}px ${FONT}`;
    drawPill(
      context,
      [winner, ` wins the ${what}`],
      width / 2,
      0.64 * height,
      roomy ? 54 : 40,
      0.5,
    );
  }
}

/**
 * @param {Context} context With the font set.
 * @param {Word[]} words
 * @param {number} x
 * @param {number} top
 * @param {number} height
 * @param {number} share How much of the pill lies left of `x`.
 */
function drawPill(context, words, x, top, height, share) {
  const parts = words.map((word) => {
    const plain = typeof word === "string";
    const text = plain ? word : shortened(context, word.name, (NAME_WIDTH * height) / LINE);
    return { text, color: plain ? TEXT : colorOf(word), width: context.measureText(text).width };
  });
  const width = parts.reduce((sum, part) => sum + part.width, height);
  let left = x - share * width;
  drawPanel(context, left, top, width, height);
  left += height / 2;
  for (const part of parts) {
    context.fillStyle = part.color;
    context.fillText(part.text, left, top + height / 2 + 1);
    left += part.width;
  }
}

/**
 * @param {Context} context
 * @param {number} left
 * @param {number} top
 * @param {number} width
 * @param {number} height
 */
export function drawPanel(context, left, top, width, height, radius = 10) {
  context.beginPath();
  context.roundRect(left, top, width, height, radius);
  context.fillStyle = PANEL;
  context.fill();
  context.lineWidth = 1;
  context.strokeStyle = OUTLINE;
  context.stroke();
}

/** @param {Player} player */
const colorOf = ({ color }) => mix(color, WHITE, 0.28);

/**
 * @param {Context} context
 * @param {string} text
 * @param {number} width
 */
function shortened(context, text, width) {
  if (context.measureText(text).width <= width) return text;
  const letters = [...text.slice(0, 64)];
  while (letters.length > 0 && context.measureText(`${letters.join("")}…`).width > width)
    letters.pop();
  return `${letters.join("")}…`;
}
