/** @import { Look } from "../net/protocol.js" */
import { Stored } from "./storage.js";

/** @type {Stored<Look>} */
const saved = new Stored("localStorage", "look");

/** What was chosen on this page, in case storage is blocked. @type {Look} */
let chosen = {};

/** @param {unknown} value */
function shortText(value) {
  return typeof value === "string" && value.length <= 32 ? value : undefined;
}

/** @returns {Look} The colour and the shape that the player last picked. */
export function readLook() {
  const { color, shape } = { ...chosen, ...saved.readFields() };
  // The server passes over a colour or a shape that it does not have.
  return /** @type {Look} */ ({ color: shortText(color), shape: shortText(shape) });
}

/** @param {Look} change A field that it lacks stays as it is. */
export function writeLook(change) {
  chosen = { ...chosen, ...change };
  saved.writeFields(change);
}
