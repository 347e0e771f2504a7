// The server's HTTP routes. No call throws: a failure is a fault with a sentence for the player.

/** @import { ScoreTables } from "../model/high_scores.js" */
/** @import { Mode } from "../model/modes.js" */
/** @import { Fault, Invitation, RoomSettings, RoomSummary } from "./protocol.js" */
import { password } from "./password.js";

const TIMEOUT_MS = 10_000;

const UNREACHABLE = {
  code: "unreachable",
  message: "Cannot reach the server. Check your connection and try again.",
};

/**
 * @template T
 * @typedef {{value: T, fault?: undefined}
 *   | {value?: undefined, fault: Omit<Fault, "type">}} Answer
 */

/**
 * @template T
 * @param {string} path
 * @param {RequestInit} [init]
 * @returns {Promise<Answer<T>>}
 */
async function request(path, init) {
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(path, { cache: "no-store", signal, ...init });
    const body = await response.json();
    if (response.ok) return { value: body };
    // A proxy's errors are not in the server's form.
    return { fault: typeof body.message === "string" ? body : UNREACHABLE };
  } catch {
    return { fault: UNREACHABLE };
  }
}

/**
 * Asks for a route under api/rooms, which need the password if the server has one.
 *
 * @template T
 * @param {string} path
 * @param {RequestInit} [init]
 * @returns {Promise<Answer<T>>}
 */
async function requestRooms(path, init = {}, sent = password.text) {
  const headers = new Headers(init.headers);
  // A header holds only ASCII. Half a surrogate pair would make the encoding throw.
  if (sent) {
    headers.set("X-Tronio-Password", encodeURIComponent(sent.replace(/\p{Cs}/gu, "\ufffd")));
  }
  /** @type {Answer<T>} */
  const answer = await request(`api/rooms${path}`, { ...init, headers });
  if (answer.fault?.code === "password_needed") password.refused(sent);
  return answer;
}

/**
 * @param {Partial<RoomSettings>} [settings]
 * @param {string} [device] The secret by which a ban applies.
 * @returns {Promise<Answer<{code: string}>>}
 */
export function createRoom(settings = {}, device = "") {
  const headers = { "Content-Type": "application/json", "X-Tronio-Device": device };
  return requestRooms("", { method: "POST", headers, body: JSON.stringify(settings) });
}

/** @returns {Promise<Answer<Mode[]>>} */
export function listModes() {
  return request("api/modes", { priority: "low" });
}

/** @returns {Promise<Answer<ScoreTables[]>>} */
export function listScores() {
  return request("api/scores", { priority: "low" });
}

/**
 * @param {string} [typed] A password to try, in place of the one that is remembered.
 * @returns {Promise<Answer<RoomSummary[]>>}
 */
export function listRooms(typed) {
  return requestRooms("", {}, typed);
}

/**
 * @param {string} code
 * @returns {Promise<Answer<RoomSummary>>}
 */
export function findRoom(code) {
  return requestRooms(`/${encodeURIComponent(code)}`);
}

/**
 * @param {string} code
 * @returns {Promise<Answer<Invitation>>}
 */
export function fetchInvitation(code) {
  const query = new URLSearchParams({ page: location.href });
  return requestRooms(`/${encodeURIComponent(code)}/invitation?${query}`);
}
