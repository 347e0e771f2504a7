/** @import { ChatLog, ChatLine } from "../../chat_log.js" */
/** @import { ClientMessage } from "../../protocol.js" */
import { byId, element, KeyedList } from "../dom.js";
import { playerLabel } from "../label.js";

/** A reader within this many CSS pixels of the end of the log is kept at the end. */
const NEAR_END = 24;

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
  #list = byId("chat-log");
  #lines = new KeyedList(this.#list);
  #field = byId("chat-text", HTMLInputElement);
  #log;
  /** @type {ChatLine[] | null} */
  #shown = null;
  #lastSent = "";
  /** @type {(() => void) | undefined} */
  #done;

  /**
   * @param {ChatLog} log
   * @param {(message: ClientMessage) => void} send
   */
  constructor(log, send) {
    this.#log = log;
    byId("chat-form").addEventListener("submit", (event) => {
      event.preventDefault();
      const text = this.#field.value.trim();
      this.#field.value = "";
      if (text) {
        this.#lastSent = text;
        send({ type: "chat", text });
      }
      this.#done?.();
    });
    this.#field.addEventListener("blur", () => {
      this.#done = undefined;
    });
  }

  get typing() {
    return document.activeElement === this.#field;
  }

  /** @param {() => void} [done] Called when Enter is pressed, unless the focus has moved on. */
  write(done) {
    this.#field.focus();
    this.#done = done;
  }

  /** Gives back a message that the server refused. */
  restore() {
    this.#field.value ||= this.#lastSent;
  }

  /** @param {boolean} appeared Whether the box has just been shown. */
  update(appeared) {
    if (!appeared && this.#log.lines === this.#shown) return;
    this.#shown = this.#log.lines;
    const list = this.#list;
    const following = list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_END;
    this.#lines.show(this.#shown, chatLine);
    if (appeared || following) list.scrollTop = list.scrollHeight;
  }
}
