/** @import { ChatLog } from "../model/chat_log.js" */
/** @import { Seat } from "../net/seat.js" */
/** @import { State } from "../model/state.js" */
/** @import { Question } from "./question.js" */

import { isWaiting, showsMatch } from "../model/match.js";
import { showInAddressBar } from "../net/address.js";

/** The way from a game or a room back to the menu. */
export class Exit {
  #parts;

  /** @param {{seat: Seat, state: State, chat: ChatLog, question: Question}} parts */
  constructor(parts) {
    this.#parts = parts;
  }

  /** Whether leaving gives up a place in a room. */
  get costsSeat() {
    const { status, ticket, practising, refusal } = this.#parts.seat;
    const inRoom = Boolean(ticket?.room) || practising;
    return inRoom && Boolean(ticket?.token) && !refusal && status !== "replaced";
  }

  leave() {
    this.#parts.seat.leave();
    this.#parts.chat.clear();
    showInAddressBar(undefined);
  }

  /** Leaves a room, once the player has confirmed it. A practice has no seat to lose. */
  leaveRoom() {
    const { seat, state } = this.#parts;
    const { room } = state;
    if (seat.practising) {
      this.leave();
    } else if (room && showsMatch(state) && !isWaiting(room)) {
      this.#ask("Leave the match?", "You give up your seat and your wins.");
    } else {
      this.#ask("Leave the room?", "You give up your seat.");
    }
  }

  /** Asks if anything at all would be lost. On a phone, Back is a swipe that is much like steering. */
  leaveOrAsk() {
    const { seat, state } = this.#parts;
    const riding = state.mine.some((id) => state.riders.get(id)?.alive);
    const playing = state.room ? !isWaiting(state.room) : riding;
    if (this.costsSeat && !seat.practising) {
      this.leaveRoom();
    } else if (seat.status === "seated" && playing) {
      this.#ask("Leave the game?", "Your ride ends here.");
    } else {
      this.leave();
    }
  }

  /**
   * @param {string} title
   * @param {string} text
   */
  #ask(title, text) {
    this.#parts.question.ask({
      title,
      text,
      cancel: "Stay",
      choices: [{ label: "Leave", grave: true, run: () => this.leave() }],
    });
  }
}
