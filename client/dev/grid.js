// The dev page: several players of one fresh room, side by side.

import { createRoom } from "../src/net/api.js";
import { byId, element, setText } from "../src/ui/dom.js";
import { checksumRows } from "./checksums.js";
import { Pane } from "./pane.js";

const UPDATE_MS = 250;

const count = byId("count", HTMLInputElement);
/** @type {Pane[]} */
const panes = [];
const { value: room, fault } = await createRoom({ mode: "classic", maxPlayers: Number(count.max) });

if (fault) {
  setText(byId("status"), fault.message);
} else {
  const advice = "Click a frame to steer in it.";
  setText(byId("status"), `Room ${room.code}. ${advice} Delay and jitter are per round trip.`);
  count.addEventListener("input", () => update(room.code));
  setInterval(() => update(room.code), UPDATE_MS);
  update(room.code);
}

/** @param {string} code */
function update(code) {
  setText(byId("count-value"), count.value);
  for (const pane of panes.splice(count.valueAsNumber)) pane.remove();
  // The first player is seated before the rest, and so is the host.
  const wanted = panes.length > 1 || panes[0]?.inside?.state.room ? count.valueAsNumber : 1;
  while (panes.length < wanted) {
    const pane = new Pane(`Player ${panes.length + 1}`, code);
    panes.push(pane);
    byId("panes").append(pane.root);
  }
  for (const pane of panes) pane.update();

  const rows = checksumRows(panes).map(({ name, cells }) => {
    const sums = cells.map(({ text, verdict }) => element("td", verdict, text));
    return element("tr", "", element("th", "", name), ...sums);
  });
  byId("timeline").replaceChildren(...rows);
}

// For the browser tests and the console.
export { panes };
