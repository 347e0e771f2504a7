// Sentences that depend on a room.

/** @import { Mode } from "../model/modes.js" */
/** @import { RoomSummary } from "../net/protocol.js" */
/** @import { State } from "../model/state.js" */
import { capitalised, named } from "../model/catalog.js";
import { isHost, isWaiting, secondsLeft } from "../model/match.js";
import { modeNamed } from "../model/modes.js";

/**
 * What a room is waiting for.
 *
 * @param {State} state
 */
export function waitingFor(state) {
  const { room } = state;
  if (!room || !isWaiting(room)) return "";
  const people = room.members.filter((member) => !member.bot && member.connected);
  const ready = `${people.filter((member) => member.ready).length} of ${people.length} ready`;
  const seconds = secondsLeft(state);
  if (seconds !== null) {
    const gathering = room.quick && room.phase === "lobby";
    return `Starting in ${seconds} s · ${gathering ? "Bots take the empty seats" : ready}`;
  }
  if (!isHost(state)) return room.quick ? ready : `${ready} · The host can start now`;
  return room.members.length > 1 ? `${ready} · Start when you like` : "Invite friends, or add bots";
}

/**
 * What is played in a room.
 *
 * @param {{mode: string, rounds: number}} settings
 * @param {Mode[]} modes
 */
export function describeGame({ mode, rounds }, modes) {
  const known = named(modes, mode);
  if (!known) return capitalised(mode);
  const goal = `First to ${rounds} ${rounds === 1 ? "win" : "wins"}`;
  return `${known.label} · ${known.rounds ? goal : "Endless"}`;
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
