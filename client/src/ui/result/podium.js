/** @import { Step } from "../../model/result.js" */
/** @import { Result, Scoring } from "../../net/protocol.js" */
import { podiumOf } from "../../model/result.js";
import { cyclePicture, figurePicture } from "../cycle_picture.js";
import { element } from "../dom.js";
import { playerLabel } from "../label.js";
import { counted } from "../wording.js";

/** How many of a team stand on its step. */
const RIDERS_SHOWN = 3;
/** Enough pixels for a step on a 4K screen. */
const PICTURE_WIDTH = 384;

/**
 * @param {Step} step
 * @param {Scoring} scoring
 * @param {boolean} onFoot
 */
function showStep(step, scoring, onFoot) {
  const { place, who, riders } = step;
  const cycles = riders
    .slice(0, RIDERS_SHOWN)
    .map(({ shape = "cycle", color }) =>
      onFoot ? figurePicture(color, PICTURE_WIDTH) : cyclePicture(shape, color, PICTURE_WIDTH),
    );
  const earned = element("span", "", counted(step[scoring], scoring));
  const block = element("div", "block", element("b", "", String(place)), earned);
  const item = element("li", "", element("div", "cycles", ...cycles), playerLabel(who), block);
  item.dataset.place = String(place);
  item.style.setProperty("--player", who.color);
  return item;
}

/**
 * The steps of a result's podium, best first. The style sheet puts the best in the middle.
 *
 * @param {Result} result
 * @param {boolean} onFoot
 */
export function podiumSteps(result, onFoot) {
  // A match that was called off has nobody to honour.
  if (result.ending === "walkover" && !result.winnerId) return [];
  return podiumOf(result).map((step) => showStep(step, result.scoring, onFoot));
}
