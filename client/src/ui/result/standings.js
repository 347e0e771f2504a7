/** @import { State } from "../../model/state.js" */
import { recordedPlayer } from "../../model/recorded_player.js";
import { placesOf } from "../../model/result.js";
import { playerLabel } from "../label.js";
import { ScoreTable } from "./table.js";

/** What a room's matches add up to. */
export class StandingsTable {
  #table = new ScoreTable("Standings", { points: "Points", wins: "Won", matches: "Played" });
  root = this.#table.root;

  /** @param {string} id For the table's body. */
  constructor(id) {
    this.#table.body.id = id;
  }

  /** @param {State} state */
  show({ room, roster, mine }) {
    const standings = room?.standings ?? [];
    const places = placesOf(standings);
    const lines = standings.map((standing, i) => {
      const { id, points, wins, matches } = standing;
      const player = roster.get(id) ?? recordedPlayer(standing);
      const label = playerLabel({ ...player, autopilot: false }, id ? "" : "LEFT");
      return {
        place: places[i],
        label,
        own: mine.includes(id ?? ""),
        figures: { points, wins, matches },
      };
    });
    this.#table.show(lines, "points");
  }
}
