/** @import { Bindings } from "../input/bindings.js" */
/** @import { HighScore } from "../net/protocol.js" */
/** @import { Rider } from "../model/rider.js" */

import { meaningOf } from "../input/keyboard.js";
import { isAbout } from "../model/high_scores.js";
import { explainCrash } from "./crash_wording.js";
import { byId, element, setShown, setText } from "./dom.js";
import { phrase } from "./label.js";
import { placesText } from "./score_wording.js";

/** Says how a life ended and offers the next. It leaves the point of contact in view. */
export class DeathDialog {
  root = byId("death");
  primary = byId("respawn");
  /** What the server has said of this life among the high scores. @type {HighScore | null} */
  placed = null;
  #title = byId("death-title");
  #idle = byId("death-idle");
  #figures = byId("death-figures");
  /** @type {Rider | undefined} */
  #described;
  #bindings;
  #joinCap;

  /**
   * @param {() => void} respawn
   * @param {Bindings} bindings
   * @param {() => string | undefined} joinCap The key with which a second player could join.
   */
  constructor(respawn, bindings, joinCap) {
    this.#joinCap = joinCap;
    this.#bindings = bindings;
    this.primary.addEventListener("click", respawn);
    // The arena and the dialog are one big "ride again" button.
    for (const surface of [byId("arena"), this.root]) {
      surface.addEventListener("pointerdown", ({ button, target }) => {
        if (button === 0 && !this.root.hidden && !(target instanceof HTMLButtonElement)) respawn();
      });
    }
  }

  /**
   * @param {boolean} shown
   * @param {Rider | undefined} own Missing once the server has removed an idle rider.
   */
  update(shown, own) {
    const appeared = setShown(this.root, shown);
    if (appeared) this.#nameKeys();
    if (!shown) return;
    // The figures are kept up to date, since the trail stays solid and can still earn a kill.
    if (own) {
      setText(byId("death-score"), own.score);
      setText(byId("death-best"), own.best);
      setText(byId("death-kills"), own.kills);
    }
    setText(byId("death-place"), isAbout(this.placed, own) ? placesText(this.placed) : "");

    if (!appeared && own === this.#described) return;
    this.#described = own;
    this.#title.replaceChildren(...phrase(own ? explainCrash(own.crash) : ["Still there?"]));
    setShown(this.#idle, !own);
    setShown(this.#figures, own !== undefined);
  }

  #nameKeys() {
    const spaceConfirms = meaningOf({ code: "Space" }, this.#bindings).command === "confirm";
    const space = spaceConfirms ? [element("kbd", "", "Space"), " or "] : [];
    const joinCap = this.#joinCap();
    const joining = joinCap ? [" · ", element("kbd", "", joinCap), " adds a player"] : [];
    this.root
      .querySelector(".tip .without-touch")
      ?.replaceChildren(
        "Click anywhere, or press ",
        ...space,
        element("kbd", "", "Enter"),
        ...joining,
      );
  }
}
