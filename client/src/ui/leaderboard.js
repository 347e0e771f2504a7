/** @import { Player } from "../roster.js" */
/** @import { State } from "../state.js" */
import { showsMatch, standings } from "../match.js";
import { byId, element, setShown, setText } from "./dom.js";
import { playerLabel } from "./label.js";
import { ranking, summaryRanking } from "./ranking.js";

const ROWS = 6;

/** @typedef {{player: Player, score: number, alive: boolean}} Entry */

/**
 * The players of a match, with their wins as their score. The living come first, so that among
 * equals they are the ones listed.
 *
 * @param {State} state
 * @returns {Entry[]}
 */
export function byWins({ room, roster, riders }) {
  const entries = standings(room?.members ?? []).flatMap(({ id, wins }) => {
    const player = roster.get(id);
    return player ? { player, score: wins, alive: riders.get(id)?.alive === true } : [];
  });
  return entries.sort((a, b) => Number(b.alive) - Number(a.alive));
}

/** One line, reused for whoever holds its place. */
class Row {
  #rank = element("span", "rank");
  #who = element("span", "who");
  #score = element("span", "score");
  root = element("li", "", this.#rank, this.#who, this.#score);
  /** @type {Player | null} */
  #player = null;

  /**
   * @param {{rank: number, rider: Entry} | undefined} entry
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
    const match = showsMatch(state.room);
    this.#root.classList.toggle("wins", match);
    const { summary } = state;
    setShown(this.#total, summary !== null);
    if (summary) setText(this.#total, `of ${summary.riders} riding`);
    const entries = summary
      ? summaryRanking(state, summary, ROWS)
      : ranking(match ? byWins(state) : state.riders.values(), targetId, ROWS);
    for (const [i, row] of this.#rows.entries()) row.update(entries[i], targetId);
  }
}
