// What a player may do to somebody else in the room.

/** @import { Member, Room, Spectator } from "../../net/protocol.js" */
/** @import { Choice } from "../question.js" */
/** @import { RoomParts } from "./screen.js" */
import { isHost, isWaiting, memberOf, ownsRoom } from "../../model/match.js";
import { teamPlayer, teamsOf } from "../../model/teams.js";

/** @typedef {Choice & {why?: string}} ExplainedChoice */

/**
 * @typedef {object} Offer
 * @property {string} text
 * @property {Choice[]} choices
 * @property {string} [option] The words of a switch that goes with a kick.
 */

/**
 * @param {Pick<RoomParts, "state" | "chat" | "send">} parts
 * @param {Member | Spectator} target
 * @returns {Offer} It has no choices if there is nothing to do.
 */
export function offerFor(parts, target) {
  const { state, send } = parts;
  const { id } = target;
  const { room } = state;
  if (!room || id === state.ownId || state.isMine(id)) return { text: "", choices: [] };

  const member = memberOf(state, id);
  if (member?.bot) {
    const kick = { label: "Kick", grave: true, run: () => send({ type: "kick", id }) };
    return { text: "Kicking a bot frees its seat.", choices: isHost(state) ? [kick] : [] };
  }

  const choices = member ? guestChoices(parts, room, member) : [];
  if (isHost(state)) choices.push(...hostChoices(parts, room, target));
  const text = choices.flatMap(({ why }) => why ?? []).join(" ");
  return { text, choices, option: mayKick(parts, room, id) ? "Also block the address" : undefined };
}

/**
 * Somebody who stands in cannot remove the host whom they stand in for.
 *
 * @param {Pick<RoomParts, "state">} parts
 * @param {Room} room
 * @param {string} id
 */
function mayKick({ state }, { ownerId }, id) {
  return isHost(state) && id !== ownerId;
}

/**
 * @param {Pick<RoomParts, "state" | "chat" | "send">} parts
 * @param {Room} room
 * @param {Member} member
 * @returns {ExplainedChoice[]}
 */
function guestChoices({ state, chat, send }, { votesNeeded }, member) {
  const own = memberOf(state);
  // A mute or a vote is for a whole device, which would here be this one.
  if (own?.person && own.person === member.person) return [];

  /** @type {ExplainedChoice[]} */
  const choices = [
    {
      label: chat.isMuted(member) ? "Unmute" : "Mute",
      why: "Muting hides their chat from you alone.",
      run: () => chat.toggleMute(member),
    },
  ];
  if (own && votesNeeded) {
    choices.push({
      label: "Vote to kick",
      why: `It takes ${votesNeeded} votes within a minute to remove them.`,
      grave: true,
      run: () => send({ type: "vote", id: member.id }),
    });
  }
  return choices;
}

/**
 * @param {Pick<RoomParts, "state" | "send">} parts
 * @param {Room} room
 * @param {Member | Spectator} target
 * @returns {ExplainedChoice[]}
 */
function hostChoices(parts, room, { id, connected }) {
  const { state, send } = parts;
  const member = memberOf(state, id);
  const teams = member && isWaiting(room) ? teamsOf(room) : [];
  /** @type {ExplainedChoice[]} */
  const choices = teams
    .filter((team) => team !== member?.team)
    .map((team) => ({
      label: `To ${teamPlayer(team).name}`,
      run: () => send({ type: "team", team, id }),
    }));

  if (ownsRoom(state) && connected) {
    choices.push({ label: "Make host", run: () => send({ type: "giveHost", id }) });
  }
  if (mayKick(parts, room, id)) {
    choices.push({
      label: "Kick",
      why: "A kick removes them from the room. A blocked address also keeps out newcomers who share their network.",
      grave: true,
      run: (address) => send({ type: "kick", id, address }),
    });
  }
  return choices;
}
