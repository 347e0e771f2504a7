/** @import { ChatLog, ChatLine } from "../../model/chat_log.js" */
/** @import { ClientMessage } from "../../net/protocol.js" */
/** @import { State } from "../../model/state.js" */
import { byId, element, KeyedList, setShown } from "../dom.js";
import { playerLabel } from "../label.js";

/** @param {ChatLine} line */
export function chatLine({ player, text }) {
  // The badge is about who rides, and a person wrote this.
  return element(
    "li",
    "",
    playerLabel({ ...player, autopilot: false }),
    " ",
    element("bdi", "said", text),
  );
}

/** The room's chat, and the field to write in. */
export class ChatBox {
  #history = byId("chat-history");
  #form = byId("chat-form");
  #lines = new KeyedList(byId("chat-log"));
  field = byId("chat-text", HTMLInputElement);
  #log;
  #send;
  /** @type {ChatLine[] | null} */
  #shown = null;

  /**
   * @param {{chat: ChatLog, state: State, send: (message: ClientMessage) => void}} parts
   * @param {() => void} submitted Called when the player has ended a line, even an empty one.
   */
  constructor({ chat, state, send }, submitted) {
    this.#log = chat;
    this.#send = send;
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      const text = this.field.value.trim();
      this.field.value = "";
      if (text) this.#say(state.ownId, text);
      submitted();
    });
  }

  /** Gives back the line that the server has refused. */
  restore() {
    const refused = this.#log.unanswered.shift();
    if (refused) this.field.value ||= refused.text;
  }

  /**
   * Sends again the lines that went into a connection that had died.
   *
   * @param {string} playerId From the new connection's login.
   */
  resend(playerId) {
    for (const { text } of this.#log.unanswered.splice(0)) this.#say(playerId, text);
  }

  /**
   * @param {boolean} appeared Whether the box has just been shown.
   * @param {boolean} writable Spectators only read.
   */
  update(appeared, writable) {
    setShown(this.#form, writable);
    // The history is scrolled from its end, so this shows the newest line.
    if (appeared) this.#history.scrollTop = 0;
    if (this.#log.lines === this.#shown) return;
    this.#shown = this.#log.lines;
    this.#lines.show(this.#shown, chatLine);
  }

  /**
   * @param {string | null} playerId
   * @param {string} text
   */
  #say(playerId, text) {
    this.#log.unanswered.push({ playerId, text });
    this.#send({ type: "chat", text });
  }
}
