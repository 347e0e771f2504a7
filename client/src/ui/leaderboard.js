/** @import { Player, State } from "../state.js" */
import { byId, element, playerLabel, setShown, setText } from "./dom.js";
import { ranking } from "./ranking.js";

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
   * @param {ReturnType<typeof ranking>[number] | undefined} entry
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
  #rows = Array.from({ length: ROWS }, () => new Row());

  constructor() {
    byId("leaderboard").append(...this.#rows.map((row) => row.root));
  }

  /**
   * @param {State} state
   * @param {string | null} targetId The player who is always listed.
   */
  update(state, targetId) {
    const entries = ranking(state.riders.values(), targetId, ROWS);
    for (const [i, row] of this.#rows.entries()) row.update(entries[i], targetId);
  }
}
