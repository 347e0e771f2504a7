/** @import { Seat, SeatStatus } from "../seat.js" */
import { byId, setShown, setText } from "./dom.js";

/** @typedef {{title: string, text: string, action?: string}} Words */

/** @type {Partial<Record<SeatStatus, Words>>} */
const NOTICES = {
  joining: { title: "Entering the arena", text: "" },
  unreachable: {
    title: "Cannot reach the server",
    text: "Check your connection, and that the game is still running.",
    action: "Retry now",
  },
  lost: {
    title: "Connection lost",
    text: "Your seat is kept for a little while.",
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
};

/**
 * By error code. The server's message is a whole sentence, which would repeat the title.
 *
 * @type {Record<string, Words | undefined>}
 */
const REFUSALS = {
  room_not_found: {
    title: "No such room",
    text: "Check the code with the host. A room closes soon after it empties.",
  },
  room_full: {
    title: "The room is full",
    text: "Ask the host for another seat.",
    action: "Try again",
  },
  room_locked: {
    title: "The room is locked",
    text: "Ask the host to let you in.",
    action: "Try again",
  },
  no_practice: { title: "Practice has stopped", text: "Reload the page to try again." },
  kicked: { title: "Removed from the room", text: "Join another, or create your own." },
};

const CLOSED = {
  title: "The room has closed",
  text: "It ended while you were away. Create a new one from the menu, or ask for a new link.",
};

/**
 * @param {Seat} seat
 * @returns {Words | undefined}
 */
function wordsFor({ status, refusal, ticket }) {
  if (!refusal) return NOTICES[status];
  if (refusal.code === "room_not_found" && ticket?.token) return CLOSED;
  const unknown = { title: "Cannot join the room", text: refusal.message, action: "Try again" };
  return REFUSALS[refusal.code] ?? unknown;
}

/** Says why the player is not in the arena, and what happens next. */
export class Notice {
  root = byId("notice");
  #retry = byId("retry");
  #back = byId("notice-back");
  #title = byId("notice-title");
  #text = byId("notice-text");
  #progress = byId("notice-progress");
  #seat;

  /** @param {Seat} seat */
  constructor(seat) {
    this.#seat = seat;
    this.#retry.addEventListener("click", () => seat.retry());
  }

  /** While joining it is the hidden button, so that a second press of Enter does not leave. */
  get primary() {
    return this.#seat.refusal && this.#retry.hidden ? this.#back : this.#retry;
  }

  /** @param {number} now */
  update(now) {
    const { status, retryAt, socket } = this.#seat;
    const words = wordsFor(this.#seat);
    setShown(this.root, words !== undefined);
    if (!words) return;

    setText(this.#title, words.title);
    setText(this.#text, words.text);
    setText(this.#retry, words.action ?? "");
    setShown(this.#retry, words.action !== undefined);
    this.#back.classList.toggle("primary", this.primary === this.#back);
    if (this.root.dataset.status !== status) {
      this.root.dataset.status = status;
      this.primary.focus();
    }

    const seconds = Math.max(1, Math.ceil(((retryAt ?? now) - now) / 1000));
    if (retryAt === null) setText(this.#progress, socket ? "Connecting…" : "");
    else setText(this.#progress, `Trying again in ${seconds} s`);
  }
}
