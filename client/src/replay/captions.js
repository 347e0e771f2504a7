// A replay's HUD. It is on the canvas, so that a video has it too. Lengths are CSS pixels.

/** @import { Word } from "../ui/crash_wording.js" */
/** @import { Point } from "../model/geometry.js" */
/** @import { Player } from "../model/roster.js" */
/** @import { State } from "../model/state.js" */
/** @import { FreeSpace } from "./free_space.js" */
/** @import { Context } from "./panels.js" */
/** @import { Playback } from "./playback.js" */
/** @import { Marker } from "./types.js" */
import { shortened } from "../draw/text.js";
import { ACCENT, FLOOR, FONT } from "../draw/theme.js";
import { countdown, goalOf, ranksByWins, ranksMembers } from "../model/match.js";
import { causeOf } from "../model/rider.js";
import { teamPlayer } from "../model/teams.js";
import { reportCrash } from "../ui/crash_wording.js";
import { leaderboardRows } from "../ui/ranking.js";
import { colorOf, DIM, drawPanel, drawWords, MARGIN, TEXT, wordsOf } from "./panels.js";
import { TICK_RATE } from "./playback.js";

const LINE = 24;
const BOARD_WIDTH = 190;
const NAME_WIDTH = 130;
/** The box that holds the followed rider and its name. */
const RIDER = { width: 120, above: 40, below: 18 };
const FEED_TICKS = 5 * TICK_RATE;
/** Under this width or height there is room for fewer lines. */
const ROOMY = 480;

/**
 * The scores have fixed corners. The banner, and after it the kills, go where there is room.
 *
 * @param {Context} context
 * @param {Playback} playback
 * @param {FreeSpace} space
 * @param {Point | null} rider Where the followed rider is in the picture.
 */
