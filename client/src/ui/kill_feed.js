/** @import { CrashLine, FeatLine } from "../model/kill_news.js" */
/** @import { State } from "../model/state.js" */

import { KillNews } from "../model/kill_news.js";
import { reportCrash } from "./crash_wording.js";
import { byId, element, KeyedList } from "./dom.js";
import { phrase, playerLabel } from "./label.js";
import { ghostMark } from "./marks.js";

const LINES = 4;

/**
 * @param {CrashLine | FeatLine} line
 * @param {State} state
 */
function show(line, state) {
  if ("announcement" in line) {
    return element(
      "li",
      "feat",
      playerLabel(line.player),
      " ",
      element("b", "", line.announcement),
    );
  }
  const { crash, byGhost, pay } = line;
  const isOwn = crash.killer !== null && state.isMine(crash.killer.id);
  const item = element("li", isOwn ? "own-kill" : "", ...phrase(reportCrash(crash)));
  if (byGhost) item.prepend(ghostMark(), " ");
  if (pay) item.append(" ", element("b", "pay", pay));
  return item;
}

/** The latest crashes and streaks, a line each. */
export class KillFeed {
  #news = new KillNews();
  #lines = new KeyedList(byId("kill-feed"));

  /** @param {State} state */
  update(state) {
    this.#news.update(state);
    this.#lines.show(this.#news.lines.slice(-LINES), (line) => show(line, state));
  }
}
