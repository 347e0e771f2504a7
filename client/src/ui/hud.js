/** @import { ChatLog } from "../model/chat_log.js" */
/** @import { Player } from "../model/roster.js" */
/** @import { Room } from "../net/protocol.js" */
/** @import { State } from "../model/state.js" */
/** @import { Rider } from "../model/rider.js" */
import { clampShare } from "../model/geometry.js";
import { awaitsComeback, memberOf, secondsToComeback, showsMatch } from "../model/match.js";
import { Banner } from "./banner.js";
import { byId, KeyedList, setAttribute, setShown, setText } from "./dom.js";
import { hintFor, pointsBeside, progressOf } from "./hud_wording.js";
import { KillFeed } from "./kill_feed.js";
import { playerLabel } from "./label.js";
import { Leaderboard } from "./leaderboard.js";
import { Meter } from "./meter.js";
import { chatLine } from "./room/chat.js";

const CHAT_LINES = 3;
const CHAT_LINE_MS = 8000;

/** What is written around the edges of the arena. */
export class Hud {
  root = byId("hud");
  #scores = byId("scores");
  #score = byId("score");
  #scoreNames = [byId("score-name"), byId("death-score-name")];
  #best = byId("best");
  #match = byId("match");
  #roundName = byId("round-name");
  #round = byId("round");
  #goal = byId("goal");
  #winsName = byId("wins-name");
  #wins = byId("wins");
  #pointsLine = byId("points-line");
  #points = byId("points");
  #hint = byId("hint");
  #comeback = byId("comeback");
  #comebackSeconds = byId("comeback-seconds");
  #watching = byId("watching");
  #watched = byId("watched");
  #leave = byId("leave");
  #openRoom = byId("open-room");
  #chatFeed = new KeyedList(byId("chat-feed"));
  #leaderboard = new Leaderboard();
  #killFeed = new KillFeed();
  #meter = new Meter();
  #banner = new Banner();
  /** @type {Player | undefined | null} */
  #watchedPlayer = null;

  /**
   * @param {State} state
   * @param {{targetId: string | null, spectating: boolean, needsHint: boolean}} viewer
   */
  update(state, { targetId, spectating, needsHint }) {
    const { room } = state;
    const match = showsMatch(state);
    const target = state.riders.get(targetId ?? "");
    setShown(this.#scores, target !== undefined && !match);
    setShown(this.#match, match);
    if (room && match) {
      this.#showProgress(state, room.round, state.own ?? target);
      this.#showStanding(state, room);
    } else if (target) {
      for (const name of this.#scoreNames) setText(name, state.catalog.scoreLabel);
      setText(this.#score, target.score);
      setText(this.#best, target.best);
    }
    // In a match the dead still want to see their own standing.
    this.#leaderboard.update(state, match && memberOf(state) ? state.ownId : targetId);
    this.#meter.update(state, target);
    this.#killFeed.update(state);
    this.#banner.update(state);
    // The hint and the name of who is watched have one place.
    const hint = spectating ? null : hintFor(state, needsHint);
    setShown(this.#hint, hint !== null);
    if (hint) setAttribute(this.#hint, "data-hint", hint);
    setShown(this.#comeback, awaitsComeback(state));
    setText(this.#comebackSeconds, secondsToComeback(state));
    setShown(this.#leave, !room);
    setShown(this.#openRoom, room !== null);

    setShown(this.#watching, spectating);
    if (target?.player !== this.#watchedPlayer) {
      this.#watchedPlayer = target?.player;
      const nobody = state.catalog.onFoot ? "Nobody is left" : "Nobody is riding";
      this.#watched.replaceChildren(target ? playerLabel(target.player) : nobody);
    }
  }

  /**
   * Shows the round, or where points take it, how near a rider is to the target.
   *
   * @param {State} state
   * @param {number} round
   * @param {Rider | undefined} rider
   */
  #showProgress({ catalog: { target, scoreLabel } }, round, rider) {
    const points = rider?.score ?? 0;
    setText(this.#roundName, target ? scoreLabel : "Round");
    setText(this.#round, target ? points : round);
    setShown(this.#goal, target !== undefined);
    this.#match.classList.toggle("racing", target !== undefined);
    if (!target) return;
    setText(this.#goal, `/${target}`);
    this.#match.style.setProperty("--share", clampShare(points / target).toFixed(2));
  }

  /**
   * @param {State} state
   * @param {Room} room
   */
  #showStanding(state, room) {
    const { name, figure } = progressOf(state, room);
    setText(this.#winsName, name);
    setText(this.#wins, figure);
    const points = pointsBeside(state, room);
    setShown(this.#pointsLine, points !== null);
    setText(this.#points, points ?? 0);
  }

  /**
   * @param {ChatLog} chat
   * @param {number} now
   */
  showChat({ lines }, now) {
    const recent = lines.slice(-CHAT_LINES).filter((line) => now - line.at < CHAT_LINE_MS);
    this.#chatFeed.show(recent, chatLine);
  }
}
