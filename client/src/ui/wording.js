// Sentences that depend on a room.

/** @import { Mode } from "../model/modes.js" */
/** @import { Room, RoomSummary, Scoring } from "../net/protocol.js" */
/** @import { State } from "../model/state.js" */
import { capitalised, named } from "../model/catalog.js";
import { isHost, isWaiting, peopleOf, secondsLeft } from "../model/match.js";
import { modeNamed } from "../model/modes.js";

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Partial<Record<Intl.LDMLPluralRule, string>>} */
const ORDINAL_ENDINGS = { one: "st", two: "nd", few: "rd" };

/** @param {number} place Such as 2, for "2nd". */
export function ordinal(place) {
  return `${place}${ORDINAL_ENDINGS[ORDINALS.select(place)] ?? "th"}`;
}

/**
 * Such as "1 win" or "14 points".
 *
 * @param {number} amount
 * @param {Scoring | "kills" | "knock-outs" | "votes"} plural
 */
export function counted(amount, plural) {
  return `${amount} ${amount === 1 ? plural.slice(0, -1) : plural}`;
}

/**
 * What a game calls putting a rival out, as the heading of a column.
 *
 * @param {{onFoot?: boolean}} catalog
 */
export function killsHeading({ onFoot }) {
  return onFoot ? "KO" : "Kills";
}

/** @param {{scoring: Scoring, target: number}} goal */
export function goalText({ scoring, target }) {
  return `First to ${counted(target, scoring)}`;
}

/**
 * How many are ready, of those whom a start waits for.
 *
 * @param {Room} room
 */
function readyText(room) {
  const present = peopleOf(room).filter((member) => member.connected);
  const ready = present.filter((member) => member.ready).length;
  const idle = present.filter((member) => member.idle).length;
  // Where everybody is idle, "0 of 0" would read as an empty room.
  if (idle === 0 || idle === present.length) return `${ready} of ${present.length} ready`;
  return `${ready} of ${present.length - idle} ready, ${idle} idle`;
}

/**
 * What a room is waiting for.
 *
 * @param {State} state
 */
export function waitingFor(state) {
  const { room } = state;
  if (!room || !isWaiting(room)) return "";
  if (peopleOf(room).length === 0) return "Waiting for players to join";
  const ready = readyText(room);
  const seconds = secondsLeft(state);
  if (seconds !== null) {
    const gathering = room.quick && room.phase === "lobby";
    return `Starting in ${seconds} s · ${gathering ? "Bots take the empty seats" : ready}`;
  }
  if (!isHost(state)) return room.quick ? ready : `${ready} · The host can start now`;
  return room.members.length > 1 ? `${ready} · Start when you like` : "Invite friends, or add bots";
}

/**
 * What is played in a room. A target in points follows from who starts the match.
 *
 * @param {Pick<Room, "mode" | "rounds" | "scoring" | "teams" | "phase" | "target">} room
 * @param {Mode[]} modes
 */
export function describeGame({ mode, rounds, scoring, teams, phase, target }, modes) {
  const known = named(modes, mode);
  if (!known) return capitalised(mode);
  if (!known.rounds) return `${known.label} · Endless`;

  const sides = teams ? ` · ${teams} teams` : "";
  let goal = goalText({ scoring: "wins", target: rounds });
  if (scoring === "points") {
    goal = target && !isWaiting({ phase }) ? goalText({ scoring, target }) : "On points";
  }
  return `${known.label}${sides} · ${goal}`;
}

/**
 * The seats that are taken. A bot that has given up its seat rides out the round, and is not counted.
 *
 * @param {Pick<Room, "members" | "maxPlayers">} room
 */
export function seatsText({ members, maxPlayers }) {
  return `${Math.min(members.length, maxPlayers)}/${maxPlayers}`;
}

/**
 * Who stands in for the host, if anybody does.
 *
 * @param {State} state
 */
export function standInText(state) {
  const { room } = state;
  if (!room?.ownerId) return "";
  const everybody = [...room.members, ...(room.spectators ?? [])];
  /** @param {string} wanted */
  const nameOf = (wanted) => everybody.find(({ id }) => id === wanted)?.name;
  const who = isHost(state) ? "You are" : `${nameOf(room.hostId)} is`;
  return `${who} the host until ${nameOf(room.ownerId)} is back.`;
}

/**
 * A room as it looks from outside.
 *
 * @param {RoomSummary} summary
 */
export function describeRoom({ mode, phase, players, maxPlayers, locked }) {
  const doing = isWaiting({ phase }) ? "In the lobby" : "Playing";
  return `${modeNamed(mode).label} · ${players}/${maxPlayers} · ${locked ? "Locked" : doing}`;
}
