/** @import { ChatLog } from "../../model/chat_log.js" */
/** @import { Direction } from "../../input/controls.js" */
/** @import { Mode } from "../../model/modes.js" */
/** @import { ClientMessage, Fault, Room } from "../../net/protocol.js" */
/** @import { Sim } from "../../sim/sim.js" */
/** @import { State } from "../../model/state.js" */
/** @import { Question } from "../question.js" */
import { isHost, isWaiting, memberOf } from "../../model/match.js";
import { modeNamed } from "../../model/modes.js";
import { builtinModes } from "../../sim/practice.js";
import { byId, setAttribute, setShown, setText } from "../dom.js";
import { Pager } from "../pager.js";
import { describeGame, waitingFor } from "../wording.js";
import { ChatBox } from "./chat.js";
import { InvitationCard } from "./invitation.js";
import { MemberList } from "./members.js";
import { OwnCard } from "./own_card.js";
import { allReady, toggleAllReady } from "./readiness.js";
import { SettingsForm } from "./settings.js";
import { StandingsCard } from "./standings_card.js";

/**
 * @typedef {object} RoomParts
 * @property {State} state
 * @property {ChatLog} chat
 * @property {Question} question
 * @property {Sim} sim
 * @property {(message: ClientMessage) => void} send
 */

/** @typedef {"lobby" | "panel"} RoomView The whole window, or a drawer beside the game. */

/** The errors that answer a line which comes too soon, is too long, or may not be said. */
const CHAT_REFUSALS = new Set(["rate_limited", "bad_message", "not_now", "muted"]);

const PRACTICE_STATUS = "Just you and bots, even offline";

/** All about the room: its invitation, members, standings, chat and settings. */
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
  #own;
  #standings;
  #settings;
  #pager;
  #state;
  #sim;
  #chatLog;
  /** What the cards were last filled from. @type {{room?: Room, lines?: unknown, seats?: number}} */
  #described = {};
  /** What the player has opened. @type {RoomView | null} */
  #opened = null;
  /** Whether the screen is open only until the player has ended a line of chat. */
  #forOneLine = false;
  #practice = false;

  /** @param {RoomParts} parts */
  constructor(parts) {
    const { state, question } = parts;
    /** @param {ClientMessage} message */
    const send = (message) => {
      parts.send(message);
      // The panel pauses a practice, whose room answers only while it runs.
      if (this.#practice && this.view === "panel") this.close();
    };
    this.#state = state;
    this.#sim = parts.sim;
    this.#chatLog = parts.chat;
    this.chat = new ChatBox(parts, () => {
      if (this.#forOneLine) this.close();
    });
    this.#members = new MemberList({ ...parts, send });
    this.#own = new OwnCard({ ...parts, send });
    this.#standings = new StandingsCard({ ...parts, send });
    this.#pager = new Pager(this.#members.root, this.#standings.list);
    this.#settings = new SettingsForm((settings) => send({ type: "configure", settings }));

    // A player who turns to another control has more to do here.
    this.root.addEventListener("focusin", ({ target }) => {
      const inChat = target instanceof Node && this.chat.field.form?.contains(target);
      if (!inChat) this.#forOneLine = false;
    });
    this.#ready.addEventListener("click", () => toggleAllReady(state, send));
    this.#start.addEventListener("click", () => send({ type: "start" }));
    this.#stop.addEventListener("click", () =>
      question.ask({
        title: "Back to the lobby?",
        text: this.#practice ? "This ends the game." : "This ends the game for everyone.",
        cancel: "Play on",
        choices: [{ label: "End game", grave: true, run: () => send({ type: "stop" }) }],
        applies: () => state.room !== null && isHost(state) && !isWaiting(state.room),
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

  get opening() {
    return this.#forOneLine ? this.chat.field : undefined;
  }

  /** Whether the player is in the middle of a line of chat. */
  get writing() {
    const { field } = this.chat;
    // In the lobby the cursor stays in the empty field after a line, and that is not writing.
    if (field.value === "") return this.#forOneLine && this.root.dataset.view === "panel";
    return this.#forOneLine || document.activeElement === field;
  }

  /** @param {RoomView} view */
  open(view) {
    this.#opened = view;
  }

  /** Shows the chat, even beside a game, until the player has ended a line. */
  openForOneLine() {
    this.#opened = "panel";
    // A spectator only reads.
    this.#forOneLine = memberOf(this.#state) !== undefined;
  }

  /** Back to the game. The lobby of a room that has no game stays. */
  close() {
    this.#opened = null;
    this.#forOneLine = false;
  }

  /** @param {Direction} direction */
  move(direction) {
    return this.#own.move(direction) || this.#settings.move(direction);
  }

  /** @param {Fault} fault */
  refused({ code }) {
    if (CHAT_REFUSALS.has(code)) this.chat.restore();
    if (code !== "rate_limited") this.#settings.revert();
    this.#described = {};
  }

  /**
   * @param {boolean} inRoom
   * @param {boolean} practice The style sheet then hides all that concerns other people.
   * @param {Mode[]} modes Those that the room can be in. None, until they have come.
   */
  update(inRoom, practice, modes) {
    const state = this.#state;
    const { room } = state;
    this.#practice = practice;
    const view = inRoom ? this.view : null;
    const appeared = setShown(this.root, view !== null);
    if (!view || !room) return;

    const host = isHost(state);
    const own = memberOf(state);
    const lobby = view === "lobby";
    const hostedTitle = lobby ? "Lobby" : "Room";
    const title = room.quick ? "Quick match" : hostedTitle;
    const practiceTitle = isWaiting(room) ? "Practice" : "Paused";
    setAttribute(this.root, "data-view", view);
    setAttribute(this.root, "data-role", host ? "host" : "guest");
    this.root.classList.toggle("on-foot", modeNamed(room.mode, modes).onFoot === true);
    setText(this.#title, practice ? practiceTitle : title);
    setText(this.#game, describeGame(room, modes) + (room.relay ? " · Relay room" : ""));
    setText(this.#status, practice ? PRACTICE_STATUS : waitingFor(state));
    this.#status.classList.toggle("timed", Boolean(room.endsTick));
    setShown(this.#ready, lobby && own !== undefined && !practice);
    setAttribute(this.#ready, "aria-pressed", allReady(state));
    this.#ready.classList.toggle("primary", !host);
    setShown(this.#start, lobby && host);
    setShown(this.#stop, host && !isWaiting(room));
    setShown(this.#close, room.phase !== "lobby");

    if (appeared) {
      if (!practice) this.#invitation.show(room.code);
      byId("room-cards").scrollTop = 0;
    }
    this.#fillCards(room);
    this.#pager.update(appeared);
    // A device can run only the modes that are built into its sim.
    const relayModes = practice || room.quick ? [] : builtinModes(this.#sim);
    this.#settings.update(room, modes, { editable: host, playing: !isWaiting(room), relayModes });
    this.chat.update(appeared, own !== undefined);
  }

  /** @param {Room} room */
  #fillCards(room) {
    // A mute changes the chat's lines, and puts a mark beside a member.
    const { lines } = this.#chatLog;
    const seats = this.#state.mine.length;
    const before = this.#described;
    if (room === before.room && lines === before.lines && seats === before.seats) return;
    this.#described = { room, lines, seats };
    this.#members.show(room);
    this.#own.show(room);
    this.#standings.show(room);
  }
}
