/** @import { Room } from "../../net/protocol.js" */
/** @import { State } from "../../model/state.js" */
import { goalOf, rankedMembers } from "../../model/match.js";
import { explainCrash } from "../crash_wording.js";
import { byId, setShown, setText } from "../dom.js";
import { phrase, playerLabel } from "../label.js";
import { ranking } from "../ranking.js";
import { sideItems } from "../sides.js";
import { killsHeading } from "../wording.js";
import { ScoreTable } from "./table.js";
import { afterRoundText, roundHeadlineOf } from "./wording.js";

/** A round's result is gone in seconds, so it lists only as many as can be read. */
const ROWS = 5;

/** Who took the round. It has no controls: the next one comes by itself. */
export class RoundResult {
  #root = byId("round-result");
  #next = byId("round-next");
  #table = new ScoreTable("Player", { wins: "Wins", points: "Points", kills: "Kills" });
  /** @type {Room | null} */
  #described = null;

  constructor() {
    this.#table.body.id = "round-rows";
    this.#next.before(this.#table.root);
  }

  /**
   * @param {boolean} shown
   * @param {State} state
   */
  update(shown, state) {
    const { room, own, mine } = state;
    const appeared = setShown(this.#root, shown);
    if (!shown || !room) return;
    setText(this.#next, afterRoundText(state, room));
    // The headline is written once, so that a winner who leaves keeps their name in it.
    if (appeared || room.round !== this.#described?.round) {
      byId("round-title").replaceChildren(...phrase(roundHeadlineOf(state, room)));
      // The crash that ends a round has no time for a banner of its own.
      const crash = mine.length === 1 && own?.crash ? explainCrash(own.crash) : [];
      byId("round-crash").replaceChildren(...phrase(crash));
    }
    if (room === this.#described) return;
    this.#described = room;
    byId("round-sides").replaceChildren(...sideItems(room));
    this.#showRows(state, room);
  }

  /**
   * @param {State} state
   * @param {Room} room
   */
  #showRows({ roster, ownId, mine, catalog }, room) {
    this.#table.rename("kills", killsHeading(catalog));
    const deciding = room.sides ? "points" : goalOf(room).scoring;
    const entries = rankedMembers(room.members, deciding).flatMap((member) => {
      const player = roster.get(member.id);
      return player ? { player, score: member[deciding] ?? 0, member } : [];
    });
    const lines = ranking(entries, ownId, ROWS).map(({ rank, rider: { player, member } }) => ({
      place: rank,
      label: playerLabel(player),
      own: mine.includes(player.id),
      figures: { wins: member.wins, points: member.points ?? 0, kills: member.roundKills },
    }));
    this.#table.show(lines, deciding);
  }
}
