/** @import { Value } from "./fields.js" */
import { element, setShown } from "../dom.js";
import { Switch } from "./fields.js";

const TRADE = "Players' devices run the game: light on the server, but it trusts the players.";

/** The switch that makes a room a relay room, over what that trades. */
export class RelayField {
  root;
  #switch;

  /** @param {(value: Value) => void} change */
  constructor(change) {
    const trade = element("p", "tip", TRADE);
    trade.id = "relay-trade";
    this.#switch = new Switch("Relay room", change);
    this.#switch.root.id = "setting-relay";
    this.#switch.root.setAttribute("aria-describedby", trade.id);
    this.root = element("div", "", this.#switch.root, trade);
  }

  /**
   * Those who cannot change it see it only while it is on.
   *
   * @param {boolean} on
   * @param {boolean} editable
   */
  show(on, editable) {
    setShown(this.root, on || editable);
    this.#switch.show(on, editable);
  }
}
