/** @import { Ticket } from "../seat.js" */
import { Stored } from "../storage.js";
import { byId, setShown } from "./dom.js";

/** The first screen. */
export class Menu {
  root = byId("menu");
  primary = byId("play");
  #name = byId("name", HTMLInputElement);

  /** @param {(ticket: Ticket) => void} join */
  constructor(join) {
    /** @type {Stored<string>} */
    const savedName = new Stored("localStorage", "name");
    this.#name.value = savedName.read() ?? "";

    byId("join", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      this.#name.blur(); // puts a phone's keyboard away
      savedName.write(this.#name.value);
      join({ name: this.#name.value, spectate: event.submitter?.id === "watch" });
    });
  }

  /** @param {boolean} shown */
  update(shown) {
    // On a phone the focus would raise the keyboard over the menu.
    if (setShown(this.root, shown) && !matchMedia("(pointer: coarse)").matches) this.#name.focus();
  }
}
