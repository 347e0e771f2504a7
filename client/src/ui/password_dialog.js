/** @import { Seat } from "../net/seat.js" */
import { listRooms } from "../net/api.js";
import { password } from "../net/password.js";
import { byId, setAttribute, setShown, setText } from "./dom.js";

const NEEDED = "This server has a password. Ask whoever runs it.";
const CHANGED = "The server's password has changed. Ask whoever runs it for the new one.";
const WRONG = "That is not the password.";

/** Asks for the server's password: when it has kept the player out, and on request from the menu. */
export class PasswordDialog {
  root = byId("password");
  primary = byId("password-enter");
  opening = byId("password-field", HTMLInputElement);
  #problem = byId("password-problem");
  #requested = false;
  #checking = false;
  #seat;
  #leave;
  #accepted;

  /**
   * @param {Seat} seat
   * @param {{leave: () => void, accepted: () => void}} outcomes
   */
  constructor(seat, { leave, accepted }) {
    this.#seat = seat;
    this.#leave = leave;
    this.#accepted = accepted;
    byId("password-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#check(this.opening.value);
    });
  }

  get #keptOut() {
    return this.#seat.refusal?.code === "password_needed";
  }

  open() {
    this.#requested = true;
  }

  close() {
    this.#requested = false;
    if (this.#keptOut) this.#leave();
  }

  update() {
    if (!setShown(this.root, this.#requested || this.#keptOut)) return;
    setText(byId("password-text"), password.changed ? CHANGED : NEEDED);
    this.opening.value = "";
    this.#complain("");
  }

  /** @param {string} typed It is remembered only if the server takes it. */
  async #check(typed) {
    if (this.#checking) return;
    this.#checking = true;
    this.#complain("");
    const { fault } = await listRooms(typed);
    this.#checking = false;
    if (fault) {
      this.#complain(fault.code === "password_needed" ? WRONG : fault.message);
      this.opening.focus();
      this.opening.select();
      return;
    }

    password.remember(typed);
    this.opening.value = "";
    this.#requested = false;
    if (this.#keptOut) this.#seat.retry();
    this.#accepted();
  }

  /** @param {string} problem */
  #complain(problem) {
    setText(this.#problem, problem);
    setAttribute(this.opening, "aria-invalid", problem === WRONG);
  }
}
