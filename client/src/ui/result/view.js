/** @import { Result } from "../../net/protocol.js" */
import { modeNamed } from "../../model/modes.js";
import { recordedPlayer } from "../../model/recorded_player.js";
import { teamPlayer } from "../../model/teams.js";
import { element } from "../dom.js";
import { playerLabel } from "../label.js";
import { killsHeading } from "../wording.js";
import { podiumSteps } from "./podium.js";
import { ScoreTable } from "./table.js";

/** A match's podium and each player's line. It is drawn from the result alone, and only once. */
export class ResultView {
  #podium = element("ol", "podium");
  table = new ScoreTable("This match", { wins: "Wins", points: "Points", kills: "Kills" });
  root = element("div", "result-view", this.#podium, this.table.root);
  /** The players' rows, by ID. @type {Map<string, HTMLElement>} */
  rows = new Map();
  /** @type {Result | null} */
  #result = null;
  /** Each `room` message has its own copy of a result, so they are compared as text. */
  #text = "";

  constructor() {
    this.#podium.setAttribute("aria-label", "Podium");
  }

  /**
   * @param {Result} result
   * @param {string[]} [mine] The players whose lines stand out.
   * @param {Map<string, number>} [patterns] The players' trail patterns, by ID.
   * @param {{onFoot?: boolean}} [mode] The one that was played.
   */
  show(result, mine = [], patterns = undefined, mode = modeNamed(result.mode)) {
    if (result === this.#result) return;
    this.#result = result;
    const text = JSON.stringify([result, mine, mode.onFoot]);
    if (text === this.#text) return;
    this.#text = text;

    this.#podium.replaceChildren(...podiumSteps(result, mode.onFoot === true));
    this.table.rename("kills", killsHeading(mode));
    const lines = result.players.map((line) => {
      const { id, place, team, left, wins, points, kills } = line;
      const badges = [left ? "LEFT" : "", team ? teamPlayer(team).name.toUpperCase() : ""];
      const label = playerLabel(recordedPlayer(line, patterns), ...badges);
      return { place, label, own: mine.includes(id), figures: { wins, points, kills } };
    });
    const rows = this.table.show(lines, result.scoring);
    this.rows = new Map(result.players.map(({ id }, i) => [id, rows[i]]));
    for (const [i, { left }] of result.players.entries()) {
      rows[i].classList.toggle("dead", left === true);
    }
  }
}
