/** @import { Seat } from "../net/seat.js" */
/** @import { Check } from "../sim/predictor.js" */
/** @import { Sim } from "../sim/sim.js" */
/** @import { State } from "../model/state.js" */

import { latestChecks } from "../model/checksum.js";
import { byId, element, setShown } from "./dom.js";
import { FigureList } from "./figure_list.js";
import { figuresOf, hex } from "./figures.js";

const SAMPLE_MS = 500;
const CHECKS_SHOWN = 3;

/** @param {Check} check */
function checkRow({ tick, server, client }) {
  const same = server === client;
  const cells = [String(tick), hex(server), same ? "=" : "≠", hex(client)];
  return element("tr", same ? "" : "mismatch", ...cells.map((text) => element("td", "", text)));
}

/** The panel behind F3. */
export class Stats {
  #root = byId("stats");
  #figures = new FigureList(byId("figures"));
  #disconnect = byId("disconnect", HTMLButtonElement);
  #reconnect = byId("reconnect", HTMLButtonElement);
  #frames = 0;
  #since = 0;
  #parts;

  /** @param {{seat: Seat, state: State, sim: Sim}} parts */
  constructor(parts) {
    this.#parts = parts;
    const { seat } = parts;
    this.#disconnect.addEventListener("click", () => seat.drop());
    this.#reconnect.addEventListener("click", () => {
      seat.drop();
      seat.retry();
    });
    // A button that took the focus would also take the Space meant for a jump.
    this.#root.addEventListener("mousedown", (event) => event.preventDefault());
  }

  toggle() {
    if (setShown(this.#root, this.#root.hidden === true)) this.#show();
  }

  /** @param {number} now Call once for every frame. */
  update(now) {
    this.#frames++;
    if (now - this.#since < SAMPLE_MS) return;
    this.#figures.show({ FPS: Math.round((this.#frames * 1000) / (now - this.#since)) });
    this.#frames = 0;
    this.#since = now;
    if (!this.#root.hidden) this.#show();
  }

  #show() {
    const { seat, state, sim } = this.#parts;
    this.#figures.show({
      ...figuresOf(state, seat.socket),
      Walls: [...state.riders.values()].reduce((sum, { trail }) => sum + trail.count, 0),
      Simulation: sim.status,
    });
    const checks = latestChecks(state, seat.socket?.predictor?.stats()?.checks);
    setShown(byId("checks"), checks.length > 0);
    byId("check-rows").replaceChildren(...checks.slice(-CHECKS_SHOWN).map(checkRow));
    this.#disconnect.disabled = seat.socket === null;
    this.#reconnect.disabled = seat.ticket === null;
  }
}
