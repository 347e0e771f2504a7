// Runs inside a frame of the grid, beside the ordinary page. It slows that page's links, and
// hands the grid its seat and state.

/** @import { Conditions } from "./delay.js" */
import { seat, state } from "../src/main.js";
import { slowDataChannels, slowWebSockets } from "./slow_links.js";

/** @typedef {{seat: typeof seat, state: typeof state, conditions: Conditions}} Inside */

/** @type {Conditions} */
const conditions = { delay: 0, jitter: 0 };

slowWebSockets(conditions);
slowDataChannels(conditions);

document.getElementById("hint")?.remove(); // it would cover the rider in so small a window
frameElement?.dispatchEvent(new CustomEvent("inside", { detail: { seat, state, conditions } }));
