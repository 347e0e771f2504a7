// The dev page: several players of one fresh room, side by side.

import { createRoom } from "../src/net/api.js";
import { byId, element, setText } from "../src/ui/dom.js";
import { checksumRows } from "./checksums.js";
import { HashHistory } from "./hashes.js";
import { Pane } from "./pane.js";

const UPDATE_MS = 250;

const CHECKSUM_LEGEND = "Each player's checksum by tick. Red differs from the server's.";
const HASH_LEGEND = "Each player's hash by tick. Red differs from the one that most agree on.";

const relay = new URLSearchParams(location.search).has("relay");
const hashes = new HashHistory();
const count = byId("count", HTMLInputElement);
/** @type {Pane[]} */
const panes = [];

// The room is in play from the start, when its kind cannot change, so the switch leads to a new one.
const relaySwitch = byId("relay", HTMLInputElement);
relaySwitch.checked = relay;
relaySwitch.addEventListener("change", () => location.assign(relay ? "dev" : "dev?relay"));
setText(byId("legend"), relay ? HASH_LEGEND : CHECKSUM_LEGEND);
// Of two who differ, neither is in the minority.
if (relay) count.valueAsNumber = 3;

const settings = { mode: "classic", maxPlayers: Number(count.max), relay };
const { value: room, fault } = await createRoom(settings);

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
  for (const pane of panes) {
    pane.update();
    hashes.add(pane.inside?.seat.socket?.hashes);
  }

  const rows = (relay ? hashes.rows(panes) : checksumRows(panes)).map(({ name, cells }) => {
    const sums = cells.map(({ text, verdict }) => element("td", verdict, text));
    return element("tr", "", element("th", "", name), ...sums);
  });
  byId("timeline").replaceChildren(...rows);
}

// For the browser tests and the console.
export { panes };
