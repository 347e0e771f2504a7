/** @import { Crash, Rider } from "../state.js" */
import { byId, playerLabel, setShown, setText } from "./dom.js";

/**
 * @param {Crash | null} crash
 * @returns {(Node | string)[]}
 */
function explain(crash) {
  if (!crash) return ["You crashed"];
  if (crash.cause === "border") return ["You hit the border"];
  if (crash.cause === "own") return ["You hit your own trail"];
  return ["You hit the trail of ", crash.killer ? playerLabel(crash.killer) : "another rider"];
}

/** Says how a life ended and offers the next. It leaves the point of contact in view. */
export class DeathDialog {
  root = byId("death");
  primary = byId("respawn");
  #title = byId("death-title");
  #idle = byId("death-idle");
  #figures = byId("death-figures");
  /** @type {Rider | undefined} */
  #described;

  /**
   * @param {boolean} shown
   * @param {Rider | undefined} own Missing once the server has removed an idle rider.
   */
  update(shown, own) {
    const appeared = setShown(this.root, shown);
    if (!appeared && (!shown || own === this.#described)) return;
    this.#described = own;

    this.#title.replaceChildren(...(own ? explain(own.crash) : ["Still there?"]));
    setShown(this.#idle, !own);
    setShown(this.#figures, own !== undefined);
    if (own) {
      setText(byId("death-score"), own.score);
      setText(byId("death-best"), own.best);
      setText(byId("death-kills"), own.kills);
    }
    this.primary.focus();
  }
}
