/** @import { Camera } from "../camera.js" */
/** @import { ChatLog } from "../chat_log.js" */
/** @import { Bindings } from "../input/bindings.js" */
/** @import { KeyLabels } from "../input/key_labels.js" */
/** @import { ClientMessage, Fault, Phase } from "../protocol.js" */
/** @import { Replays } from "../replay/replays.js" */
/** @import { Seat } from "../seat.js" */
/** @import { Sim } from "../sim/sim.js" */
/** @import { State } from "../state.js" */
/** @import { Question } from "./question.js" */
/** @import { Toast } from "./toast.js" */
import { showInAddressBar } from "../address.js";
import { isWaiting, showsMatch } from "../match.js";
import { DeathDialog } from "./death.js";
import { byId, setShown } from "./dom.js";
import { DialogStack } from "./focus.js";
import { Help } from "./help.js";
import { Hud } from "./hud.js";
import { KeyBinder } from "./key_binder.js";
import { Keypad } from "./keypad.js";
import { Menu } from "./menu.js";
import { Notice } from "./notice.js";
import { PowerBar } from "./power_bar.js";
import { MatchResult, RoundResult } from "./results.js";
import { RoomScreen } from "./room/screen.js";
import { Stats } from "./stats.js";

/** Shows the screens that fit the seat and the state. */
export class Screens {
  /** Whether the player has found out how to steer, and so needs no hint. */
  hasSteered = false;
  stats;
  keypad = new Keypad();
  help;
  keyBinder;
  powerBar;

  #parts;
  #room;
  #backdrop = byId("backdrop");
  #hud = new Hud();
  #question;
  #roundResult = new RoundResult();
  #matchResult;
  #menu;
  #notice;
  #death;
  #stack;
  /** The phase that the screens were last arranged for. @type {Phase | undefined} */
  #phase;

