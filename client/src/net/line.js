// What carries a connection's frames: a WebSocket here, or a room in the tab in sim/practice.js.

/**
 * @typedef {object} Line
 * @property {(frame: string | Uint8Array<ArrayBuffer>) => void} send Dropped unless it is open.
 * @property {() => void} close Nothing more is heard afterwards.
 */

/**
 * @typedef {object} LineListener
 * @property {() => void} opened
 * @property {(frame: string | ArrayBuffer) => void} received
 * @property {() => void} closed
 */

/**
 * Without `room`, `quick` or `practice`, an open arena: of `mode`, or else of the server's own.
 * A quick match can have a `mode` too.
 *
 * @typedef {{room?: string, quick?: boolean, mode?: string, practice?: boolean}} Destination
 */

/**
 * The address of the socket beside a page.
 *
 * @param {string} pageUrl
 * @param {Destination} destination
 */
export function socketUrl(pageUrl, { room, quick, mode }) {
  const url = new URL("socket", pageUrl);
  url.protocol = url.protocol === "https:" ? "wss:" : "ws:";
  if (room) url.searchParams.set("room", room);
  if (!room && quick) url.searchParams.set("quick", "1");
  if (!room && mode) url.searchParams.set("mode", mode);
  return url.href;
}

const PROBE_TIMEOUT_MS = 5000;

/** Whether the server can be reached over HTTP. A proxy that cannot reach it answers with a 5xx. */
export async function serverAnswers() {
  try {
    const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
    const response = await fetch("healthz", { method: "HEAD", cache: "no-store", signal });
    return response.status < 500;
  } catch {
    return false;
  }
}

/** One that `openEarly` has opened, and nobody has taken yet. @type {WebSocket | null} */
let early = null;

/**
 * Starts a socket's handshakes while the code that will use it is still on its way. It sends no
 * login, so no rider spawns before its player can see it.
 *
 * @param {string} url
 */
export function openEarly(url) {
  early?.close();
  early = new WebSocket(url);
}

/** @param {string} url */
function takeOrOpen(url) {
  const socket = early;
  early = null;
  if (socket?.url === url && socket.readyState <= WebSocket.OPEN) return socket;
  socket?.close();
  return new WebSocket(url);
}

/**
 * @param {string} url
 * @param {LineListener} listener
 * @returns {Line}
 */
export function openWebSocket(url, listener) {
  const socket = takeOrOpen(url);
  // An early socket's event has passed. As for any other, nothing is heard during this call.
  if (socket.readyState === WebSocket.OPEN) {
    queueMicrotask(() => socket.dispatchEvent(new Event("open")));
  }
  socket.binaryType = "arraybuffer";
  socket.onopen = () => listener.opened();
  socket.onmessage = (event) => listener.received(event.data);
  socket.onclose = () => listener.closed();
  return {
    send(frame) {
      if (socket.readyState === WebSocket.OPEN) socket.send(frame);
    },
    close() {
      socket.onopen = null;
      socket.onmessage = null;
      socket.onclose = null;
      socket.close();
    },
  };
}
