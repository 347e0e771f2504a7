/** @import { Ticket } from "../net/ticket.js" */
/** @import { Toast } from "./toast.js" */

import { serverModes } from "../model/modes.js";
import { plainCode, roomOf, showInAddressBar } from "../net/address.js";
import { Stored } from "../tab/storage.js";
import { byId, setShown, setText } from "./dom.js";
import { Invited } from "./invited.js";
import { ModeButtons } from "./mode_buttons.js";
import { RoomList } from "./room_list.js";

/** The first screen. When the address names a room, it is an invitation: a name and one button. */
export class Menu {
  root = byId("menu");
  primary = byId("play");
  #name = byId("name", HTMLInputElement);
  #code = byId("code", HTMLInputElement);
  #rooms = new RoomList((room) => this.#enter({ room }));
  #modes = new ModeButtons((mode) => this.#enter({ mode }));
  /** @type {Stored<string>} */
  #savedName = new Stored("localStorage", "name");
  #invited = new Invited();
  /** Whether the last way in was a typed code, which may need mending. */
  #typedCode = false;
  #join;
  #toast;

  /**
   * @param {(ticket: Ticket) => void} join
   * @param {Toast} toast
   */
  constructor(join, toast) {
    this.#join = join;
    this.#toast = toast;
    const name = this.#savedName.read();
    if (typeof name === "string") this.#name.value = name;

    byId("join").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#play();
    });
    byId("join-code").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#enterCode();
    });
    byId("watch").addEventListener("click", () => this.#enter({ spectate: true }));
    byId("quick").addEventListener("click", () => this.#enter({ quick: true }));
    byId("create").addEventListener("click", () => this.#enter({ create: true }));
    byId("practice").addEventListener("click", () => this.#enter({ practice: true }));
  }

  /** Whether something has been typed that a reload would lose. */
  get hasDraft() {
    return this.#code.value !== "" || this.#name.value !== (this.#savedName.read() ?? "");
  }

  get opening() {
    // On a phone the focus would raise the keyboard over the menu.
    if (matchMedia("(pointer: coarse)").matches) return null;
    return this.#typedCode ? this.#code : this.#name;
  }

  /**
   * @param {boolean} shown
   * @param {number} now
   */
  update(shown, now) {
    setShown(this.root, shown);
    if (!shown) return;
    const code = roomOf(location.href);
    this.root.classList.toggle("invited", code !== undefined);
    this.#invited.update(code, now);
    setText(this.primary, this.#invited.room ? "Join room" : "Play now");
    if (!code) this.#rooms.update(now);
    serverModes.refresh(now);
    this.#modes.update(serverModes.all);
  }

  /** The first button joins the room of an invitation, or else an open arena. */
  #play() {
    const { room } = this.#invited;
    if (!room) showInAddressBar(undefined);
    this.#enter({ room });
  }

  #enterCode() {
    const room = plainCode(this.#code.value);
    if (!room) {
      this.#toast.announce("Type the code that the host sees in the lobby.");
      this.#code.focus();
      return;
    }
    this.#enter({ room });
    this.#typedCode = true;
  }

  /** @param {Omit<Ticket, "name">} way */
  #enter(way) {
    this.#typedCode = false;
    // A field that was never filled in must not replace a value that this release cannot read.
    if (this.#name.value || typeof this.#savedName.read() === "string") {
      this.#savedName.write(this.#name.value);
    }
    this.#join({ ...way, name: this.#name.value });
  }
}
