/** @import { Action, ClientMessage } from "../net/protocol.js" */
/** @import { State } from "../model/state.js" */
/** @import { Rider } from "../model/rider.js" */
import { ghostMove, moveOn, offers } from "../model/catalog.js";
import { moveTimers, powerOf } from "../model/powers.js";

const REPEAT_MS = 50;

/**
 * How long before the end of a burst, as drawn, the next is asked for: the picture's delay, and as
 * much again for the network. More would go on with the move after the button is let go.
 */
const LEAD_MS = 220;
/** A predicted picture needs less lead, since an input is in time for the tick that is drawn. */
const PREDICTED_LEAD_MS = 2 * REPEAT_MS;

/** Sends one action for each press of a button. The server judges whether it is possible. */
export class Actions {
  /** The timer of each held button whose move repeats. @type {Map<Action, number>} */
  #repeaters = new Map();
  #state;
  #send;
  #rider;

  /**
   * @param {State} state
   * @param {(message: ClientMessage) => void} send
   * @param {() => Rider | undefined} [rider] The player's.
   */
  constructor(state, send, rider = () => state.own) {
    this.#rider = rider;
    this.#state = state;
    this.#send = send;
  }

  /** @param {Action} action A move that repeats goes on until it is released. */
  press(action) {
    const { catalog } = this.#state;
    const ghostRule = this.#rider()?.ghost ? ghostMove(catalog) : undefined;
    if (ghostRule) {
      this.#send({ type: "action", action: ghostRule.move.button });
      return;
    }
    if (!offers(catalog, action)) return;
    this.#send({ type: "action", action });
    if (!moveOn(catalog, action)?.move.repeats) return;
    this.release(action);
    const repeater = setInterval(() => this.#repeat(action), REPEAT_MS);
    this.#repeaters.set(action, repeater);
  }

  /** @param {Action} action */
  release(action) {
    clearInterval(this.#repeaters.get(action));
  }

  /** @param {Action} action */
  #repeat(action) {
    const own = this.#rider();
    const move = moveOn(this.#state.catalog, action)?.move;
    const lead = own?.foreseen ? PREDICTED_LEAD_MS : LEAD_MS;
    if (!own?.alive || !move?.repeats) {
      this.release(action);
    } else if (moveTimers(this.#state, own, move).cooldown.left < lead) {
      // Naming the tick joins the bursts; one that arrived whenever it did would leave a stutter.
      this.#send({ type: "action", action, tick: powerOf(own, move.ready) });
    }
  }
}
