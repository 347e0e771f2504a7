// The server's HTTP routes. No call throws: a failure is a fault with a sentence for the player.

/** @import { Mode } from "../model/modes.js" */
/** @import { Invitation, RoomSettings, RoomSummary } from "./protocol.js" */

const TIMEOUT_MS = 10_000;

const UNREACHABLE = {
  code: "unreachable",
  message: "Cannot reach the server. Check your connection and try again.",
};

/**
 * @template T
 * @typedef {{value: T, fault?: undefined}
 *   | {value?: undefined, fault: {code: string, message: string}}} Answer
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
 * @param {Partial<RoomSettings>} [settings]
 * @returns {Promise<Answer<{code: string}>>}
 */
export function createRoom(settings = {}) {
  const headers = { "Content-Type": "application/json" };
  return request("api/rooms", { method: "POST", headers, body: JSON.stringify(settings) });
}

/** @returns {Promise<Answer<Mode[]>>} */
export function listModes() {
  return request("api/modes", { priority: "low" });
}

/** @returns {Promise<Answer<RoomSummary[]>>} */
export function listRooms() {
  return request("api/rooms");
}

/**
 * @param {string} code
 * @returns {Promise<Answer<RoomSummary>>}
 */
export function findRoom(code) {
  return request(`api/rooms/${encodeURIComponent(code)}`);
}

/**
 * @param {string} code
 * @returns {Promise<Answer<Invitation>>}
 */
export function fetchInvitation(code) {
  const query = new URLSearchParams({ page: location.href });
  return request(`api/rooms/${encodeURIComponent(code)}/invitation?${query}`);
}
