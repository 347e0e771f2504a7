/** @import { Camera } from "../draw/camera.js" */
/** @import { ChatLog } from "../model/chat_log.js" */
/** @import { Keys } from "../input/keys.js" */
/** @import { Couch } from "../net/couch.js" */
/** @import { ClientMessage, Fault, HighScore, Phase } from "../net/protocol.js" */
/** @import { Replays } from "../replay/replays.js" */
/** @import { Seat } from "../net/seat.js" */
/** @import { Sim } from "../sim/sim.js" */
/** @import { State } from "../model/state.js" */
/** @import { Menu } from "./menu.js" */
/** @import { Options } from "./options.js" */
/** @import { Question } from "./question.js" */
/** @import { Toast } from "./toast.js" */
import { Guard } from "../input/guard.js";
import { awaitsComeback, isWaiting, showsMatch } from "../model/match.js";
import { serverModes } from "../model/modes.js";
import { isRiding, mustAskForLife } from "../model/seats.js";
import { builtinModes } from "../sim/practice.js";
import { pausePlayTime } from "../time/play_time.js";
import { AimQuestion } from "./aim_question.js";
import { Announcement } from "./announcement.js";
import { ArenaScreen } from "./arena_screen.js";
import { Back } from "./back.js";
import { BackButton } from "./back_button.js";
import { ControlHints } from "./control_hints.js";
import { CouchCard } from "./couch_card.js";
import { CouchKeys } from "./couch_keys.js";
import { DeathDialog } from "./death.js";
import { Display } from "./display.js";
import { byId, setShown } from "./dom.js";
import { Exit } from "./exit.js";
import { DialogStack } from "./focus.js";
import { Keypad } from "./keypad.js";
import { Notice } from "./notice.js";
import { PasswordDialog } from "./password_dialog.js";
import { MatchResult } from "./result/match.js";
import { RoundResult } from "./result/round.js";
import { RoomScreen } from "./room/screen.js";
import { placesText } from "./score_wording.js";
import { Sheets } from "./sheets.js";
import { Stats } from "./stats.js";

/** Shows the screens that fit the seat and the state. */
export class Screens {
  /** Whether the player has found out how to steer, and so needs no hint. */
  hasSteered = false;
  /** Called when the last dialog has gone from over the arena. */
  onArenaUncovered = () => {};
  guard = new Guard();
  stats;
  keypad = new Keypad();
  sheets;
  announcement = new Announcement();
  passwordDialog;
  controlHints;
  arena;
  display;

