// Questions about a room and its match, answered from the state alone.

/** @import { Member, Room, Scoring } from "../net/protocol.js" */
/** @import { State } from "./state.js" */

/** How long a countdown stays at zero once the riders move, in milliseconds. */
const GO_MS = 700;

/**
 * The room's phase. An open arena has no room, and is always in a round.
 *
 * @param {Pick<State, "room">} state
 */
export function phaseOf({ room }) {
  return room?.phase ?? "round";
}

/**
 * Whether the arena shows a match, its result included, and not a lobby or endless play.
 *
 * @param {State} state
 */
export function showsMatch({ room, catalog }) {
  if (!room || room.phase === "lobby") return false;
  return room.phase !== "round" || catalog.rounds === true;
}

/**
 * Whether the leaderboard lists a match's members. It lists riders by their scores in endless
 * play, and in a race to a target.
 *
 * @param {State} state
 */
export function ranksMembers(state) {
  return showsMatch(state) && !state.catalog.target;
}

/**
 * Whether the leaderboard counts round wins. With teams those are the teams', and its players have
 * their points.
 *
 * @param {State} state
 */
export function ranksByWins(state) {
  const { room } = state;
  return room !== null && ranksMembers(state) && goalOf(room).scoring === "wins" && !room.sides;
}

/**
 * What takes the match. Once it is decided, the room's settings are those of the next one.
 *
 * @param {Room} room
 * @returns {{scoring: Scoring, target: number}}
 */
export function goalOf({ result, scoring = "wins", target, rounds }) {
  return result ?? { scoring, target: target ?? rounds };
}

/**
 * Whether the own rider has crashed, and will return to the round by itself.
 *
 * @param {State} state
 */
export function awaitsComeback({ own, room, catalog }) {
  return catalog.comeback === true && own?.alive === false && phaseOf({ room }) === "round";
}

/**
 * The whole seconds until that return. Never 0: the rider is back when the server says so.
 *
 * @param {State} state
 */
export function secondsToComeback(state) {
  const since = state.time - (state.own?.crash?.time ?? -Infinity);
  const left = state.timeOf(state.settings?.respawnDelay ?? 0) - since;
  return Math.max(1, Math.ceil(left / 1000));
}

/**
 * Whether the room is waiting for its next start.
 *
 * @param {Pick<Room, "phase">} room
 */
export function isWaiting({ phase }) {
  return phase === "lobby" || phase === "matchOver";
}

/**
 * @param {State} state
 * @param {string | null} [id] The player at this page, unless given.
 */
export function memberOf({ room, ownId }, id = ownId) {
  return room?.members.find((member) => member.id === id);
}

/**
 * The players at this page, in the order of their seats.
 *
 * @param {State} state
 */
export function ownMembers(state) {
  return state.mine.flatMap((id) => memberOf(state, id) ?? []);
}

/**
 * The members who are not bots.
 *
 * @param {Pick<Room, "members">} room
 */
export function peopleOf({ members }) {
  return members.filter((member) => !member.bot);
}

/**
 * Whether this page is the host, and does not only stand in for one who is away.
 *
 * @param {State} state
 */
export function ownsRoom(state) {
  return isHost(state) && !state.room?.ownerId;
}

/** @param {State} state */
export function isHost({ room, ownId }) {
  return room?.hostId === ownId;
}

/**
 * The whole seconds left on the room's timer, or null if none runs. Never 0: the phase ends when
 * the server says so.
 *
 * @param {State} state
 */
export function secondsLeft(state) {
  const { room } = state;
  if (!room?.endsTick) return null;
  // In ticks, because a whole number of seconds in milliseconds can come out a hair too long.
  const now = Math.max(
    room.tick,
    state.tick ?? 0,
    state.lead > 0 ? Math.floor(state.drawnTick) : 0,
  );
  return Math.max(1, Math.ceil((room.endsTick - now) / (state.settings?.tickRate ?? 1)));
}

/**
 * The countdown's number: the seconds left, then 0 for a moment, and otherwise null.
 *
 * @param {State} state
 */
export function countdown(state) {
  const { room, time, phaseSince } = state;
  if (room?.phase === "countdown") {
    // Predicted riders set off before the server's word that they have.
    return state.lead > 0 && state.drawnTick >= (room.endsTick ?? Infinity)
      ? 0
      : secondsLeft(state);
  }
  return room?.phase === "round" && showsMatch(state) && time - phaseSince < GO_MS ? 0 : null;
}

/**
 * The members by one figure, and then by the others. Ties keep their order of arrival.
 *
 * @param {Member[]} members
 * @param {Scoring} figure
 */
export function rankedMembers(members, figure) {
  /** @type {(a: Member, b: Member, name: Scoring | "kills") => number} */
  const lead = (a, b, name) => (b[name] ?? 0) - (a[name] ?? 0);
  const other = figure === "wins" ? "points" : "wins";
  return [...members].sort(
    (a, b) => lead(a, b, figure) || lead(a, b, other) || lead(a, b, "kills"),
  );
}
