/** @import { State } from "../model/state.js" */
/** @import { Rider } from "../model/rider.js" */
import { clampShare } from "../model/geometry.js";
import { meterColor, meterOf } from "../model/on_foot.js";
import { byId, setShown, setText } from "./dom.js";

/** The percentage at which the bar is full. A heavy hit then clears most of a floor. */
const FULL_BAR = 150;

/** The followed rider's meter, large. A picture of the whole arena follows nobody, and has none. */
export class Meter {
  #root = byId("meter");
  #percent = byId("meter-percent");
  /** @type {number | null} */
  #shown = null;

  /**
   * @param {State} state
   * @param {Rider | undefined} rider
   */
  update(state, rider) {
    const isFollowed = rider?.alive && !document.body.classList.contains("whole-arena");
    const percent = isFollowed ? meterOf(state, rider) : null;
    setShown(this.#root, percent !== null);
    if (percent === null || percent === this.#shown) return;
    this.#shown = percent;
    setText(this.#percent, percent);
    this.#root.style.setProperty("--look", meterColor(percent));
    this.#root.style.setProperty("--share", clampShare(percent / FULL_BAR).toFixed(2));
  }
}
