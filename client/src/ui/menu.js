/** @import { Ticket } from "../net/ticket.js" */
/** @import { Toast } from "./toast.js" */

import { serverModes } from "../model/modes.js";
import { plainCode, roomOf, showInAddressBar } from "../net/address.js";
import { Stored } from "../tab/storage.js";
import { byId, setShown, setText } from "./dom.js";
import { Invited } from "./invited.js";
import { ModeButtons } from "./mode_buttons.js";
import { RoomList } from "./room_list.js";

/** A screen that a roomful of people could watch. styles/menu.css offers Host on TV on the same. */
const BIG_SCREEN = "(min-width: 900px) and (min-height: 500px)";
const TV_NAME = "TV";

/** The first screen. When the address names a room, it is an invitation: a name, Join and Watch. */
export class Menu {
  root = byId("menu");
  primary = byId("play");
  #name = byId("name", HTMLInputElement);
  #code = byId("code", HTMLInputElement);
  #rooms = new RoomList((room) => this.#enter({ room }));
  #modes = new ModeButtons((way) => this.#enter(way));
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
      this.#enterCode({});
    });
    byId("watch").addEventListener("click", () => this.#watch());
    byId("host-tv").addEventListener("click", () => {
      this.#enter({ create: true, spectate: true, tv: true }, TV_NAME);
    });
    byId("quick").addEventListener("click", () => this.#enter({ quick: true }));
    byId("create").addEventListener("click", () => this.#enter({ create: true }));
    byId("practice").addEventListener("click", () => this.#enter({ practice: true }));
  }

  /** Whether something has been typed that a reload would lose. */
  get hasDraft() {
    return this.#code.value !== "" || this.#name.value !== (this.#savedName.read() ?? "");
  }

  get isInvitation() {
    return this.root.classList.contains("invited");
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
    setShown(byId("watch"), !code || this.#invited.room !== undefined);
    if (!code) this.#rooms.update(now);
    serverModes.refresh(now);
    this.#modes.update(serverModes.all);
  }

  refreshRooms() {
    this.#rooms.expire();
  }

  /** The first button joins the room of an invitation, or else an open arena. */
  #play() {
    const { room } = this.#invited;
    if (!room) showInAddressBar(undefined);
    this.#enter({ room });
  }

  /** Watches the room of an invitation or of a typed code, or else an open arena. */
  #watch() {
    const { room } = this.#invited;
    const watching = { spectate: true, tv: matchMedia(BIG_SCREEN).matches || undefined };
    if (room) this.#enter({ ...watching, room });
    else if (this.#code.value.trim()) this.#enterCode(watching);
    else this.#enter({ spectate: true });
  }

  /** @param {Pick<Ticket, "spectate" | "tv">} role */
  #enterCode(role) {
    const room = plainCode(this.#code.value);
    if (!room) {
      this.#toast.announce("Type the code that the host sees in the lobby.");
      this.#code.focus();
      return;
    }
    this.#enter({ ...role, room });
    this.#typedCode = true;
  }

  /**
   * @param {Omit<Ticket, "name">} way
   * @param {string} [name]
   */
  #enter(way, name = this.#name.value || (way.tv ? TV_NAME : "")) {
    this.#typedCode = false;
    // A field that was never filled in must not replace a value that this release cannot read.
    if (this.#name.value || typeof this.#savedName.read() === "string") {
      this.#savedName.write(this.#name.value);
    }
    this.#join({ ...way, name });
  }
}
