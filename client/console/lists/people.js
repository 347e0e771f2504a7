/** @import { Acts } from "../acts.js" */
/** @import { List } from "../live_table.js" */
/** @import { ListedRoom, Person } from "../types.js" */
import { listed } from "../wording.js";

/** @typedef {{person: Person, room: ListedRoom}} Visit */

const ALPHABET = new Intl.Collator();

/** @param {Visit} visit */
function roleText({ person }) {
  return listed(
    person.spectator ? "Spectator" : "Player",
    person.muted && "muted",
    person.host && "host",
    !person.connected && "away",
    person.seat > 0 && "shares a screen",
  );
}

/**
 * A client on the server's own machine that sent no device has nothing to be known by.
 *
 * @param {Visit} visit
 */
function isKnown({ person }) {
  return Boolean(person.device || person.address);
}

/**
 * @param {Acts} acts
 * @param {{watch: (room: ListedRoom) => void, chosenRoom: () => string | null}} views
 * @returns {List<Visit>}
 */
export function peopleList(acts, { watch, chosenRoom }) {
  return {
    id: "people",
    title: "People",
    searchHint: "Search by name, room or address",
    empty: "Nobody is here.",
    items: ({ rooms }) =>
      rooms
        .filter((room) => room.id === (chosenRoom() ?? room.id))
        .flatMap((room) => room.people.map((person) => ({ person, room })))
        .sort((a, b) => ALPHABET.compare(a.person.name, b.person.name)),
    key: ({ person, room }) => `${room.id} ${person.id}`,
    color: ({ person }) => person.color,
    columns: [
      { title: "Name", className: "wide", text: ({ person }) => person.name },
      { title: "Role", text: roleText },
      { title: "Room", className: "narrow", text: ({ room }) => room.id },
      { title: "Address", text: ({ person }) => person.address || "No address" },
      { title: "Device", text: ({ person }) => person.device || "No device" },
    ],
    buttons: [
      { name: "Watch", press: ({ room }) => watch(room) },
      { name: "Kick", press: ({ person, room }) => acts.kick(person, room) },
      { name: "Mute", isPossible: isKnown, press: ({ person }) => acts.bar("mute", person) },
      {
        name: "Ban",
        isGrave: true,
        isPossible: isKnown,
        press: ({ person }) => acts.bar("ban", person),
      },
    ],
  };
}
