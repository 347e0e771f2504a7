/** @import { Seat, SeatStatus } from "../seat.js" */
import { byId, setShown, setText } from "./dom.js";

/** @type {Partial<Record<SeatStatus, {title: string, text: string, action?: string}>>} */
const NOTICES = {
  joining: { title: "Entering the arena", text: "" },
  unreachable: {
    title: "Cannot reach the server",
    text: "Check your connection, and that the game is still running.",
    action: "Retry now",
  },
  lost: {
    title: "Connection lost",
    text: "Your seat is kept for a few seconds.",
    action: "Retry now",
  },
  full: {
    title: "The server is full",
    text: "You will get in as soon as there is a place.",
    action: "Retry now",
  },
  replaced: {
    title: "Playing in another tab",
    text: "Your rider is now steered from there.",
    action: "Play here",
  },
  noRoom: {
    title: "No such room",
    text: "It has closed, or the link is wrong. Ask for a new link, or play in an open arena.",
  },
};

/** Says why the player is not in the arena, and what happens next. */
export class Notice {
  root = byId("notice");
  primary = byId("retry");
  #title = byId("notice-title");
  #text = byId("notice-text");
  #progress = byId("notice-progress");

  /**
   * @param {Seat} seat
   * @param {number} now
   */
  update({ status, retryAt, socket }, now) {
    const notice = NOTICES[status];
    setShown(this.root, notice !== undefined);
    if (!notice) return;

    this.root.dataset.status = status;
    setText(this.#title, notice.title);
    setText(this.#text, notice.text);
    setText(this.primary, notice.action ?? "");
    if (setShown(this.primary, notice.action !== undefined)) this.primary.focus();

    if (retryAt === null) setText(this.#progress, socket ? "Connecting…" : "");
    else
      setText(
        this.#progress,
        `Trying again in ${Math.max(1, Math.ceil((retryAt - now) / 1000))} s`,
      );
  }
}
