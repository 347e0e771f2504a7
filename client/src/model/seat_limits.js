// How far the host can step the number of seats and of bots, so that an arrow stops at its limit.

/** @import { Mode } from "./modes.js" */
/** @import { Room } from "../net/protocol.js" */
import { isWaiting, peopleOf } from "./match.js";
import { modeNamed } from "./modes.js";
import { teamsOf } from "./teams.js";

const FEWEST_SEATS = 2;
const MOST_SEATS = 32;

/**
 * The seats that a room can have in its mode.
 *
 * @param {Room} room
 * @param {Mode[]} [modes] The server's, unless given.
 */
export function mostSeats(room, modes) {
  return Math.min(MOST_SEATS, modeNamed(room.mode, modes).mostRiders ?? MOST_SEATS);
}

/**
 * @param {number} first
 * @param {number} last
 */
export function range(first, last) {
  return Array.from({ length: last - first + 1 }, (_, i) => first + i);
}

/**
 * Nobody loses a seat, and during play seats can only be added.
 *
 * @param {Room} room
 * @param {Mode[]} [modes]
 */
export function seatChoices(room, modes) {
  const fewest = isWaiting(room) ? peopleOf(room).length : room.maxPlayers;
  return range(Math.max(FEWEST_SEATS, fewest), mostSeats(room, modes));
}

/**
 * The numbers of bots that can play. With teams they even out the sides, so each step adds one to
 * every team, as far as the seats go.
 *
 * @param {Room} room
 */
export function botChoices(room) {
  const people = peopleOf(room);
  const most = Math.max(0, room.maxPlayers - Math.max(1, people.length));
  const teams = teamsOf(room);
  if (teams.length === 0) return range(0, most);

  const sizes = teams.map((team) => people.filter((member) => member.team === team).length);
  const choices = [];
  for (
    let bots = Math.max(...sizes) * teams.length - people.length;
    bots < most;
    bots += teams.length
  ) {
    choices.push(bots);
  }
  return [...choices, most];
}

/**
 * Whether one more person would be refused for want of a seat that the host could add.
 *
 * @param {Room} room
 */
export function lacksSeat(room) {
  return peopleOf(room).length >= room.maxPlayers && room.maxPlayers < mostSeats(room);
}
