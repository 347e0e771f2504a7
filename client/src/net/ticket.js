/** @import { Destination } from "./line.js" */
import { Stored } from "../tab/storage.js";

/**
 * What a login needs. With `create`, a new room is made first. `pointed` means that another node
 * has redirected the page here. A spectator with `tv` shows the whole arena to the people before it.
 *
 * @typedef {Destination & {name: string, spectate?: boolean, token?: string, create?: boolean,
 *   tv?: boolean, pointed?: boolean}} Ticket
 */

/**
 * Tickets are kept per tab, so that two tabs are two players, and per room, so that a token only
 * goes to the room that issued it.
 *
 * @param {string | undefined} room
 * @returns {Stored<Ticket>}
 */
export function savedTicket(room) {
  return new Stored("sessionStorage", room ? `ticket.${room}` : "ticket");
}

/**
 * The saved ticket for a room, if it is one that the server could take.
 *
 * @param {string | undefined} room
 * @returns {Ticket | null}
 */
export function readTicket(room) {
  const { name, token, mode, spectate, tv, pointed } = savedTicket(room).readFields();
  if (typeof name !== "string") return null;
  return {
    name,
    room,
    token: typeof token === "string" ? token : undefined,
    mode: typeof mode === "string" ? mode : undefined,
    spectate: typeof spectate === "boolean" ? spectate : undefined,
    tv: (spectate === true && tv === true) || undefined,
    pointed: pointed === true,
  };
}