  /**
   * @param {{seat: Seat, state: State, camera: Camera, chat: ChatLog, toast: Toast, sim: Sim,
   *   keys: {bindings: Bindings, labels: KeyLabels}, question: Question, replays: Replays}} parts
   */
  constructor(parts) {
    this.#parts = parts;
    const { seat, state, chat, toast, sim, keys, question, replays } = parts;
    this.#question = question;
    /** @param {ClientMessage} message */
    const send = (message) => seat.send(message);
    this.stats = new Stats(parts);
    this.help = new Help(keys);
    this.keyBinder = new KeyBinder(keys);
    this.powerBar = new PowerBar(keys);
    this.#menu = new Menu((ticket) => seat.join(ticket), toast, sim);
    this.#notice = new Notice(seat);
    this.#death = new DeathDialog(() => send({ type: "respawn" }));
    this.#matchResult = new MatchResult(state, send);
    this.#room = new RoomScreen({ state, chat, send, question: this.#question });
    const above = [
      this.keyBinder,
      this.help,
      this.keypad,
      question,
      ...replays.dialogs,
      this.#notice,
    ];
    this.#stack = new DialogStack([
      ...above,
      this.#menu,
      this.#room,
      this.#matchResult,
      this.#death,
    ]);

    addEventListener("click", () => this.arrange(performance.now()));
    byId("to-lobby").addEventListener("click", () => this.#room.open("lobby"));
    for (const id of ["leave-room", "leave-result"]) {
      byId(id).addEventListener("click", () => this.#askToLeave());
    }
  }

  /** The dialog that has the keys, if any has. */
  get dialog() {
    return this.#stack.top;
  }

  /** Whether directions move the focus. Not after a death: a last turn must not choose "Menu". */
  get takesDirections() {
    return this.dialog !== undefined && this.dialog !== this.#death;
  }

  /** The dialogs that can be closed with nothing else changing. */
  get #popups() {
    return [this.keyBinder, this.help, this.keypad, this.#question];
  }

  get #seated() {
    return this.#parts.seat.status === "seated" && this.#parts.state.tick !== null;
  }

  /** Whether the arena can be seen. */
  get inArena() {
    return this.#seated && this.#room.view !== "lobby";
  }

  /** Whether the player follows others: by choice, or until the next round of a match. */
  get spectating() {
    const { seat, state } = this.#parts;
    return seat.spectating || (showsMatch(state.room) && !state.own?.alive);
  }

  /** @param {number} now */
  update(now) {
    const { state, camera, chat } = this.#parts;
    this.arrange(now);
    this.stats.update(now);
    if (!this.inArena) return;
    const phase = state.room?.phase ?? "round";
    const playing = phase === "round" || phase === "countdown";
    this.#hud.update(state, {
      targetId: camera.targetId,
      spectating: playing && this.spectating && camera.targetId !== state.ownId,
      needsHint: playing && state.own?.alive === true && !this.hasSteered,
    });
    this.powerBar.update(state, playing);
    this.#hud.showChat(chat, now);
  }

  /**
   * Shows and hides the screens. A command or a click does so too, without waiting for a frame, so
   * that the next key finds them and the focus in place.
   *
   * @param {number} now
   */
  arrange(now) {
    const { seat, state } = this.#parts;
    const phase = this.#seated ? state.room?.phase : undefined;
    if (phase !== this.#phase) this.#enterPhase(phase);

    document.body.classList.toggle("practising", seat.practising);
    this.#room.update(phase !== undefined, seat.practising);
    const uncovered = this.inArena && this.#room.view === null;
    this.#menu.update(seat.status === "none", now);
    this.#notice.update(now);
    this.help.update();
    this.keyBinder.update();
    this.#roundResult.update(uncovered && phase === "roundOver", state);
    this.#matchResult.update(uncovered && phase === "matchOver", state);
    this.#death.update(uncovered && !this.spectating && !state.own?.alive, state.own, now);
    setShown(this.#hud.root, this.inArena);
    this.#showBackdrop();
    this.#stack.update();
  }

  /** Closes what is on top. In a room it never leaves without asking. */
  back() {
    const { seat, state } = this.#parts;
    const seatAtStake =
      (seat.ticket?.room || seat.practising) && seat.ticket?.token && !seat.refusal;
    const popup = [...this.#popups, ...this.#parts.replays.dialogs].find(
      (each) => each === this.dialog,
    );
    if (popup) popup.close();
    else if (!seatAtStake || seat.status === "replaced") this.#leave();
    else if (!this.#seated || state.room?.phase === "lobby") this.#askToLeave();
    else if (this.#room.view) this.#room.close();
    else this.#room.open("panel");
  }

  /** Puts the cursor in the chat, opening the room's panel for one message if need be. */
  chat() {
    if (this.#phase === undefined || this.#parts.seat.practising) return;
    if (this.#parts.replays.viewer.shown) return;
    const brief = this.#room.view === null;
    if (brief) this.#room.open("panel");
    this.arrange(performance.now());
    this.#room.chat.write(brief ? () => this.#room.close() : undefined);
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
    const stays =
      phase === "roundOver" ||
      (phase === "round" && this.#phase === "countdown") ||
      (phase === "matchOver" && this.#room.chat.typing);
    if (!stays) {
      for (const popup of this.#popups) popup.close();
      this.#room.close();
    }
    if (phase === "countdown" || phase === "round") this.#parts.replays.makeWay();
    this.#phase = phase;
  }

  #askToLeave() {
    if (this.#parts.seat.practising) {
      this.#leave(); // there is no seat to lose
      return;
    }
    const { room } = this.#parts.state;
    const forfeits = room && showsMatch(room) && !isWaiting(room);
    this.#question.ask({
      title: forfeits ? "Leave the match?" : "Leave the room?",
      text: forfeits ? "You give up your seat and your wins." : "You give up your seat.",
      cancel: "Stay",
      choices: [{ label: "Leave", grave: true, run: () => this.#leave() }],
    });
  }

  #leave() {
    this.#parts.seat.leave();
    this.#parts.chat.clear();
    showInAddressBar(undefined);
  }
}
