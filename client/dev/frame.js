// Runs inside a frame of the grid, beside the ordinary page. It slows that page's sockets, and
// hands the grid its seat and state.

/** @import { Conditions } from "./delay.js" */
import { seat, state } from "../src/main.js";
import { Delay } from "./delay.js";

/** @typedef {{seat: typeof seat, state: typeof state, conditions: Conditions}} Inside */

/** @type {Conditions} */
const conditions = { delay: 0, jitter: 0 };

globalThis.WebSocket = class extends WebSocket {
  #up = new Delay(conditions);
  #down = new Delay(conditions);

  /** @param {string | URL} url */
  constructor(url) {
    super(url);
    // These listeners are the first, so they can keep an event from the page's until it is due.
    for (const type of ["message", "close"]) {
      this.addEventListener(type, (event) => {
        if (!event.isTrusted) return;
        event.stopImmediatePropagation();
        const { data } = /** @type {MessageEvent} */ (event);
        this.#down.pass(() => this.dispatchEvent(new MessageEvent(type, { data })));
      });
    }
  }

  /** @param {Parameters<WebSocket["send"]>[0]} data */
  send(data) {
    this.#up.pass(() => this.readyState === WebSocket.OPEN && super.send(data));
  }

  close() {
    this.#up.pass(() => super.close()); // behind a logout
  }
};

document.getElementById("hint")?.remove(); // it would cover the rider in so small a window
frameElement?.dispatchEvent(new CustomEvent("inside", { detail: { seat, state, conditions } }));
