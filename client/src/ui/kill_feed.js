/** @import { Crash, State } from "../state.js" */
import { byId, element, playerLabel } from "./dom.js";

const LINES = 4;
const LINE_MS = 5000;

/**
 * @param {Crash} crash
 * @returns {(Node | string)[]}
 */
function describe({ victim, cause, killer }) {
  if (killer) return [playerLabel(killer), " cut off ", playerLabel(victim)];
  const what = { border: " hit the border", own: " hit their own trail", other: " crashed" };
  return [playerLabel(victim), what[cause]];
}

/** The latest crashes, a line each. */
export class KillFeed {
  #root = byId("kill-feed");
  /** @type {Map<Crash, HTMLElement>} */
  #lines = new Map();

  /** @param {State} state */
  update({ crashes, time, ownId }) {
    const recent = crashes.slice(-LINES).filter((crash) => time - crash.time < LINE_MS);
    for (const [crash, line] of this.#lines) {
      if (recent.includes(crash)) continue;
      line.remove();
      this.#lines.delete(crash);
    }
    for (const crash of recent) {
      if (this.#lines.has(crash)) continue;
      const line = element("li", crash.killer?.id === ownId ? "own-kill" : "", ...describe(crash));
      this.#root.append(line);
      this.#lines.set(crash, line);
    }
  }
}
