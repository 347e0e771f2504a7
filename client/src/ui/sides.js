/** @import { Room } from "../net/protocol.js" */
import { goalOf } from "../model/match.js";
import { teamPlayer } from "../model/teams.js";
import { element } from "./dom.js";
import { playerLabel } from "./label.js";

/**
 * A list item for each team of a match, with what it has of what takes the match.
 *
 * @param {Room} room
 */
export function sideItems(room) {
  const { scoring } = goalOf(room);
  return (room.sides ?? []).map((side) => {
    const team = teamPlayer(side.team);
    const score = element("span", `score ${scoring}`, String(side[scoring]));
    const item = element("li", "side", playerLabel(team), score);
    item.style.setProperty("--player", team.color);
    return item;
  });
}
