/** @import { Ticket } from "../seat.js" */
/** @import { Sim } from "../sim/sim.js" */
/** @import { Toast } from "./toast.js" */
import { plainCode, roomOf } from "../address.js";
import { createRoom, findRoom } from "../api.js";
import { practiceFault } from "../sim/practice.js";
import { Stored } from "../storage.js";
import { byId, element, setShown, setText } from "./dom.js";
import { RoomList } from "./room_list.js";
import { describeRoom } from "./wording.js";

/** The first screen. When the address names a room, it is an invitation: a name and one button. */
export class Menu {
  root = byId("menu");
  primary = byId("play");
  #name = byId("name", HTMLInputElement);
  #code = byId("code", HTMLInputElement);
  #rooms = new RoomList((room) => this.#enter({ room }));
  /** @type {Stored<string>} */
  #savedName = new Stored("localStorage", "name");
  /** @type {string | undefined} */
  #invitedTo;
  /** Whether the last way in was a typed code, which may need mending. */
  #typedCode = false;
  #creating = false;
  #join;
  #toast;

  /**
   * @param {(ticket: Ticket) => void} join
   * @param {Toast} toast
   * @param {Sim} sim
   */
  constructor(join, toast, sim) {
    this.#join = join;
    this.#toast = toast;
    const name = this.#savedName.read();
    if (typeof name === "string") this.#name.value = name;

    byId("join").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#enter({ room: this.#invitedTo });
    });
    byId("join-code").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#enterCode();
    });
    byId("watch").addEventListener("click", () => this.#enter({ spectate: true }));
    byId("snake").addEventListener("click", () => this.#enter({ mode: "snake" }));
    byId("quick").addEventListener("click", () => this.#enter({ quick: true }));
    byId("create").addEventListener("click", () => this.#create());
    byId("practice").addEventListener("click", () => {
      const fault = practiceFault(sim);
      if (fault) toast.report(fault);
      else this.#enter({ practice: true });
    });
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
    const invitedTo = roomOf(location.href);
    if (invitedTo !== this.#invitedTo) this.#invite(invitedTo);
    if (!invitedTo) this.#rooms.update(now);
  }

  /** @param {string | undefined} code */
  async #invite(code) {
    this.#invitedTo = code;
    this.root.classList.toggle("invited", code !== undefined);
    setText(this.primary, code ? "Join room" : "Play now");
    if (!code) return;

    const facts = byId("invited-facts");
    setText(byId("invited-code"), code);
    setText(facts, "");
    const { value, fault } = await findRoom(code);
    if (code !== this.#invitedTo) return;
    facts.classList.toggle("warning", fault !== undefined);
    if (fault) facts.replaceChildren(fault.message);
    else if (!value.host) facts.replaceChildren(describeRoom(value));
    else facts.replaceChildren(element("bdi", "host", value.host), ` · ${describeRoom(value)}`);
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

  async #create() {
    if (this.#creating) return;
    this.#creating = true;
    const { value, fault } = await createRoom();
    this.#creating = false;
    if (fault) this.#toast.report(fault);
    // The player may have taken another way in meanwhile.
    else if (!this.root.hidden) this.#enter({ room: value.code });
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
