/** @import { Player, State } from "../state.js" */
import { byId, playerLabel, setShown, setText } from "./dom.js";
import { KillFeed } from "./kill_feed.js";
import { Leaderboard } from "./leaderboard.js";

/** What is written around the edges of the arena. */
export class Hud {
  root = byId("hud");
  #scores = byId("scores");
  #score = byId("score");
  #best = byId("best");
  #hint = byId("hint");
  #watching = byId("watching");
  #watched = byId("watched");
  #leaderboard = new Leaderboard();
  #killFeed = new KillFeed();
  /** @type {Player | undefined | null} */
  #watchedPlayer = null;

  /**
   * @param {State} state
   * @param {{targetId: string | null, spectating: boolean, needsHint: boolean}} viewer
   */
  update(state, { targetId, spectating, needsHint }) {
    const target = state.riders.get(targetId ?? "");
    setShown(this.#scores, target !== undefined);
    if (target) {
      setText(this.#score, target.score);
      setText(this.#best, Math.max(target.best, target.score));
    }
    this.#leaderboard.update(state, targetId);
    this.#killFeed.update(state);
    setShown(this.#hint, needsHint);

    setShown(this.#watching, spectating);
    if (target?.player !== this.#watchedPlayer) {
      this.#watchedPlayer = target?.player;
      this.#watched.replaceChildren(target ? playerLabel(target.player) : "Nobody is riding");
    }
  }
}
