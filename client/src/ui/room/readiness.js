// Being ready, for all the players at this page at once.

/** @import { ClientMessage } from "../../net/protocol.js" */
/** @import { State } from "../../model/state.js" */
import { ownMembers } from "../../model/match.js";

/** @param {State} state */
export function allReady(state) {
  const members = ownMembers(state);
  return members.length > 0 && members.every((member) => member.ready);
}

/**
 * @param {State} state
 * @param {(message: ClientMessage) => void} send
 */
export function toggleAllReady(state, send) {
  const ready = !allReady(state);
  for (const { seat } of ownMembers(state)) send({ type: "ready", ready, seat });
}
