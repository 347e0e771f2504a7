// The operator's routes. No call throws: a failure is a fault with a sentence for the operator.

/** @import { Answer } from "./types.js" */
import { token } from "./token.js";

const TIMEOUT_MS = 10_000;
/** A browser refuses to put anything else in a header. */
const PRINTABLE_ASCII = /^[ -~]+$/;

const UNREACHABLE = { code: "unreachable", message: "Cannot reach the server." };
const UNAUTHORIZED = { code: "unauthorized", message: "The token is missing or wrong." };

/**
 * @template T
 * @param {"GET" | "POST" | "DELETE"} method
 * @param {string[]} path The segments after `api/`.
 * @param {object} [body]
 * @param {number} [workMs] How long the server is meant to take.
 * @returns {Promise<Answer<T>>}
 */
export async function request(method, path, body, workMs = 0) {
  if (!PRINTABLE_ASCII.test(token())) return { fault: UNAUTHORIZED };
  try {
    const response = await fetch(`api/${path.map(encodeURIComponent).join("/")}`, {
      method,
      headers: { Authorization: `Bearer ${token()}`, "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
      cache: "no-store",
      signal: AbortSignal.timeout(workMs + TIMEOUT_MS),
    });
    if (response.ok) return { value: await response.json() };
    return { fault: await faultOf(response) };
  } catch {
    return { fault: UNREACHABLE };
  }
}

/** @param {Response} response */
async function faultOf(response) {
  const body = await response.json().catch(() => null);
  if (typeof body?.message === "string") return body;
  // A proxy's errors are not in the server's form.
  return { ...UNREACHABLE, message: `Cannot reach the server: status ${response.status}.` };
}
