/** @import { Mode } from "../../model/modes.js" */
/** @import { ClientMessage, Result, Room } from "../../net/protocol.js" */
/** @import { State } from "../../model/state.js" */
import { isHost, memberOf, peopleOf } from "../../model/match.js";
import { modeNamed } from "../../model/modes.js";
import { byId, setAttribute, setShown, setText } from "../dom.js";
import { phrase } from "../label.js";
import { readyMark } from "../marks.js";
import { Pager } from "../pager.js";
import { InvitationSign } from "../room/invitation.js";
import { allReady, toggleAllReady } from "../room/readiness.js";
import { waitingFor } from "../wording.js";
import { StandingsTable } from "./standings.js";
import { ResultView } from "./view.js";
import { endingOf, headlineOf, nextGameText, ownResultText, ownStandingText } from "./wording.js";

/** Who took the match, how the evening stands, and the offer of another. */
export class MatchResult {
  root = byId("match-result");
  primary = byId("rematch");
  #body = byId("match-body");
  #status = byId("match-status");
  #next = byId("match-next");
  #view = new ResultView();
  #standings = new StandingsTable("match-standings");
  #invitation = new InvitationSign(byId("match-code"), byId("match-qr"));
  #pager = new Pager(this.#body);
  /** @type {Room | null} */
  #described = null;

  /**
   * @param {State} state
   * @param {(message: ClientMessage) => void} send
   */
  constructor(state, send) {
    this.#view.table.body.id = "match-rows";
    this.#body.append(this.#view.root, this.#standings.root);
    this.primary.addEventListener("click", () => {
      if (isHost(state)) send({ type: "start" });
      else toggleAllReady(state, send);
    });
  }

  /**
   * @param {boolean} shown
   * @param {State} state
   * @param {Mode[]} modes
   */
  update(shown, state, modes) {
    const { room } = state;
    const appeared = setShown(this.root, shown);
    if (!shown || !room) return;
    if (appeared) this.#body.scrollTop = 0;
    if (appeared && document.body.dataset.screen === "tv") this.#invitation.show(room.code);
    this.#pager.update(appeared);

    const next = nextGameText(room, modes);
    const waiting = !isHost(state) && allReady(state);
    const offer = next ? "Play" : "Rematch";
    setText(this.#next, next);
    setText(this.#status, waitingFor(state));
    setText(this.primary, waiting ? "Ready" : offer);
    setAttribute(this.primary, "aria-pressed", waiting);
    setShown(this.primary, isHost(state) || memberOf(state) !== undefined);

    if (room === this.#described) return;
    this.#described = room;
    if (room.result) this.#showResult(state, room, room.result, modes);
    this.#standings.show(state);
    setShown(this.#standings.root, Boolean(room.standings?.length));
  }

  /**
   * @param {State} state
   * @param {Room} room
   * @param {Result} result
   * @param {Mode[]} modes
   */
  #showResult({ mine, roster, catalog }, room, result, modes) {
    const mode = modeNamed(result.mode, [{ ...catalog, options: [] }, ...modes]);
    byId("match-title").replaceChildren(...phrase(headlineOf(result, mine)));
    setText(byId("match-ending"), endingOf(result));
    setText(byId("match-own"), mine.length === 1 ? ownResultText(result, mine[0], mode) : "");
    setText(byId("match-own-standing"), mine.length === 1 ? ownStandingText(room, mine[0]) : "");
    this.#view.show(result, mine, roster.patterns, mode);

    for (const mark of this.#view.root.querySelectorAll(".ready")) mark.remove();
    for (const { id, ready } of peopleOf(room)) {
      if (ready) this.#view.rows.get(id)?.querySelector(".who")?.append(readyMark());
    }
  }
}