export function drawCaptions(context, playback, space, rider) {
  const { width, height } = space;
  const roomy = Math.min(width, height) >= ROOMY;
  context.textBaseline = "middle";
  drawScore(context, playback.state, space);
  const { state } = playback;
  const sides = sideRows(state);
  if (sides.length > 0) drawBoard(context, sides, space);
  const limit = (roomy ? 8 : 3) - sides.length;
  if (limit > 1) drawBoard(context, playerRows(state, limit), space);
  if (rider) {
    space.take({
      left: rider.x - RIDER.width / 2,
      top: rider.y - RIDER.above,
      width: RIDER.width,
      height: RIDER.above + RIDER.below,
    });
  }
  drawBanner(context, playback.state, space, roomy);

  context.font = `14px ${FONT}`;
  let top = MARGIN + 82;
  for (const words of feedOf(playback, roomy ? 4 : 2)) {
    // Each line starts from the last one's place, which keeps them in order.
    top = drawPill(context, words, space, { top, height: LINE, centred: false }) ?? top;
  }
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
  const describe = ({ playerId, killerId, blast = false }) => {
    const [victim, killer] = [playerId, killerId].map((id) => state.roster.get(id) ?? "A rider");
    const cause = causeOf(playerId, killerId);
    const fell = state.catalog.onFoot;
    return reportCrash({ victim, cause, blast, fell, killer: cause === "other" ? killer : null });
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
 * @param {FreeSpace} space
 */
function drawScore(context, state, space) {
  const { room, own, catalog } = state;
  const match = ranksMembers(state);
  const figure = match ? room?.round : own?.score;
  if (figure === undefined) return;
  const goal = catalog.target ? `/${catalog.target}` : "";
  context.font = `700 15px ${FONT}`;
  const goalWidth = context.measureText(goal).width;
  context.font = `italic 800 38px ${FONT}`;
  const figureWidth = context.measureText(`${figure}`).width;
  const width = Math.max(92, figureWidth + goalWidth + 30);
  space.take({ left: MARGIN, top: MARGIN, width, height: 72 });
  drawPanel(context, MARGIN, MARGIN, width, 72);
  context.fillStyle = TEXT;
  context.fillText(`${figure}`, MARGIN + 13, MARGIN + 48);
  context.fillStyle = DIM;
  context.font = `700 15px ${FONT}`;
  if (goal) context.fillText(goal, MARGIN + 18 + figureWidth, MARGIN + 55);
  context.font = `700 12px ${FONT}`;
  context.fillText(match ? "ROUND" : catalog.scoreLabel.toUpperCase(), MARGIN + 14, MARGIN + 17);
}

/** @typedef {{rank: number, player: Player, score: string, alive: boolean, followed: boolean}} Row */

/**
 * @param {State} state
 * @param {number} limit
 * @returns {Row[]}
 */
function playerRows(state, limit) {
  const star = ranksByWins(state) ? " ★" : "";
  // A summary's rank is the recorder's, who need not be the followed rider.
  const summary = state.summary && { ...state.summary, rank: undefined };
  return leaderboardRows(state, state.ownId, limit, summary).map(({ rank, rider }) => {
    const { player, score, alive } = rider;
    return { rank, player, score: `${score}${star}`, alive, followed: player.id === state.ownId };
  });
}

/**
 * The teams, each with the figure that takes the match.
 *
 * @param {State} state
 * @returns {Row[]}
 */
function sideRows({ room }) {
  if (!room?.sides) return [];
  const byWins = goalOf(room).scoring === "wins";
  return room.sides.map(({ team, place, wins, points }) => {
    const score = byWins ? `${wins} ★` : `${points}`;
    return { rank: place, player: teamPlayer(team), score, alive: true, followed: false };
  });
}

/**
 * @param {Context} context
 * @param {Row[]} rows
 * @param {FreeSpace} space
 */
function drawBoard(context, rows, space) {
  const left = space.width - MARGIN - BOARD_WIDTH;
  const height = rows.length * LINE + 10;
  const top = space.place({ left, top: MARGIN, width: BOARD_WIDTH, height });
  if (top === null) return;
  drawPanel(context, left, top, BOARD_WIDTH, height);
  for (const [i, { rank, player, score, alive, followed }] of rows.entries()) {
    const y = top + 5 + (i + 0.5) * LINE;
    if (followed) {
      context.fillStyle = `${ACCENT}24`;
      context.fillRect(left + 5, y - LINE / 2, BOARD_WIDTH - 10, LINE);
    }
    context.globalAlpha = alive ? 1 : 0.5;
    context.font = `13px ${FONT}`;
    context.fillStyle = DIM;
    context.fillText(`${rank}`, left + 12, y);
    const nameLeft = left + Math.max(32, 18 + context.measureText(`${rank}`).width);
    const scoreRight = left + BOARD_WIDTH - 12;
    context.font = `700 15px ${FONT}`;
    const nameWidth = scoreRight - context.measureText(score).width - 6 - nameLeft;
    context.fillStyle = colorOf(player);
    context.fillText(shortened(context, player.name, nameWidth), nameLeft, y);
    context.fillStyle = TEXT;
    context.textAlign = "right";
    context.fillText(score, scoreRight, y);
    context.textAlign = "left";
    context.globalAlpha = 1;
  }
}

/**
 * The countdown, or who has won. A file from before results were recorded ends on this too.
 *
 * @param {Context} context
 * @param {State} state
 * @param {FreeSpace} space
 * @param {boolean} roomy
 */
function drawBanner(context, state, space, roomy) {
  const { room, roster } = state;
  const count = countdown(state);
  if (count !== null) {
    drawCount(context, count === 0 ? "GO" : `${count}`, space, roomy ? 96 : 48);
  } else if (room?.phase === "roundOver" || room?.phase === "matchOver") {
    const team = room.winnerTeam ? teamPlayer(room.winnerTeam) : null;
    const winner = team ?? roster.get(room.winnerId) ?? "Nobody";
    const words = [winner, ` wins the ${room.phase === "roundOver" ? "round" : "match"}`];
    context.font = `italic 800 ${roomy ? 28 : 20}px ${FONT}`;
    const wish = { top: 0.64 * space.height, height: roomy ? 54 : 36, centred: true };
    // In a narrow picture the minimap can leave no room under the rider.
    const top = drawPill(context, words, space, wish);
    if (top === null) drawPill(context, words, space, { ...wish, top: MARGIN });
  }
}

/**
 * @param {Context} context
 * @param {string} text
 * @param {FreeSpace} space
 * @param {number} height
 */
function drawCount(context, text, space, height) {
  context.font = `italic 800 ${height}px ${FONT}`;
  // The widest count decides the place, so that the others do not jump about.
  const { width } = context.measureText("GO");
  const wished = 0.27 * space.height - height / 2;
  const top = space.place({ left: (space.width - width) / 2, top: wished, width, height });
  if (top === null) return;
  const left = (space.width - context.measureText(text).width) / 2;
  context.lineJoin = "round";
  context.lineWidth = 8;
  context.strokeStyle = FLOOR;
  context.strokeText(text, left, top + height / 2);
  context.fillStyle = TEXT;
  context.fillText(text, left, top + height / 2);
}

/**
 * @param {Context} context With the font set.
 * @param {Word[]} words
 * @param {FreeSpace} space
 * @param {{top: number, height: number, centred: boolean}} wish
 * @returns {number | null} Its top, or null if there is no room for it.
 */
function drawPill(context, words, space, { top: wished, height, centred }) {
  const room = space.width - 2 * MARGIN - height;
  const measured = wordsOf(context, words, room, (NAME_WIDTH * height) / LINE);
  const width = measured.width + height;
  const left = centred ? (space.width - width) / 2 : MARGIN;
  const top = space.place({ left, top: wished, width, height });
  if (top === null) return null;
  drawPanel(context, left, top, width, height);
  drawWords(context, measured, left + height / 2, top + height / 2 + 1);
  return top;
}
