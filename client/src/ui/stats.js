/** @import { Socket } from "../socket.js" */
/** @import { State } from "../state.js" */
import { byId, setShown, setText } from "./dom.js";

const SAMPLE_MS = 500;

/** The figures behind F3. */
export class Stats {
  #root = byId("stats");
  #frames = 0;
  #since = 0;

  toggle() {
    setShown(this.#root, this.#root.hidden === true);
  }

  /**
   * Call once for every frame.
   *
   * @param {State} state
   * @param {Socket | null} socket
   * @param {number} now
   */
  update(state, socket, now) {
    this.#frames++;
    if (now - this.#since < SAMPLE_MS) return;
    setText(byId("stat-fps"), Math.round((this.#frames * 1000) / (now - this.#since)));
    setText(byId("stat-rtt"), socket?.rtt ? `${Math.round(socket.rtt)} ms` : "–");
    setText(byId("stat-tick"), state.tick ?? "–");
    setText(byId("stat-bytes"), socket?.bytesPerSecond ?? 0);
    setText(
      byId("stat-walls"),
      [...state.riders.values()].reduce((sum, { trail }) => sum + trail.count, 0),
    );
    this.#frames = 0;
    this.#since = now;
  }
}