  #parts;
  #room;
  #backdrop = byId("backdrop");
  #couchCard;
  #question;
  #aimQuestion;
  #roundResult = new RoundResult();
  #matchResult;
  #menu;
  #notice;
  #death;
  #stack;
  #back;
  #backButton = new BackButton(() => {
    this.#back.byBrowser();
    this.answerPress();
  });
  /** The dialogs' signature when the guard was last told of a change. */
  #signature = "";
  /** Whether the player had a seat, or hoped to get it back, at the last arrangement. */
  #hadSeat = false;
  /** The phase that the screens were last arranged for. @type {Phase | undefined} */
  #phase;

  /**
   * @param {{seat: Seat, state: State, camera: Camera, chat: ChatLog, toast: Toast, sim: Sim,
   *   keys: Keys, question: Question, replays: Replays,
   *   menu: Menu, couch: Couch, options: Options}} parts
   */
  constructor(parts) {
    this.#parts = parts;
    const { seat, couch, state, chat, keys, question, replays } = parts;
    this.#question = question;
    /** @param {ClientMessage} message */
    const send = (message) => seat.send(message);
    this.stats = new Stats(parts);
    this.sheets = new Sheets(parts);
    this.controlHints = new ControlHints(keys);
    this.#aimQuestion = new AimQuestion(parts);
    this.display = new Display(parts);
    const couchKeys = new CouchKeys(parts);
    this.arena = new ArenaScreen(parts, couchKeys);
    this.#couchCard = new CouchCard({ state, couch, keys: couchKeys });
    this.#menu = parts.menu;
    this.#notice = new Notice(seat);
    // A large arena cannot be shown whole, so it has no further seats.
    const joinCap = () => (state.summary ? undefined : couchKeys.joinCap);
    this.#death = new DeathDialog(() => send({ type: "respawn" }), keys.oneHand, joinCap);
    this.#matchResult = new MatchResult(state, send);
    this.#room = new RoomScreen({ state, chat, send, question, sim: parts.sim });
    const exit = new Exit(parts);
    this.passwordDialog = new PasswordDialog(seat, {
      leave: () => exit.leave(),
      accepted: () => this.#menu.refreshRooms(),
    });
    const popups = [
      this.passwordDialog,
      ...this.sheets.topDown,
      this.keypad,
      question,
      ...replays.dialogs,
      this.#aimQuestion,
    ];
    this.#back = new Back({ seat, couch, state, replays, exit, room: this.#room, popups });
    this.#stack = new DialogStack([
      ...popups,
      this.#notice,
      this.#menu,
      this.#room,
      this.#matchResult,
      this.#death,
    ]);
    // The menu may have been up for a while, and is then no surprise to the player.
    this.#stack.update();
    this.#signature = this.#stack.signature;

    addEventListener("click", () => this.answerPress());
    byId("to-lobby").addEventListener("click", () => this.#room.open("lobby"));
    for (const id of ["leave-room", "leave-result"]) {
      byId(id).addEventListener("click", () => exit.leaveRoom());
    }
  }

  /** The dialog that has the keys, if any has. */
  get dialog() {
    return this.#stack.top;
  }

  /** Whether directions move the focus. After a death they do not, or a last turn would choose "Menu". */
  get takesDirections() {
    return this.dialog !== undefined && this.dialog !== this.#death;
  }

  /** Whether the lobby or the room's panel has the keys. */
  get showsRoom() {
    return this.dialog === this.#room;
  }

  /** Whether a dialog has a use of its own for any key, so that none is a further player's. */
  get wantsEveryKey() {
    return this.dialog === this.sheets.keys;
  }

  /**
   * Whether a key or a gamepad may add a player now. Neither may in the middle of a lone player's
   * ride, where a slip of the finger would change the whole view.
   */
  get admitsJoining() {
    const { seat, state } = this.#parts;
    const { dialog } = this;
    if (!this.#seated || seat.spectating || this.display.controller) return false;
    if (!dialog) return this.display.shared || !isRiding(state, 0);
    return [this.#room, this.#matchResult, this.#death].some((screen) => screen === dialog);
  }

  /** Whether the page could be reloaded now with nothing lost: no life, text or open screen. */
  get atRest() {
    const { seat } = this.#parts;
    const { dialog } = this;
    if (seat.practising || this.#room.writing) return false;
    if (dialog === this.#notice) return seat.needsReload;
    if (dialog === this.#menu) return !this.#menu.hasDraft;
    if (dialog === this.#room) return this.#room.view === "lobby";
    if (!dialog) return seat.spectating;
    return dialog === this.#matchResult || dialog === this.#death;
  }

  get #seated() {
    return this.#parts.seat.status === "seated" && this.#parts.state.tick !== null;
  }

  /** On a shared screen the death dialog would cover the others' game, and a controller draws no kill cam. */
  get #hasDeathDialog() {
    return !this.#parts.seat.spectating && !this.display.shared && !this.display.controller;
  }

  /** Whether the arena can be seen. */
  get inArena() {
    return this.#seated && this.#room.view !== "lobby";
  }

  /** Whether a practice stands still, because a screen keeps its player from steering. */
  get paused() {
    const { seat, state } = this.#parts;
    const playing = this.#seated && state.room !== null && !isWaiting(state.room);
    return seat.practising && playing && this.takesDirections;
  }

  /** Whether the player follows others: by choice, or until the next round of a match. */
  get spectating() {
    const { seat, state } = this.#parts;
    const steers = state.own?.alive || state.own?.ghost;
    return seat.spectating || (showsMatch(state) && !steers && !awaitsComeback(state));
  }

  /** @param {number} now */
  update(now) {
    this.arrange(now);
    this.stats.update(now);
    this.announcement.update(now);
    const { spectating, hasSteered } = this;
    this.arena.update({ isController: this.display.controller, spectating, hasSteered }, now);
  }

  /**
   * Shows and hides the screens, for every frame and before every press.
   *
   * @param {number} now
   */
  arrange(now) {
    this.#showWhatFits(now);
    this.#announceChange(false);
  }

  /** Shows what a press has asked for at once, so that the next finds it and the focus in place. */
  answerPress() {
    this.#showWhatFits(performance.now());
    this.#announceChange(true);
  }

  /** @param {number} now */
  #showWhatFits(now) {
    const { seat, state } = this.#parts;
    const phase = this.#seated ? state.room?.phase : undefined;
    if (phase !== this.#phase) this.#enterPhase(phase);
    const hasSeat = seat.status === "seated" || seat.status === "lost";
    if (this.#hadSeat && !hasSeat) this.#closeRoomDialogs();
    this.#hadSeat = hasSeat;

    document.body.classList.toggle("practising", seat.practising);
    this.display.update();
    const modes = this.#modes(now);
    this.#room.update(phase !== undefined, seat.practising, modes);
    const readies = state.room !== null && isWaiting(state.room) && !seat.practising;
    this.#couchCard.update(
      !this.#room.root.hidden && !seat.spectating && !this.display.controller,
      readies,
    );
    const uncovered = this.inArena && this.#room.view === null;
    this.#menu.update(seat.status === "none", now);
    this.sheets.scores.update(seat.status === "none" && !this.#menu.isInvitation, now);
    this.#notice.update(now);
    this.passwordDialog.update();
    this.#question.update();
    this.sheets.help.update(
      modes,
      this.#seated ? (state.room?.mode ?? state.catalog.name) : undefined,
    );
    this.sheets.keys.update();
    this.sheets.camera.update();
    const ownView =
      this.#seated && !seat.spectating && !this.display.shared && !this.display.controller;
    const busy = this.#room.writing || (this.dialog !== undefined && !this.showsRoom);
    this.#aimQuestion.update({ ownView, busy }, now);
    this.#roundResult.update(uncovered && phase === "roundOver", state);
    this.#matchResult.update(uncovered && phase === "matchOver", state, modes);
    this.#death.update(uncovered && this.#hasDeathDialog && mustAskForLife(state, 0), state.own);
    this.arena.setShown(this.inArena);
    this.#showBackdrop();
    this.#stack.update();
  }

  /**
   * The modes that a lobby offers and How to play explains.
   *
   * @param {number} now
   */
  #modes(now) {
    const { seat, sim } = this.#parts;
    if (seat.practising) return builtinModes(sim);
    const showsHelp = !this.sheets.help.root.hidden;
    const needed = this.#room.view !== null || this.#phase === "matchOver" || showsHelp;
    if (needed) serverModes.refresh(now);
    // With no answer from the server, How to play can still explain Practice.
    const offline = serverModes.all.length === 0 && seat.status === "none" && showsHelp;
    return offline ? builtinModes(sim) : serverModes.all;
  }

  /**
   * Brings the guard, the history and a practice's clock into line with the screens.
   *
   * @param {boolean} asked Whether any change is the work of a press.
   */
  #announceChange(asked) {
    const { signature } = this.#stack;
    if (signature !== this.#signature) {
      this.#signature = signature;
      const kind = this.takesDirections ? "dialog" : "death";
      this.guard.changed(this.dialog ? kind : "arena", performance.now(), asked);
      if (!this.dialog) this.onArenaUncovered();
    }

    this.#backButton.update(this.#back.depth);
    pausePlayTime(this.paused);
  }

  back() {
    this.#back.byEscape();
  }

  /** Puts the cursor in the chat, opening the room's panel for one message if need be. */
  chat() {
    if (this.#phase === undefined || this.#parts.seat.practising) return;
    if (this.#parts.replays.viewer.shown) return;
    // At a shared keyboard, one slip onto the chat's key would take everybody's keys away.
    const { state } = this.#parts;
    const riding = state.mine.some((id) => isRiding(state, state.seatOf(id) ?? 0));
    if (this.display.shared && riding && this.#room.view === null) return;
    if (this.#room.view === null) this.#room.openForOneLine();
    this.answerPress();
    this.#room.chat.field.focus();
  }

  /** @param {string} playerId From a login, which may be the first or follow a lost connection. */
  loggedIn(playerId) {
    this.#room.chat.resend(playerId);
    if (!this.#parts.seat.practising) serverModes.expire();
  }

  /** @param {HighScore} placed It comes just before its life's death. */
  showHighScore(placed) {
    const { state, toast } = this.#parts;
    const name = state.roster.get(placed.id)?.name;
    if (this.#hasDeathDialog) this.#death.placed = placed;
    else if (name) toast.announce(`${name}: ${placesText(placed)}`);
  }

  /** Forgets the last life's places, which the next must not claim with an equal score. */
  ownLifeBegan() {
    this.#death.placed = null;
  }

  /** @param {Fault} fault */
  report(fault) {
    this.#parts.toast.report(fault);
    this.#room.refused(fault);
  }

  /** The backdrop hides the last picture, unless that is of a game which may yet go on. */
  #showBackdrop() {
    const { seat } = this.#parts;
    // Between a login and its first update, whatever was there stays.
    if (seat.status === "seated" && !this.#seated) return;
    const paused = ["lost", "replaced"].includes(seat.status) && this.#room.view !== "lobby";
    setShown(this.#backdrop, !this.inArena && !paused);
  }

  /** @param {Phase | undefined} phase Undefined outside a room. */
  #enterPhase(phase) {
    // Within a match, what the player has opened stays, unless it would hide a start or the result.
    const stays = phase === "roundOver" || (phase === "round" && this.#phase === "countdown");
    if (!stays) this.#makeWay();
    if (phase === "countdown" || phase === "round") this.#parts.replays.makeWay();
    this.#phase = phase;
  }

  /** Closes what the player was only looking at. A question, and a line being written, stay. */
  #makeWay() {
    this.sheets.makeWay();
    const onKeypad = this.keypad.field === this.#room.chat.field;
    if (this.#room.writing || onKeypad) {
      this.#room.openForOneLine();
    } else {
      this.keypad.close();
      this.#room.close();
    }
  }

  #closeRoomDialogs() {
    this.#question.close();
    this.keypad.close();
    this.#room.close();
  }
}
