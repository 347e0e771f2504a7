/** @import { Seat } from "../net/seat.js" */
import { byId, setShown, setText } from "./dom.js";
import { wordsFor } from "./notice_wording.js";

/** Says why the player is not in the arena, and what happens next. */
export class Notice {
  root = byId("notice");
  #retry = byId("retry");
  #watch = byId("notice-watch");
  #back = byId("notice-back");
  #title = byId("notice-title");
  #text = byId("notice-text");
  #progress = byId("notice-progress");
  #seat;

  /** @param {Seat} seat */
  constructor(seat) {
    this.#seat = seat;
    this.#retry.addEventListener("click", () =>
      seat.needsReload ? location.reload() : seat.retry(),
    );
    this.#watch.addEventListener("click", () => seat.changeRole({ spectate: true }));
  }

  /** While joining, the primary button is a hidden one, so that a second press of Enter does not leave. */
  get primary() {
    return this.#seat.refusal && this.#retry.hidden ? this.#back : this.#retry;
  }

  /** @param {number} now */
  update(now) {
    const { status, retryAt, connecting } = this.#seat;
    const words = wordsFor(this.#seat, now);
    setShown(this.root, words !== undefined);
    if (!words) return;

    setText(this.#title, words.title);
    setText(this.#text, words.text);
    setText(this.#retry, words.action ?? "");
    setShown(this.#retry, words.action !== undefined);
    setShown(this.#watch, words.watch === true);
    this.#back.classList.toggle("primary", this.primary === this.#back);
    if (this.root.dataset.status !== status) {
      this.root.dataset.status = status;
      this.primary.focus();
    }

    const seconds = Math.max(1, Math.ceil(((retryAt ?? now) - now) / 1000));
    // The attempts of a restart come too fast to count down to.
    if (this.#seat.restarting) setText(this.#progress, "Waiting for it…");
    else if (words.progress) setText(this.#progress, words.progress);
    else if (retryAt === null) setText(this.#progress, connecting ? "Connecting…" : "");
    else setText(this.#progress, `Trying again in ${seconds} s`);
  }
}
