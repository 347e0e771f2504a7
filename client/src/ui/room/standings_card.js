/** @import { Room } from "../../net/protocol.js" */
/** @import { RoomParts } from "./screen.js" */
import { ownsRoom } from "../../model/match.js";
import { byId, setShown } from "../dom.js";
import { StandingsTable } from "../result/standings.js";

/** The standings in the lobby, which the host can start afresh. */
export class StandingsCard {
  list = byId("standings-list");
  #root = byId("standings-card");
  #reset = byId("reset-standings");
  #table = new StandingsTable("standings");
  #state;

  /** @param {RoomParts} parts */
  constructor({ state, question, send }) {
    this.#state = state;
    this.list.append(this.#table.root);
    this.#reset.addEventListener("click", () =>
      question.ask({
        title: "Reset the standings?",
        text: "Everybody's points and wins go back to nothing.",
        cancel: "Keep them",
        choices: [{ label: "Reset", grave: true, run: () => send({ type: "resetStandings" }) }],
        applies: () => ownsRoom(state),
      }),
    );
  }

  /** @param {Room} room */
  show({ standings = [] }) {
    setShown(this.#root, standings.length > 0);
    setShown(this.#reset, ownsRoom(this.#state));
    this.#table.show(this.#state);
  }
}
