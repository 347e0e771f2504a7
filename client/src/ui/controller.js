/** @import { Player } from "../model/roster.js" */
/** @import { State } from "../model/state.js" */
import { paintCycle } from "../draw/cycles.js";
import { paintFigure } from "../draw/on_foot/figure.js";
import { countdown } from "../model/match.js";
import { byId, setShown, setText } from "./dom.js";
import { absenceAt, scoreAt } from "./seat_wording.js";

const CRASH_BUZZ_MS = 150;

/** @param {State} state */
function statusOf(state) {
  const count = countdown(state);
  if (count !== null && state.own) return count > 0 ? String(count) : "Go!";
  if (state.room?.phase === "roundOver") return "Round over";
  if (state.own?.ghost) return "You are a ghost";
  return absenceAt(state, 0, "Tap");
}

/** What a phone shows in place of the arena while its player looks at the TV. */
export class Controller {
  #root = byId("controller");
  #cycle = byId("controller-cycle", HTMLCanvasElement);
  #name = byId("controller-name");
  #score = byId("controller-score");
  #scoreName = byId("controller-score-name");
  #status = byId("controller-status");
  /** @type {Player | undefined} */
  #player;
  #onFoot = false;
  #alive = false;

  constructor() {
    this.#cycle.addEventListener("contextrestored", () => {
      this.#player = undefined;
    });
  }

  /**
   * @param {boolean} shown
   * @param {State} state
   */
  update(shown, state) {
    setShown(this.#root, shown);
    const crashed = this.#alive && state.own?.alive === false;
    this.#alive = shown && state.own?.alive === true;
    if (!shown) return;
    // Chromium complains of a vibration that no touch has allowed, as after a reload.
    if (crashed && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(CRASH_BUZZ_MS);

    const player = state.roster.get(state.ownId);
    const onFoot = state.catalog.onFoot === true;
    if (player && (player !== this.#player || onFoot !== this.#onFoot)) {
      this.#onFoot = onFoot;
      this.#player = player;
      document.body.style.setProperty("--own", player.color);
      setText(this.#name, player.name);
      if (onFoot) paintFigure(this.#cycle, player.color);
      else paintCycle(this.#cycle, player.shape, player.color);
    }
    const { figure, name } = scoreAt(state, 0);
    setText(this.#score, figure);
    setText(this.#scoreName, name);
    setText(this.#status, statusOf(state));
    this.#root.classList.toggle("out", !this.#alive);
  }
}
