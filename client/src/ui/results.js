/** @import { ClientMessage, Member, Room } from "../net/protocol.js" */
/** @import { State } from "../model/state.js" */

import { isHost, memberOf, secondsLeft, standings } from "../model/match.js";
import { explainCrash } from "./crash_wording.js";
import { byId, element, setAttribute, setShown, setText } from "./dom.js";
import { phrase, playerLabel } from "./label.js";
import { ranking } from "./ranking.js";
import { readyMark } from "./room/members.js";
import { waitingFor } from "./wording.js";

/** A round's result is gone in seconds, so it lists only as many as can be read. */
const ROUND_ROWS = 5;

/**
 * @param {State} state
 * @param {Room} room
 * @param {"round" | "match"} what
 * @returns {(Node | string)[]}
 */
function headline({ roster, ownId }, { winnerId }, what) {
  if (winnerId === ownId) return [`You win the ${what}`];
  if (!winnerId) return [`Nobody wins the ${what}`];
  const winner = roster.get(winnerId);
  return [winner ? playerLabel(winner) : "A rider who left", ` wins the ${what}`];
}

/**
 * The rows of a table of standings.
 *
 * @param {State} state
 * @param {Room} room
 * @param {number} limit
 * @param {(member: Member) => number} killsOf
 */
function rows({ roster, ownId }, room, limit, killsOf) {
  const entries = standings(room.members).flatMap((member) => {
    const player = roster.get(member.id);
    return player ? { player, score: member.wins, member } : [];
  });
  return ranking(entries, ownId, limit).map(({ rank, rider: { player, member } }) => {
    const again = room.phase === "matchOver" && member.ready && !member.bot ? [readyMark()] : [];
    return element(
      "tr",
      player.id === ownId ? "followed" : "",
      element("td", "rank", String(rank)),
      element("td", "", element("span", "who", playerLabel(player), ...again)),
      element("td", "score", String(member.wins)),
      element("td", "", String(killsOf(member))),
    );
  });
}

/** Who took the round. It has no controls: the next one comes by itself. */
export class RoundResult {
  #root = byId("round-result");
  #next = byId("round-next");
  /** @type {Room | null} */
  #described = null;

  /**
   * @param {boolean} shown
   * @param {State} state
   */
  update(shown, state) {
    const { room, own } = state;
    setShown(this.#root, shown);
    if (!shown || !room) return;
    setText(this.#next, `Round ${room.round} · Continues in ${secondsLeft(state) ?? 1} s`);
    if (room === this.#described) return;
    this.#described = room;
    byId("round-title").replaceChildren(...headline(state, room, "round"));
    // The crash that ends a round has no time for a banner of its own.
    byId("round-crash").replaceChildren(...phrase(own?.crash ? explainCrash(own.crash) : []));
    byId("round-rows").replaceChildren(...rows(state, room, ROUND_ROWS, (m) => m.roundKills));
  }
}

/** Who took the match, and the offer of another. */
export class MatchResult {
  root = byId("match-result");
  primary = byId("rematch");
  #status = byId("match-status");
  /** @type {Room | null} */
  #described = null;

  /**
   * @param {State} state
   * @param {(message: ClientMessage) => void} send
   */
  constructor(state, send) {
    this.primary.addEventListener("click", () => {
      send(isHost(state) ? { type: "start" } : { type: "ready", ready: !memberOf(state)?.ready });
    });
  }

  /**
   * @param {boolean} shown
   * @param {State} state
   */
  update(shown, state) {
    const { room } = state;
    setShown(this.root, shown);
    if (!shown || !room) return;
    setText(this.#status, waitingFor(state));
    if (room === this.#described) return;
    this.#described = room;
    byId("match-title").replaceChildren(...headline(state, room, "match"));
    byId("match-rows").replaceChildren(...rows(state, room, Infinity, (m) => m.kills));

    const waiting = !isHost(state) && memberOf(state)?.ready === true;
    setText(this.primary, waiting ? "Ready" : "Rematch");
    setAttribute(this.primary, "aria-pressed", waiting);
  }
}
