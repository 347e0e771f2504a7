/** @import { Crash, State } from "../state.js" */
import { byId, element, KeyedList } from "./dom.js";
import { playerLabel } from "./label.js";

const LINES = 4;
const LINE_MS = 5000;

/**
 * @param {Crash} crash
 * @returns {(Node | string)[]}
 */
function describe({ victim, cause, blast, killer }) {
  if (killer) return [playerLabel(killer), blast ? " blew up " : " cut off ", playerLabel(victim)];
  if (blast)
    return [playerLabel(victim), cause === "own" ? " blew themselves up" : " was blown up"];
  const what = { border: " hit the border", own: " hit their own trail", other: " crashed" };
  return [playerLabel(victim), what[cause]];
}

/** The latest crashes, a line each. */
export class KillFeed {
  #lines = new KeyedList(byId("kill-feed"));

  /** @param {State} state */
  update({ crashes, time, ownId }) {
    const recent = crashes.slice(-LINES).filter((crash) => time - crash.time < LINE_MS);
    this.#lines.show(recent, (crash) =>
      element("li", crash.killer?.id === ownId ? "own-kill" : "", ...describe(crash)),
    );
  }
}
