/** @import { PlayerResult, Result } from "../net/protocol.js" */
/** @import { Player } from "./roster.js" */
import { recordedPlayer } from "./recorded_player.js";
import { teamPlayer } from "./teams.js";

/** How many players a podium has room for. With teams it has a step for each. */
const STEPS = 3;

/**
 * @typedef {object} Step
 * @property {number} place Steps that are level share one.
 * @property {Player} who A player, or a team.
 * @property {PlayerResult[]} riders Who stands on it, best first.
 * @property {number} wins
 * @property {number} points
 */

/**
 * A result's podium, best first. Those who left do not stand on it.
 *
 * @param {Result} result
 * @returns {Step[]}
 */
export function podiumOf({ players, sides }) {
  const stayed = players.filter((line) => !line.left);
  if (!sides) {
    return stayed.slice(0, STEPS).map((line) => {
      const { place, wins, points } = line;
      return { place, who: recordedPlayer(line), riders: [line], wins, points };
    });
  }
  const steps = sides.map(({ team, place, wins, points }) => {
    const riders = stayed.filter((line) => line.team === team);
    return { place, who: teamPlayer(team), riders, wins, points };
  });
  return steps.filter(({ riders }) => riders.length > 0);
}

/**
 * The places of standings that are in order. Lines that are level share one.
 *
 * @param {{points: number, wins: number}[]} standings
 */
export function placesOf(standings) {
  return standings.map(
    ({ points, wins }) =>
      1 + standings.findIndex((line) => line.points === points && line.wins === wins),
  );
}
