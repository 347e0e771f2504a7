/** @import { Player } from "../model/roster.js" */
/** @import { State } from "../model/state.js" */
/** @import { Standing } from "./ranking.js" */
import { ranksByWins } from "../model/match.js";
import { byId, element, setShown, setText } from "./dom.js";
import { playerLabel } from "./label.js";
import { leaderboardRows } from "./ranking.js";

const ROWS = 6;

/** One line, reused for whoever holds its place. */
class Row {
  #rank = element("span", "rank");
  #who = element("span", "who");
  #score = element("span", "score");
  root = element("li", "", this.#rank, this.#who, this.#score);
  /** @type {Player | null} */
  #player = null;

  /**
   * @param {{rank: number, rider: Standing} | undefined} entry
   * @param {string | null} targetId
   */
  update(entry, targetId) {
    setShown(this.root, entry !== undefined);
    if (!entry) return;
    const { player, score, alive } = entry.rider;
    if (player !== this.#player) this.#who.replaceChildren(playerLabel(player));
    this.#player = player;
    setText(this.#rank, entry.rank);
    setText(this.#score, score);
    this.root.classList.toggle("followed", player.id === targetId);
    this.root.classList.toggle("dead", !alive);
  }
}

export class Leaderboard {
  #root = byId("leaderboard");
  #rows = Array.from({ length: ROWS }, () => new Row());
  #total = element("li", "total");

  constructor() {
    this.#root.append(...this.#rows.map((row) => row.root), this.#total);
  }

  /**
   * @param {State} state
   * @param {string | null} targetId The player who is always listed.
   */
  update(state, targetId) {
    this.#root.classList.toggle("wins", ranksByWins(state));
    const { summary } = state;
    setShown(this.#total, summary !== null);
    const entries = leaderboardRows(state, targetId, ROWS);
    if (summary) {
      // A rider who has spawned since the summary has a rank, and was not counted.
      const riding = Math.max(summary.riders, entries.at(-1)?.rank ?? 0);
      setText(this.#total, `of ${riding} riding`);
    }
    for (const [i, row] of this.#rows.entries()) row.update(entries[i], targetId);
  }
}
