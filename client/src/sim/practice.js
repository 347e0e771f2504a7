/** @import { Line, LineListener } from "../net/line.js" */
/** @import { Mode } from "../model/modes.js" */
/** @import { Instance } from "./instance.js" */
/** @import { Sim } from "./sim.js" */
import { pausePlayTime, playTime, resetPlayTime } from "../time/play_time.js";

/** Half a tick, in milliseconds. The room knows which ticks are due. */
const RUN_MS = 8;

/**
 * Why there can be no practice, or null if there can.
 *
 * @param {Sim} sim
 */
export function practiceFault({ status }) {
  if (status === "ready") return null;
  const message =
    status === "loading"
      ? "Practice is still downloading. Try again in a moment."
      : "Practice needs the game's WebAssembly file, which did not load or has stopped. Reload the page to try again.";
  return { type: "error", code: "no_practice", message };
}

/** @type {Mode[]} */
let knownModes = [];

/**
 * The modes that are built into the sim, and so can be played in Practice and in a relay room. There
 * are none until the sim has loaded.
 *
 * @param {Sim} sim
 */
export function builtinModes(sim) {
  if (knownModes.length === 0) {
    knownModes = sim.use((go) => go.json(go.exports.modes())) ?? knownModes;
  }
  return knownModes;
}

/**
 * A line to a new room that runs in this tab.
 *
 * @param {Sim} sim
 * @param {LineListener} listener
 * @returns {Line}
 */
export function openPractice(sim, listener) {
  let open = true;
  /** As on a socket, nothing is heard in the middle of a call. @param {() => void} event */
  const later = (event) =>
    queueMicrotask(() => {
      if (open) event();
    });

  /** @param {(go: Instance) => number} call One that gives a list of messages. */
  const hear = (call) => {
    const messages = sim.use((go) => go.json(call(go)));
    if (!messages) later(listener.closed);
    for (const message of messages ?? []) later(() => listener.received(JSON.stringify(message)));
  };
  const run = () => {
    // A hidden tab gets no frames, so the screens cannot pause it. They end the pause on its return.
    if (globalThis.document?.hidden) pausePlayTime(true);
    hear((go) => go.exports.practiceRun(playTime()));
  };

  const fault = practiceFault(sim);
  sim.use((go) => go.exports.practiceOpen(Math.random() * 2 ** 31, playTime()));
  const timer = setInterval(run, RUN_MS);
  later(fault ? () => listener.received(JSON.stringify(fault)) : listener.opened);

  return {
    send(frame) {
      if (!open || typeof frame !== "string") return;
      // The room catches up first, or it would answer a ping with a tick that is already past.
      run();
      hear((go) => {
        go.write(frame);
        return go.exports.practiceSend();
      });
    },
    close() {
      open = false;
      clearInterval(timer);
      resetPlayTime();
    },
  };
}
