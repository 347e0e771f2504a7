/** @import { PathStatus } from "../net/datagrams.js" */
/** @import { Socket } from "../net/socket.js" */
/** @import { State } from "../model/state.js" */

const UNKNOWN = "–";

/**
 * How a connection is doing, as text by label.
 *
 * @param {State} state
 * @param {Socket | null} socket
 */
export function figuresOf(state, socket) {
  const stats = socket?.predictor?.stats();
  const predicting = stats && state.lead > 0;
  const timed = socket && socket.rtt !== null;
  const path = socket?.path ?? null;
  const share = stats?.compared ? (100 * stats.corrected) / stats.compared : 0;
  return {
    RTT: timed ? `${Math.round(socket.rtt ?? 0)} ms` : UNKNOWN,
    Jitter: timed ? `${Math.round(socket.jitter)} ms` : UNKNOWN,
    "Input lead": predicting ? `${stats.lead.toFixed(1)} ticks` : UNKNOWN,
    "To spare":
      predicting && socket?.predictor?.hasInput
        ? `${stats.early} ${stats.early === 1 ? "tick" : "ticks"}`
        : UNKNOWN,
    "Clock nudge": predicting ? `${Math.round(100 * stats.nudge)}%` : UNKNOWN,
    Tick: String(state.tick ?? UNKNOWN),
    Corrections: stats ? `${stats.corrected} (${share.toFixed(1)}%)` : UNKNOWN,
    "Bytes/s": String(socket?.bytesPerSecond ?? UNKNOWN),
    Codec: socket ? (socket.binary ? "Binary" : "JSON") : UNKNOWN,
    Path: socket ? pathName(path) : UNKNOWN,
    Loss: path?.down ? `${Math.round(100 * path.loss)}%` : UNKNOWN,
  };
}

/** @param {PathStatus | null} path */
function pathName(path) {
  if (path?.down && path.up) return "Datagrams";
  if (path?.down || path?.up) return path.down ? "Datagrams in" : "Datagrams out";
  return "WebSocket";
}

/** @param {number} checksum */
export function hex(checksum) {
  return checksum.toString(16).padStart(8, "0");
}
