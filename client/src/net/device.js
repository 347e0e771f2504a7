import { Stored } from "../tab/storage.js";

/** Nothing shorter is a secret, and the server takes nothing longer. */
const SECRET = /^[\w-]{16,128}$/;
const RANDOM_BYTES = 16;

/** Stands in for the stored secret while storage is blocked or full. */
let secretOfThisPage = "";

/** Plain HTTP has no `crypto.randomUUID`, but it does have `getRandomValues`. */
function newSecret() {
  const bytes = crypto.getRandomValues(new Uint8Array(RANDOM_BYTES));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The secret by which a server knows this browser again. It goes to that server and nowhere else. */
export function deviceSecret() {
  // Where only localStorage is blocked, the tab's own storage still outlasts a reload.
  const places = [new Stored("localStorage", "device"), new Stored("sessionStorage", "device")];
  // The frames of /dev share localStorage, but each plays a person of its own.
  if (globalThis.frameElement?.getAttribute("name")) places.shift();

  for (const place of places) {
    const stored = place.read();
    if (typeof stored === "string" && SECRET.test(stored)) return stored;
    secretOfThisPage ||= newSecret();
    place.write(secretOfThisPage);
    if (place.read() === secretOfThisPage) break;
  }
  return secretOfThisPage;
}
