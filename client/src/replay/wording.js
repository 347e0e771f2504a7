// How recordings are named and described. All of it is text, whatever a file holds.

/** @import { Info, Summary } from "./types.js" */
import { capitalised } from "../model/catalog.js";
import { modeNamed } from "../model/modes.js";

/** In characters. Even at four bytes each, a file system has room for that many. */
const NAME_LENGTH = 50;

/** @param {number} seconds */
export function clockText(seconds) {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** @param {number} time Milliseconds since 1970. */
export function dateText(time) {
  return new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/** @param {number} bytes */
export function sizeText(bytes) {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/**
 * The title of a recording that has not been renamed.
 *
 * @param {Summary} summary
 */
export function titleOf({ mode, kind, name }) {
  return `${modeNamed(mode).label} ${kind === "match" ? "match" : "life"}${name ? ` · ${name}` : ""}`;
}

/**
 * @param {Summary} summary
 * @returns {string[]}
 */
export function factsOf({ kind, mode, recordedAt, seconds, winner, score, playerCount }) {
  const outcome =
    kind === "match"
      ? [winner ? `${winner} won` : "No result", `${playerCount} riders`]
      : [`${modeNamed(mode).scoreLabel} ${score}`];
  return [clockText(seconds), ...outcome, dateText(recordedAt)];
}

/**
 * What a kind of marker is called: an effect named `bigHit` is "Big hit".
 *
 * @param {string} kind
 * @param {Pick<Info, "onFoot">} info
 */
export function markerName(kind, { onFoot }) {
  if (kind === "kill" && onFoot) return "Knock-out";
  return capitalised(kind.replace(/\p{Lu}/gu, (capital) => ` ${capital.toLowerCase()}`).trim());
}

/**
 * A name that is safe on any file system: only letters and digits of the title are kept, so it has
 * no path, no second extension and no mark that turns the text around.
 *
 * @param {string} title
 * @param {number} recordedAt
 * @param {string} extension
 */
export function fileName(title, recordedAt, extension) {
  const words = title.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? ["replay"];
  const at = new Date(recordedAt);
  const [month, day, hour, minute] = [
    at.getMonth() + 1,
    at.getDate(),
    at.getHours(),
    at.getMinutes(),
  ].map((part) => String(part).padStart(2, "0"));
  const date = Number.isNaN(at.getTime())
    ? ""
    : `-${at.getFullYear()}${month}${day}-${hour}${minute}`;
  return `${[...words.join("-")].slice(0, NAME_LENGTH).join("")}${date}.${extension}`;
}

/** @param {unknown} error */
export function reasonOf(error) {
  return (error instanceof Error ? error.message : String(error)).replace(/\.$/, "");
}
