/** @import { Acts } from "../acts.js" */
/** @import { List } from "../live_table.js" */
/** @import { ListedRoom } from "../types.js" */
import { amount, isolated, listed, modeName, phaseName } from "../wording.js";

const KINDS = { dropIn: "Drop-in", hosted: "Hosted", quick: "Quick match" };

/**
 * Drop-in arenas come first and empty rooms last. A room keeps its place as people come and go.
 *
 * @param {ListedRoom} room
 */
function groupOf({ kind, people }) {
  if (people.length === 0) return 2;
  return kind === "dropIn" ? 0 : 1;
}

/** @param {ListedRoom} room */
function seatsText({ people, maxPlayers, bots }) {
  const spectators = people.filter((person) => person.spectator).length;
  return listed(
    `${people.length - spectators} of ${maxPlayers}`,
    bots > 0 && amount(bots, "bot"),
    spectators > 0 && `${spectators} watching`,
  );
}

/** @param {ListedRoom} room */
function kindText(room) {
  // A relay room is never listed, whatever its host has asked for.
  const access = room.relay ? "relay" : room.public && "public";
  return listed(KINDS[room.kind], access, room.locked && "locked");
}

/**
 * @param {Acts} acts
 * @param {{watch: (room: ListedRoom) => void, showPeople: (room: ListedRoom) => void}} views
 * @returns {List<ListedRoom>}
 */
export function roomList(acts, { watch, showPeople }) {
  return {
    id: "rooms",
    title: "Rooms",
    searchHint: "Search by name, code or mode",
    empty: "No room is open.",
    items: ({ rooms }) =>
      rooms.toSorted((a, b) => groupOf(a) - groupOf(b) || (a.id < b.id ? -1 : 1)),
    key: (room) => room.id,
    columns: [
      { title: "Room", className: "narrow", text: (room) => room.id },
      { title: "Kind", text: kindText },
      {
        title: "Game",
        className: "own-line",
        text: (room) => listed(modeName(room), phaseName(room.phase)),
      },
      { title: "Players", className: "own-line", text: seatsText },
      {
        title: "Names",
        className: "wide",
        text: ({ people }) => people.map(({ name }) => isolated(name)).join(", ") || "Nobody",
      },
    ],
    buttons: [
      { name: "Watch", press: watch },
      { name: "People", press: showPeople },
      { name: "Tell", press: (room) => acts.announce(room) },
      { name: "Close", isGrave: true, press: (room) => acts.closeRoom(room) },
    ],
  };
}
