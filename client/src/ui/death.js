/** @import { Rider } from "../state.js" */

import { explainCrash } from "../crash_wording.js";
import { byId, setShown, setText } from "./dom.js";
import { phrase } from "./label.js";

/** On a phone the dialog opens under the thumb. For so many milliseconds no tap chooses Menu. */
const GUARD_MS = 700;

/** Says how a life ended and offers the next. It leaves the point of contact in view. */
export class DeathDialog {
  root = byId("death");
  primary = byId("respawn");
  #title = byId("death-title");
  #idle = byId("death-idle");
  #figures = byId("death-figures");
  /** @type {Rider | undefined} */
  #described;
  #shownAt = 0;

  /** @param {() => void} respawn */
  constructor(respawn) {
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
   * @param {number} now
   */
  update(shown, own, now) {
    const appeared = setShown(this.root, shown);
    if (appeared) this.#shownAt = now;
    this.root.classList.toggle("guarded", now - this.#shownAt < GUARD_MS);
    if (!appeared && (!shown || own === this.#described)) return;
    this.#described = own;

    this.#title.replaceChildren(...phrase(own ? explainCrash(own.crash) : ["Still there?"]));
    setShown(this.#idle, !own);
    setShown(this.#figures, own !== undefined);
    if (own) {
      setText(byId("death-score"), own.score);
      setText(byId("death-best"), own.best);
      setText(byId("death-kills"), own.kills);
    }
  }
}
