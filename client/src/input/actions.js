/** @import { Action, ClientMessage } from "../protocol.js" */
/** @import { State } from "../state.js" */
import { moveTimers, offers } from "../powers.js";

const REPEAT_MS = 50;

/**
 * How long before the end of a burst, as drawn, the next is asked for: the picture's delay, and as
 * much again for the network. More would burn length after the button is let go.
 */
const LEAD_MS = 220;
/** Likewise in a predicted picture, where an input is in time for the tick that is drawn. */
const PREDICTED_LEAD_MS = 2 * REPEAT_MS;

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
    const lead = own?.foreseen ? PREDICTED_LEAD_MS : LEAD_MS;
    if (!own?.alive || !hasSnakes) {
      this.release("dash");
    } else if (moveTimers(this.#state, own, "dash").cooldown.left < lead) {
      // Naming the tick joins the bursts; one that arrived whenever it did would leave a stutter.
      this.#send({ type: "action", action: "dash", tick: (own.foreseen ?? own.powers).dashReady });
    }
  }
}
