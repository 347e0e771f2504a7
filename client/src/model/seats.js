// Questions about the players at this page, by their seats. The login's own is seat 0.

/** @import { State } from "./state.js" */
import { peopleOf, phaseOf, showsMatch } from "./match.js";

/**
 * @param {State} state
 * @param {number} seat
 */
export function riderAt(state, seat) {
  return state.riders.get(state.idAt(seat) ?? "");
}

/**
 * Whether a seat's next life waits for a request, as it does in endless play.
 *
 * @param {State} state
 * @param {number} seat
 */
export function mustAskForLife(state, seat) {
  const rider = riderAt(state, seat);
  if (rider?.alive || showsMatch(state) || state.room?.phase === "lobby") return false;
  // A rider that the server has removed for idling does not come back by itself in any mode.
  return !rider || state.catalog.comeback !== true;
}

/**
 * Whether a seat's rider is in play, or about to set off.
 *
 * @param {State} state
 * @param {number} seat
 */
export function isRiding(state, seat) {
  const phase = phaseOf(state);
  const rider = riderAt(state, seat);
  return (phase === "round" || phase === "countdown") && Boolean(rider?.alive || rider?.ghost);
}

/**
 * Whether a big screen shows the room, so that a phone need not.
 *
 * @param {State} state
 */
export function hasTV({ room }) {
  return room?.spectators?.some(({ tv, connected }) => tv && connected) === true;
}

/**
 * Whether a watcher would get a seat. Bots give theirs up.
 *
 * @param {State} state
 */
export function hasFreeSeat({ room }) {
  if (!room || room.locked) return false;
  return peopleOf(room).length < room.maxPlayers;
}
