/** @import { Replays } from "../replay/replays.js" */
/** @import { Couch } from "../net/couch.js" */
/** @import { Seat } from "../net/seat.js" */
/** @import { State } from "../model/state.js" */
/** @import { Exit } from "./exit.js" */
/** @import { RoomScreen } from "./room/screen.js" */

/** @typedef {{root: HTMLElement, close: () => void}} Popup Closing it changes nothing else. */

/** What going back does on each screen, by Esc or by the browser's Back button. */
export class Back {
  #parts;

  /**
   * @param {{seat: Seat, couch: Couch, state: State, replays: Replays, exit: Exit, room: RoomScreen,
   *   popups: Popup[]}} parts The popups are listed from the top down.
   */
  constructor(parts) {
    this.#parts = parts;
  }

  /** How many steps lead back to the bare menu. Cancelling an export is one of them. */
  get depth() {
    const { seat, replays } = this.#parts;
    return Number(seat.status !== "none") + this.#closable.length + Number(replays.video.busy);
  }

  /** Closes what is on top, or else opens the room's panel. It never leaves a room unasked. */
  byEscape() {
    const { seat, couch, state, exit, room } = this.#parts;
    const [top] = this.#closable;
    const seesGame = seat.status === "seated" && state.room !== null && room.root.hidden;
    if (top) top.close();
    else if (!exit.costsSeat && couch.players.length > 0) exit.leaveOrAsk();
    else if (!exit.costsSeat) exit.leave();
    else if (seesGame) room.open("panel");
    else exit.leaveRoom();
  }

  /** Closes what is on top, or else heads for the menu. */
  byBrowser() {
    const { seat, exit } = this.#parts;
    const [top] = this.#closable;
    if (top) top.close();
    else if (seat.status !== "none") exit.leaveOrAsk();
  }

  /** @returns {Popup[]} Those that are open, from the top down. */
  get #closable() {
    const { state, room, popups } = this.#parts;
    // Until the first game there is nothing behind the room's screen.
    const screens = state.room?.phase === "lobby" ? popups : [...popups, room];
    return screens.filter((screen) => !screen.root.hidden);
  }
}
