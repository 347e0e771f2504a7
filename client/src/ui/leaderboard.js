/** @import { Player } from "../model/roster.js" */
/** @import { Room } from "../net/protocol.js" */
/** @import { State } from "../model/state.js" */
/** @import { Standing } from "./ranking.js" */
import { ranksByWins, showsMatch } from "../model/match.js";
import { byId, element, setShown, setText } from "./dom.js";
import { playerLabel } from "./label.js";
import { leaderboardRows } from "./ranking.js";
import { sideItems } from "./sides.js";

const ROWS = 6;
/** A TV has a strip beside the arena for it. */
const TV_ROWS = 12;

/** One line, reused for whoever holds its place. */
class Row {
  #rank = element("span", "rank");
  #who = element("span", "who");
  #score = element("span", "score");
  root = element("li", "", this.#rank, this.#who, this.#score);
  /** @type {Player | null} */
  #player = null;
  /** All else that the line shows, since asking the document costs more than remembering. */
  #shown = { rank: 0, score: Number.NaN, isFollowed: false, alive: true };

  /**
   * @param {{rank: number, rider: Standing} | undefined} entry
   * @param {(string | null)[]} followed
   */
  update(entry, followed) {
    setShown(this.root, entry !== undefined);
    if (!entry) return;
    const { player, score, alive } = entry.rider;
    if (player !== this.#player) this.#who.replaceChildren(playerLabel(player));
    this.#player = player;

    const { rank } = entry;
    const isFollowed = followed.includes(player.id);
    const shown = this.#shown;
    if (rank !== shown.rank) setText(this.#rank, rank);
    if (score !== shown.score) setText(this.#score, score);
    if (isFollowed !== shown.isFollowed) this.root.classList.toggle("followed", isFollowed);
    if (alive !== shown.alive) this.root.classList.toggle("dead", !alive);
    this.#shown = { rank, score, isFollowed, alive };
  }
}

export class Leaderboard {
  #root = byId("leaderboard");
  #rows = Array.from({ length: TV_ROWS }, () => new Row());
  #total = element("li", "total");
  /** The teams' lines, which come first. @type {HTMLElement[]} */
  #sides = [];
  /** @type {Room | null} */
  #described = null;
  /** What the rows were last made from. @type {unknown[]} */
  #inputs = [];

  constructor() {
    this.#root.append(...this.#rows.map((row) => row.root), this.#total);
  }

  /**
   * @param {State} state
   * @param {string | null} targetId The player who is always listed.
   */
  update(state, targetId) {
    const onTv = document.body.dataset.screen === "tv";
    const inputs = [state.latestMessage, targetId, onTv, state.mine.length];
    if (inputs.every((input, i) => input === this.#inputs[i])) return;
    this.#inputs = inputs;

    this.#root.classList.toggle("wins", ranksByWins(state));
    const { summary } = state;
    setShown(this.#total, summary !== null);
    this.#showSides(showsMatch(state) ? state.room : null);
    const rows = (onTv ? TV_ROWS : ROWS) - Math.floor(this.#sides.length / 2);
    const entries = leaderboardRows(state, targetId, rows);
    if (summary) {
      // A rider who has spawned since the summary has a rank, and was not counted.
      const riding = Math.max(summary.riders, entries.at(-1)?.rank ?? 0);
      setText(this.#total, `of ${riding} riding`);
    }
    const followed = onTv ? [] : [targetId, ...state.mine];
    for (const [i, row] of this.#rows.entries()) row.update(entries[i], followed);
  }

  /** @param {Room | null} room */
  #showSides(room) {
    if (room === this.#described) return;
    this.#described = room;
    for (const side of this.#sides) side.remove();
    this.#sides = room ? sideItems(room) : [];
    this.#root.prepend(...this.#sides);
  }
}
