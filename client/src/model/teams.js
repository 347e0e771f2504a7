/** @import { Room } from "../net/protocol.js" */
/** @import { Player } from "./roster.js" */
import { TEAMS } from "./looks.js";
import { recordedPlayer } from "./recorded_player.js";

/** One for each team, since labels compare players by identity. @type {Map<number, Player>} */
const teamPlayers = new Map();

/**
 * A team in the form of a player, so that whatever shows a name can show a team's.
 *
 * @param {number} team From 1.
 */
export function teamPlayer(team) {
  const player =
    teamPlayers.get(team) ?? recordedPlayer({ id: `team-${team}`, ...TEAMS[team], team });
  teamPlayers.set(team, player);
  return player;
}

/**
 * The numbers of the teams that a room's members are in. There are none in a mode without rounds,
 * whatever the setting.
 *
 * @param {Pick<Room, "teams" | "members">} room
 */
export function teamsOf({ teams = 0, members }) {
  if (!members.some((member) => member.team)) return [];
  return Array.from({ length: teams }, (_, i) => i + 1);
}
