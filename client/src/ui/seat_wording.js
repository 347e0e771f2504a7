// What a controller, or a card at a shared screen, says about one player.

/** @import { State } from "../model/state.js" */
import { memberOf, showsMatch } from "../model/match.js";
import { mustAskForLife, riderAt } from "../model/seats.js";

/**
 * The figure that the player is playing for, and its name.
 *
 * @param {State} state
 * @param {number} seat
 */
export function scoreAt(state, seat) {
  const { catalog, room } = state;
  if (!showsMatch(state) || catalog.target) {
    return { figure: riderAt(state, seat)?.score ?? 0, name: catalog.scoreLabel };
  }
  const member = memberOf(state, state.idAt(seat));
  // A team's score is what takes the match.
  const scorer = room?.sides?.find(({ team }) => team === member?.team) ?? member;
  if (room?.scoring === "points") return { figure: scorer?.points ?? 0, name: "Points" };
  return { figure: scorer?.wins ?? 0, name: "Wins" };
}

/**
 * Why a player has nothing to steer, or "" if they have.
 *
 * @param {State} state
 * @param {number} seat
 * @param {string} gesture What asks for a new life, such as "Tap".
 */
export function absenceAt(state, seat, gesture) {
  const rider = riderAt(state, seat);
  if (rider?.alive || rider?.ghost) return "";
  if (mustAskForLife(state, seat)) return `${gesture} to ride again`;
  if (!rider) return "In from the next round";
  if (state.catalog.comeback) return "Back in a moment";
  return state.catalog.onFoot ? "Out" : "Crashed";
}
