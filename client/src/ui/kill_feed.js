/** @import { State } from "../model/state.js" */

import { reportCrash } from "./crash_wording.js";
import { byId, element, KeyedList } from "./dom.js";
import { phrase } from "./label.js";

const LINES = 4;
const LINE_MS = 5000;

/** The latest crashes, a line each. */
export class KillFeed {
  #lines = new KeyedList(byId("kill-feed"));

  /** @param {State} state */
  update({ crashes, time, ownId }) {
    const recent = crashes.slice(-LINES).filter((crash) => time - crash.time < LINE_MS);
    this.#lines.show(recent, (crash) =>
      element("li", crash.killer?.id === ownId ? "own-kill" : "", ...phrase(reportCrash(crash))),
    );
  }
}
