/** @import { PathStatus } from "../net/datagrams.js" */
/** @import { PredictorStats, RelayStats } from "../sim/predictor.js" */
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
  return {
    RTT: timed ? `${Math.round(socket.rtt ?? 0)} ms` : UNKNOWN,
    Jitter: timed ? `${Math.round(socket.jitter)} ms` : UNKNOWN,
    "Input lead": predicting ? `${stats.lead.toFixed(1)} ticks` : UNKNOWN,
    "To spare": predicting && socket?.predictor?.hasInput ? ticksText(stats.early) : UNKNOWN,
    "Clock nudge": predicting ? `${Math.round(100 * stats.nudge)}%` : UNKNOWN,
    "Bytes/s": String(socket?.bytesPerSecond ?? UNKNOWN),
    ...(stats?.relay ? relayFigures(stats.relay) : serverFigures(state, socket, stats)),
  };
}

/** @param {RelayStats} stats */
function relayFigures({ verified, delay, rollbacks, depth, restores }) {
  return {
    "Verified tick": String(verified),
    "Input delay": `${delay.toFixed(1)} ticks`,
    Rollbacks: String(rollbacks),
    "Latest rollback": rollbacks > 0 ? ticksText(depth) : UNKNOWN,
    Restores: String(restores),
  };
}

/**
 * The figures of a room that the server runs.
 *
 * @param {State} state
 * @param {Socket | null} socket
 * @param {PredictorStats | null | undefined} stats
 */
function serverFigures(state, socket, stats) {
  const path = socket?.path ?? null;
  const share = stats?.compared ? (100 * stats.corrected) / stats.compared : 0;
  return {
    Tick: String(state.tick ?? UNKNOWN),
    Corrections: stats ? `${stats.corrected} (${share.toFixed(1)}%)` : UNKNOWN,
    Codec: socket ? (socket.binary ? "Binary" : "JSON") : UNKNOWN,
    Path: socket ? pathName(path) : UNKNOWN,
    Loss: path?.down ? `${Math.round(100 * path.loss)}%` : UNKNOWN,
  };
}

/** @param {number} ticks A whole number. */
function ticksText(ticks) {
  return `${ticks} ${ticks === 1 ? "tick" : "ticks"}`;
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
