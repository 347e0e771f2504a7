/** @import { Hashes } from "../net/protocol.js" */
/** @import { Seat } from "../net/seat.js" */
/** @import { Check } from "../sim/predictor.js" */
/** @import { Sim } from "../sim/sim.js" */
/** @import { State } from "../model/state.js" */

import { latestChecks } from "../model/checksum.js";
import { differingFirst, verdictOn } from "../model/hashes.js";
import { byId, element, keepFocusOff, setShown, setText } from "./dom.js";
import { FigureList } from "./figure_list.js";
import { figuresOf, hex } from "./figures.js";

const SAMPLE_MS = 500;
const CHECKS_SHOWN = 3;
/** The most lines that the hashes take. */
const HASH_LINES = 9;

/** @param {Check} check */
function checkRow({ tick, server, client }) {
  const same = server === client;
  const cells = [String(tick), hex(server), same ? "=" : "≠", hex(client)];
  return element("tr", same ? "" : "mismatch", ...cells.map((text) => element("td", "", text)));
}

/**
 * A row for each player, or for as many as fit over a count of the others.
 *
 * @param {Hashes} hashes
 */
function hashRows(hashes) {
  const rows = differingFirst(hashes).map(({ name, hash }) => {
    const differs = verdictOn(hash, hashes.agreed) === "mismatch";
    const digits = element("td", "", differs ? `≠ ${hash}` : hash || "–");
    return element("tr", differs ? "mismatch" : "", element("td", "", name), digits);
  });
  if (rows.length <= HASH_LINES) return rows;
  const others = rows.splice(HASH_LINES - 1);
  return [...rows, element("tr", "", element("td", "", `${others.length} more`))];
}

/** The panel behind F3. */
export class Stats {
  #root = byId("stats");
  #figures = new FigureList(byId("figures"));
  #disconnect = byId("disconnect", HTMLButtonElement);
  #reconnect = byId("reconnect", HTMLButtonElement);
  #frames = 0;
  #framesPerSecond = 0;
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
    keepFocusOff(this.#root);
  }

  toggle() {
    if (setShown(this.#root, this.#root.hidden === true)) this.#show();
  }

  /** @param {number} now Call once for every frame. */
  update(now) {
    this.#frames++;
    if (now - this.#since < SAMPLE_MS) return;
    this.#framesPerSecond = Math.round((this.#frames * 1000) / (now - this.#since));
    this.#frames = 0;
    this.#since = now;
    if (!this.#root.hidden) this.#show();
  }

  #show() {
    const { seat, state, sim } = this.#parts;
    this.#figures.show({
      FPS: this.#framesPerSecond,
      ...figuresOf(state, seat.socket),
      Walls: [...state.riders.values()].reduce((sum, { trail }) => sum + trail.count, 0),
      Simulation: sim.status,
    });
    this.#showChecks();
    this.#showHashes();
    this.#disconnect.disabled = seat.socket === null;
    this.#reconnect.disabled = seat.ticket === null;
  }

  #showChecks() {
    const { seat, state } = this.#parts;
    const checks = latestChecks(state, seat.socket?.predictor?.stats()?.checks);
    // A relay room's checksums are this page's own, and say nothing about the others.
    setShown(byId("checks"), checks.length > 0 && !seat.socket?.relayed);
    byId("check-rows").replaceChildren(...checks.slice(-CHECKS_SHOWN).map(checkRow));
  }

  #showHashes() {
    const { socket } = this.#parts.seat;
    socket?.watchHashes();
    const hashes = socket?.hashes;
    setShown(byId("hashes"), Boolean(hashes?.tick));
    if (!hashes) return;
    setText(byId("hash-tick"), `Hash of tick ${hashes.tick}`);
    byId("hash-rows").replaceChildren(...hashRows(hashes));
  }
}
