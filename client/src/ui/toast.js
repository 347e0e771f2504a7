/** @import { Fault } from "../protocol.js" */
import { byId, setShown, setText } from "./dom.js";

const SHOWN_MS = 6000;

/** Reports a fault that does not interrupt the game. */
export class Toast {
  #root = byId("toast");
  #timer = 0;

  /** @param {Fault} fault */
  report({ code, message }) {
    // The death dialog explains this one, and for as long as it applies.
    if (code === "idle") return;
    const advice = "The server did not understand this page. Reload if the game misbehaves.";
    setText(this.#root, code === "bad_message" ? advice : message);
    setShown(this.#root, true);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => setShown(this.#root, false), SHOWN_MS);
  }
}
