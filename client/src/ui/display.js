/** @import { State } from "../model/state.js" */
/** @import { Couch } from "../net/couch.js" */
/** @import { Seat } from "../net/seat.js" */
import { isHost } from "../model/match.js";
import { hasFreeSeat, hasTV } from "../model/seats.js";
import { Stored } from "../tab/storage.js";
import { setAttribute, setShown } from "./dom.js";

/** @param {string} command */
function buttonsOf(command) {
  /** @type {NodeListOf<HTMLElement>} */
  const buttons = document.querySelectorAll(`[data-command=${command}]`);
  return buttons;
}

/** What this screen is for: one player, several, a TV or a controller. It offers the ways between them. */
export class Display {
  /** @type {Stored<boolean>} */
  #saved = new Stored("sessionStorage", "controller");
  #wantsController = this.#saved.read() === true;
  #touch = matchMedia("(any-pointer: coarse)");
  #controllerButtons = buttonsOf("controller");
  #tvButtons = buttonsOf("tv");
  #seatButtons = buttonsOf("take-seat");
  #parts;

  /** @param {{seat: Seat, state: State, couch: Couch}} parts */
  constructor(parts) {
    this.#parts = parts;
  }

  get tv() {
    return this.#parts.seat.ticket?.tv === true;
  }

  /** Whether several players ride in one picture. */
  get shared() {
    return this.#parts.couch.players.length > 0;
  }

  /** The arena comes back by itself while the TV is away, since nobody could ride blind. */
  get controller() {
    return this.#wantsController && this.#canControl;
  }

  get #canControl() {
    const { seat, state } = this.#parts;
    const hasSeat = seat.status === "seated" || seat.status === "lost";
    return hasSeat && !seat.spectating && !this.shared && hasTV(state);
  }

  toggleController() {
    this.#wantsController = !this.#wantsController;
    this.#saved.write(this.#wantsController);
  }

  update() {
    const { seat, state } = this.#parts;
    const { body } = document;
    if (this.tv) setAttribute(body, "data-screen", "tv");
    else if (this.controller) setAttribute(body, "data-screen", "controller");
    else body.removeAttribute("data-screen");
    body.classList.toggle("couch", this.shared);

    for (const button of this.#controllerButtons) {
      setShown(button, this.controller || (this.#canControl && this.#touch.matches));
      if (button.matches(".switch")) setAttribute(button, "aria-pressed", this.controller);
    }
    // Either change is a new login, which would cost a host the role, and which a locked room refuses.
    const mayChange = seat.spectating && state.room?.locked === false && !isHost(state);
    for (const button of this.#tvButtons) {
      setShown(button, mayChange);
      setAttribute(button, "aria-pressed", this.tv);
    }
    for (const button of this.#seatButtons) setShown(button, mayChange && hasFreeSeat(state));
  }
}
