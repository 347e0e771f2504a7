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

/**
 * @param {string} url
 * @param {LineListener} listener
 * @returns {Line}
 */
export function openWebSocket(url, listener) {
  const socket = new WebSocket(url);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => listener.opened();
  socket.onmessage = (event) => listener.received(event.data);
  socket.onclose = () => listener.closed();
  return {
    send(frame) {
      if (socket.readyState === WebSocket.OPEN) socket.send(frame);
    },
    close() {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}
