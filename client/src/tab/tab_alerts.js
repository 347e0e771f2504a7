/** @import { Room, ServerMessage } from "../net/protocol.js" */
/** @import { SeatStatus } from "../net/seat.js" */
import { isWaiting } from "../model/match.js";

/** The least time between two chimes for news that can wait, in milliseconds. */
const QUIET_MS = 3000;

/** Calls a player back to a hidden tab, by its title and a chime. */
export class TabAlerts {
  /** @type {Room | null} */
  #room = null;
  /** @type {string | null} */
  #ownId = null;
  /** Whether the title has news that lesser news must not replace. */
  #urgent = false;
  #chimedAt = -Infinity;
  #page;
  #title;
  #chime;

  /**
   * @param {Document} page
   * @param {() => void} chime
   */
  constructor(page, chime) {
    this.#page = page;
    this.#title = page.title;
    this.#chime = chime;
    page.addEventListener("visibilitychange", () => {
      page.title = this.#title;
      this.#urgent = false;
    });
  }

  /**
   * Call it as each message arrives, since a hidden tab gets no frames.
   *
   * @param {ServerMessage} message
   */
  hear(message) {
    if (message.type === "login") {
      // A resumed seat compares its room with the one from before the connection was lost.
      if (message.player.id !== this.#ownId) this.#room = null;
      this.#ownId = message.player.id;
    } else if (message.type === "chat") {
      // Only the first news is told, so that a conversation does not ring line by line.
      if (this.#page.title === this.#title) this.#tell(`${message.name} has written`);
    } else if (message.type === "notice" && message.code === "full") {
      this.#summon("Somebody is waiting for a seat");
    } else if (message.type === "notice" && message.code === "announcement") {
      this.#summon("Announcement");
    } else if (message.type === "room") {
      if (this.#room) this.#compare(this.#room, message);
      this.#room = message;
    }
  }

  /**
   * @param {SeatStatus} before
   * @param {SeatStatus} after
   */
  seatChanged(before, after) {
    const waited = before === "full" || before === "busy" || before === "unreachable";
    if (after === "seated" && waited) this.#summon("You are in the game");
    if (after === "refused") this.#summon("You are not in the room");
  }

  /**
   * @param {Room} before
   * @param {Room} after
   */
  #compare(before, after) {
    if (!isWaiting(before) && isWaiting(after)) this.#retitle("The game is over", false);

    const present = new Set(before.members.map(({ id }) => id));
    const guest = after.members.findLast(({ id, bot }) => !bot && !present.has(id));
    if (guest) this.#tell(`${guest.name} has joined`);
    if (after.hostId === this.#ownId && before.hostId !== after.hostId) {
      this.#tell("You are the host");
    }
    if (isWaiting(before) && !isWaiting(after)) this.#summon("The game has started");
  }

  /** @param {string} news Something that can wait. */
  #tell(news) {
    if (!this.#page.hidden) return;
    if (!this.#urgent) this.#retitle(news, false);
    if (performance.now() - this.#chimedAt >= QUIET_MS) this.#sound();
  }

  /** @param {string} news Something that needs the player now. */
  #summon(news) {
    if (!this.#page.hidden) return;
    this.#retitle(news, true);
    this.#sound();
  }

  /**
   * @param {string} news
   * @param {boolean} urgent
   */
  #retitle(news, urgent) {
    if (!this.#page.hidden) return;
    this.#page.title = `${news} · ${this.#title}`;
    this.#urgent = urgent;
  }

  #sound() {
    this.#chimedAt = performance.now();
    this.#chime();
  }
}
