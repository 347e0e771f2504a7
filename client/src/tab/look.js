import { Stored } from "./storage.js";

/** @typedef {{color?: string, shape?: string}} ChosenLook The server picks what is missing. */

/** @type {Stored<ChosenLook>} */
const saved = new Stored("localStorage", "look");

/** What was chosen on this page, in case storage is blocked. @type {ChosenLook} */
let chosen = {};

/** @param {unknown} value */
function shortText(value) {
  return typeof value === "string" && value.length <= 32 ? value : undefined;
}

/** @returns {ChosenLook} The colour and the shape that the player last picked. */
export function readLook() {
  const { color, shape } = { ...chosen, ...saved.readFields() };
  return { color: shortText(color), shape: shortText(shape) };
}

/** @param {ChosenLook} change A field that it lacks stays as it is. */
export function writeLook(change) {
  chosen = { ...chosen, ...change };
  saved.writeFields(change);
}
