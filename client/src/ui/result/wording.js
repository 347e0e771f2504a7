// What is said of a round or a match that has ended.

/** @import { Mode } from "../../model/modes.js" */
/** @import { Result, Room } from "../../net/protocol.js" */
/** @import { State } from "../../model/state.js" */
/** @import { Word } from "../crash_wording.js" */
import { secondsLeft } from "../../model/match.js";
import { modeNamed } from "../../model/modes.js";
import { recordedPlayer } from "../../model/recorded_player.js";
import { placesOf } from "../../model/result.js";
import { teamPlayer } from "../../model/teams.js";
import { counted, goalText, ordinal } from "../wording.js";

/**
 * Whether "you" means one player, and that one. At a shared screen everybody goes by name.
 *
 * @param {string[]} mine
 * @param {string | undefined} id
 */
function isYou(mine, id) {
  return mine.length === 1 && mine[0] === id;
}

/**
 * Who took a match.
 *
 * @param {Result} result
 * @param {string[]} [mine] The players at this page.
 * @returns {Word[]}
 */
export function headlineOf({ players, winnerId, winnerTeam, ending }, mine = []) {
  if (winnerTeam) {
    const isYours = players.some(({ id, team }) => team === winnerTeam && isYou(mine, id));
    return [isYours ? "Your team" : teamPlayer(winnerTeam), " wins the match"];
  }
  const winner = players.find(({ id }) => id === winnerId);
  if (winner && isYou(mine, winnerId)) return ["You win the match"];
  if (winner) return [recordedPlayer(winner), " wins the match"];
  if (ending === "walkover") return ["The match is called off"];
  return [ending === "ended" ? "The match was stopped" : "The match is a draw"];
}

/**
 * Why a match ended.
 *
 * @param {Result} result
 */
export function endingOf(result) {
  const played = `${result.rounds} ${result.rounds === 1 ? "round" : "rounds"}`;
  switch (result.ending) {
    case "walkover":
      return `No rival was left after ${played}`;
    case "draws":
      return "Three rounds in a row had no winner";
    case "ended":
      return `The server ended it in round ${result.rounds}`;
    default:
      return `${goalText(result)} · ${played}`;
  }
}

/**
 * What a rematch would be, if that is not the game which has just been played.
 *
 * @param {Room} room
 * @param {Mode[]} modes
 */
export function nextGameText({ mode, result }, modes) {
  return result && result.mode !== mode ? `Next: ${modeNamed(mode, modes).label}` : "";
}

/**
 * How one player did in the match.
 *
 * @param {Result} result
 * @param {string} id
 * @param {{onFoot?: boolean}} [mode] The one that was played.
 */
export function ownResultText({ players, sides }, id, { onFoot } = {}) {
  const line = players.find((player) => player.id === id);
  if (!line) return "You play in the next match";
  const place = `${ordinal(line.place)} of ${(sides ?? players).length}${sides ? " teams" : ""}`;
  const kills = counted(line.kills, onFoot ? "knock-outs" : "kills");
  return `You: ${place} · ${counted(line.points, "points")} · ${kills}`;
}

/**
 * Where one player is in the standings.
 *
 * @param {Pick<Room, "standings">} room
 * @param {string} id
 */
export function ownStandingText({ standings = [] }, id) {
  const i = standings.findIndex((line) => line.id === id);
  if (i < 0) return "";
  const place = ordinal(placesOf(standings)[i]);
  return `${place} in the standings, with ${counted(standings[i].points, "points")}`;
}

/**
 * Who took the round.
 *
 * @param {State} state
 * @param {Room} room
 * @returns {Word[]}
 */
export function roundHeadlineOf({ roster, mine }, { winnerId, winnerTeam, members, again }) {
  if (again) return ["The round is played again"];
  if (winnerTeam) {
    const isYours = members.some(({ id, team }) => team === winnerTeam && isYou(mine, id));
    return [isYours ? "Your team" : teamPlayer(winnerTeam), " wins the round"];
  }
  if (!winnerId) return ["Nobody wins the round"];
  if (isYou(mine, winnerId)) return ["You win the round"];
  return [roster.get(winnerId) ?? "A player who left", " wins the round"];
}

/**
 * What follows the round that has just ended.
 *
 * @param {State} state
 * @param {Room} room
 */
export function afterRoundText(state, { round, decided, again }) {
  if (again) return `Round ${round + 1} starts again in ${secondsLeft(state) ?? 1} s`;
  const next = decided ? "The match's result" : "Next round";
  return `Round ${round} · ${next} in ${secondsLeft(state) ?? 1} s`;
}
