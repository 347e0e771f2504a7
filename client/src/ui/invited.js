import { findRoom } from "../net/api.js";
import { byId, element, setText } from "./dom.js";
import { describeRoom } from "./wording.js";

/** A room can fill, lock or close while its invitation is on the screen. */
const REFRESH_MS = 3000;

const GONE = "It has closed, or the link is wrong. Ask for a new link, or play without one.";
const LOCKED = "This server has a password, which you will be asked for.";

/** What the menu says of the room that the address names. */
export class Invited {
  #caption = /** @type {HTMLElement} */ (byId("invited").querySelector(".caption"));
  #facts = byId("invited-facts");
  /** @type {string | undefined} */
  #code;
  #gone = false;
  /** When to ask the server again, in local milliseconds. */
  #due = Infinity;

  /** The code of the room, unless there is none to join. */
  get room() {
    return this.#gone ? undefined : this.#code;
  }

  /**
   * @param {string | undefined} code
   * @param {number} now
   */
  update(code, now) {
    if (code !== this.#code) {
      this.#code = code;
      this.#gone = false;
      this.#due = now;
      setText(byId("invited-code"), code ?? "");
      setText(this.#facts, "");
    }
    setText(this.#caption, this.#gone ? "This room has gone" : "You are invited to room");
    // A room that has gone is not asked for again, since the server limits wrong codes.
    if (this.room && now >= this.#due) this.#refresh(this.room);
  }

  /** @param {string} code */
  async #refresh(code) {
    this.#due = Infinity;
    const { value, fault } = await findRoom(code);
    if (code !== this.#code) return;
    this.#due = performance.now() + REFRESH_MS;
    this.#gone = fault?.code === "room_not_found";

    const facts = this.#facts;
    facts.classList.toggle("warning", fault !== undefined);
    if (fault?.code === "password_needed") facts.replaceChildren(LOCKED);
    else if (fault) facts.replaceChildren(this.#gone ? GONE : fault.message);
    else if (!value.host) facts.replaceChildren(describeRoom(value));
    else facts.replaceChildren(element("bdi", "host", value.host), ` · ${describeRoom(value)}`);
  }
}
