/** @import { Action, ClientMessage } from "../protocol.js" */
/** @import { State } from "../state.js" */
import { moveTimers, offers } from "../powers.js";

const REPEAT_MS = 50;

/**
 * How long before the end of a burst, as drawn, the next is asked for: the picture's delay, and as
 * much again for the network. More would burn length after the button is let go.
 */
const LEAD_MS = 220;

/** Sends jumps, dashes and shots, one for each press. The server judges whether they are possible. */
export class Actions {
  #repeater = 0;
  #state;
  #send;

  /**
   * @param {State} state
   * @param {(message: ClientMessage) => void} send
   */
  constructor(state, send) {
    this.#state = state;
    this.#send = send;
  }

  /** @param {Action} action A snake's dash goes on until it is released. */
  press(action) {
    if (!offers(this.#state.settings, action)) return;
    this.#send({ type: "action", action });
    if (action !== "dash" || !this.#state.hasSnakes) return;
    clearInterval(this.#repeater);
    this.#repeater = setInterval(() => this.#keepDashing(), REPEAT_MS);
  }

  /** @param {Action} action */
  release(action) {
    if (action === "dash") clearInterval(this.#repeater);
  }

  #keepDashing() {
    const { own, hasSnakes } = this.#state;
    if (!own?.alive || !hasSnakes) {
      this.release("dash");
    } else if (moveTimers(this.#state, own, "dash").cooldown.left < LEAD_MS) {
      // Naming the tick joins the bursts; one that arrived whenever it did would leave a stutter.
      this.#send({ type: "action", action: "dash", tick: own.powers.dashReady });
    }
  }
}
