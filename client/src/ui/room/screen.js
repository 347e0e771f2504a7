/** @import { ChatLog } from "../../chat_log.js" */
/** @import { Direction } from "../../input/controls.js" */
/** @import { ClientMessage, Fault } from "../../protocol.js" */
/** @import { State } from "../../state.js" */
/** @import { Question } from "../question.js" */
import { isHost, isWaiting, memberOf } from "../../match.js";
import { byId, setAttribute, setShown, setText } from "../dom.js";
import { describeGame, waitingFor } from "../wording.js";
import { ChatBox } from "./chat.js";
import { InvitationCard } from "./invitation.js";
import { MemberList } from "./members.js";
import { SettingsForm } from "./settings.js";

/**
 * @typedef {object} RoomParts
 * @property {State} state
 * @property {ChatLog} chat
 * @property {Question} question
 * @property {(message: ClientMessage) => void} send
 */

/** @typedef {"lobby" | "panel"} RoomView The whole window, or a drawer beside the game. */

const PRACTICE_STATUS = "Just you and bots, even offline";

/** All about the room: its invitation, members, chat and settings. */
export class RoomScreen {
  root = byId("room");
  chat;
  #title = byId("room-title");
  #game = byId("room-game");
  #status = byId("room-status");
  #ready = byId("ready");
  #start = byId("start");
  #stop = byId("stop");
  #close = byId("close-room");
  #invitation = new InvitationCard();
  #members;
  #settings;
  #state;
  /** What the player has opened. @type {RoomView | null} */
  #opened = null;
  #practice = false;

  /** @param {RoomParts} parts */
  constructor(parts) {
    const { state, chat, send, question } = parts;
    this.#state = state;
    this.chat = new ChatBox(chat, send);
    this.#members = new MemberList(parts);
    this.#settings = new SettingsForm((settings) => send({ type: "configure", settings }));

    this.#ready.addEventListener("click", () =>
      send({ type: "ready", ready: !memberOf(state)?.ready }),
    );
    this.#start.addEventListener("click", () => send({ type: "start" }));
    this.#stop.addEventListener("click", () =>
      question.ask({
        title: "Back to the lobby?",
        text: this.#practice ? "This ends the game." : "This ends the game for everyone.",
        cancel: "Play on",
        choices: [{ label: "End game", grave: true, run: () => send({ type: "stop" }) }],
      }),
    );
  }

  /** @returns {RoomView | null} */
  get view() {
    return this.#state.room?.phase === "lobby" ? "lobby" : this.#opened;
  }

  get primary() {
    if (this.view === "panel") return this.#close;
    return isHost(this.#state) ? this.#start : this.#ready;
  }

  /** @param {RoomView} view */
  open(view) {
    this.#opened = view;
  }

  /** Back to the game. The lobby of a room that has no game stays. */
  close() {
    this.#opened = null;
  }

  /** @param {Direction} direction */
  move(direction) {
    return this.#settings.move(direction);
  }

  /** @param {Fault} fault */
  refused({ code }) {
    if (code === "rate_limited") this.chat.restore();
    else this.#settings.revert();
  }

  /**
   * @param {boolean} inRoom
   * @param {boolean} practice The style sheet then hides all that concerns other people.
   */
  update(inRoom, practice) {
    const state = this.#state;
    const { room } = state;
    this.#practice = practice;
    const view = inRoom ? this.view : null;
    const appeared = setShown(this.root, view !== null);
    if (!view || !room) return;

    const host = isHost(state);
    const own = memberOf(state);
    const lobby = view === "lobby";
    const title = room.quick ? "Quick match" : lobby ? "Lobby" : "Room";
    setAttribute(this.root, "data-view", view);
    setText(this.#title, practice ? "Practice" : title);
    setText(this.#game, describeGame(room));
    setText(this.#status, practice ? PRACTICE_STATUS : waitingFor(state));
    this.#status.classList.toggle("timed", Boolean(room.endsTick));
    setShown(this.#ready, lobby && own !== undefined && !practice);
    setAttribute(this.#ready, "aria-pressed", own?.ready === true);
    this.#ready.classList.toggle("primary", !host);
    setShown(this.#start, lobby && host);
    setShown(this.#stop, host && !isWaiting(room));
    setShown(this.#close, room.phase !== "lobby");

    if (appeared) {
      if (!practice) this.#invitation.show(room.code);
      byId("room-cards").scrollTop = 0;
    }
    this.#members.update(room);
    this.#settings.update(room, { editable: host, playing: !isWaiting(room) });
    this.chat.update(appeared);
  }
}
