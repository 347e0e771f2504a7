/** @import { ClientMessage, RoomNotice } from "../../net/protocol.js" */
/** @import { State } from "../../model/state.js" */
/** @import { Toast } from "../toast.js" */
import { mostSeats } from "../../model/seat_limits.js";

/** @typedef {{state: State, send: (message: ClientMessage) => void}} Parts */

/** @param {Parts} parts */
export function addSeat({ state, send }) {
  if (state.room) send({ type: "configure", settings: { maxPlayers: state.room.maxPlayers + 1 } });
}

/**
 * Shows a room's news. A host who is told that somebody found no seat can add one there and then.
 *
 * @param {RoomNotice} notice
 * @param {Parts & {toast: Toast}} parts
 */
export function showNotice({ code, text }, parts) {
  const { state, toast } = parts;
  if (code === "full" && state.room && state.room.maxPlayers < mostSeats(state.room)) {
    toast.offer(text, "Add a seat", () => addSeat(parts));
  } else {
    toast.announce(text);
  }
}
