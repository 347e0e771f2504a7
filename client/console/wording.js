// How the console names things and says amounts.

/** @import { Ban, ListedRoom, ServerNode } from "./types.js" */
import { capitalised } from "../src/model/catalog.js";

const UNITS = [
  { label: "d", seconds: 86_400 },
  { label: "h", seconds: 3600 },
  { label: "min", seconds: 60 },
  { label: "s", seconds: 1 },
];

/** @type {Record<string, string>} */
const PHASES = {
  lobby: "in the lobby",
  countdown: "starting",
  round: "playing",
  roundOver: "round over",
  matchOver: "match over",
};

/** Node IDs are long and random, so their beginnings tell them apart. */
const NODE_ID_LENGTH = 8;

/**
 * A time in its two largest units, such as "3 h 20 min".
 *
 * @param {number} milliseconds
 */
export function timeSpan(milliseconds) {
  const seconds = Math.max(1, Math.round(milliseconds / 1000));
  const [large, small] = UNITS.filter((unit) => unit.seconds <= seconds);
  const whole = `${Math.floor(seconds / large.seconds)} ${large.label}`;
  const rest = small ? Math.floor((seconds % large.seconds) / small.seconds) : 0;
  return rest > 0 ? `${whole} ${rest} ${small.label}` : whole;
}

/**
 * Such as "1 room" or "1,000 rooms".
 *
 * @param {number} count
 * @param {string} singular
 */
export function amount(count, singular) {
  return `${count.toLocaleString("en")} ${singular}${count === 1 ? "" : "s"}`;
}

/** @param {...(string | false | undefined)} facts Those that are not strings are left out. */
export function listed(...facts) {
  return facts.filter(Boolean).join(" · ");
}

/**
 * Keeps a right-to-left name from reordering the words around it.
 *
 * @param {string} name
 */
export function isolated(name) {
  return `\u2068${name}\u2069`;
}

/**
 * The name of a room within a sentence.
 *
 * @param {ListedRoom} room
 */
export function roomName({ id, kind }) {
  return kind === "dropIn" ? id : `room ${id}`;
}

/** @param {ListedRoom} room */
export function modeName({ mode }) {
  return capitalised(mode);
}

/** @param {ServerNode} node */
export function nodeName({ id, url }) {
  return url ? `node ${id.slice(0, NODE_ID_LENGTH)}` : "this server";
}

/** @param {Ban} ban */
export function bannedName({ name, address, device }) {
  return name || address || `device ${device}`;
}

/** @param {string} phase */
export function phaseName(phase) {
  return PHASES[phase] ?? phase;
}
