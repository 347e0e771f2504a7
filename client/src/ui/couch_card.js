/** @import { Player } from "../model/roster.js" */
/** @import { State } from "../model/state.js" */
/** @import { Couch } from "../net/couch.js" */
/** @import { CouchKeys } from "./couch_keys.js" */
import { offers } from "../model/catalog.js";
import { byId, element, setShown } from "./dom.js";
import { iconButton } from "./icon.js";
import { playerLabel } from "./label.js";

/** @param {string} text */
const cap = (text) => element("kbd", "", text);

/**
 * @param {Couch} couch
 * @param {number} seat
 * @param {string} name
 */
export function leaveButton(couch, seat, name) {
  const button = iconButton("leave-seat", `${name} leaves`, "m7 7 10 10M17 7 7 17");
  button.title = "Leave the game";
  // The next player's button moves into its place.
  button.dataset.once = "";
  button.addEventListener("click", () => couch.leave(seat));
  return button;
}

/** The room's card that lists the players at this screen, and tells others how to join. */
export class CouchCard {
  #root = byId("couch-card");
  #list = element("ul", "");
  #invitation = element("p", "tip");
  /** What the card was written from. */
  #written = "";
  #parts;

  /** @param {{state: State, couch: Couch, keys: CouchKeys}} parts */
  constructor(parts) {
    this.#parts = parts;
    this.#invitation.id = "couch-join";
    this.#root.append(element("h3", "caption", "At this screen"), this.#invitation, this.#list);
  }

  /**
   * @param {boolean} shown
   * @param {boolean} readies Whether the room waits for its players to be ready.
   */
  update(shown, readies) {
    setShown(this.#root, shown);
    if (!shown) return;
    const { state, couch, keys } = this.#parts;
    const others = couch.players.map(({ seat, id, name }) => ({
      seat,
      name,
      player: state.roster.get(id),
    }));
    const first = { seat: 0, name: "", player: state.roster.get(state.ownId) };
    const seats = others.length > 0 ? [first, ...others] : [];
    const { joinCap } = keys;

    const caps = seats.map(({ seat }) => keys.capsAt(seat));
    const facts = JSON.stringify([seats, caps, joinCap, readies, state.catalog.name]);
    if (facts === this.#written) return;
    this.#written = facts;
    this.#list.replaceChildren(...seats.map((seat, place) => this.#row(seat, place, readies)));
    setShown(this.#list, seats.length > 0);
    this.#invite(joinCap);
  }

  /**
   * @param {{seat: number, name: string, player: Player | undefined}} seated A paused practice has
   *   not yet listed a newcomer as a player.
   * @param {number} place
   * @param {boolean} readies
   */
  #row({ seat, name, player }, place, readies) {
    const { state, couch, keys } = this.#parts;
    const { catalog } = state;
    const caps = keys.capsAt(seat);
    const words = element("p", "tip");
    if (caps) {
      const jump = readies && seat > 0 ? "Jump, ready " : "Jump ";
      words.append(
        element("span", "", catalog.onFoot ? "Move " : "Steer ", ...caps.steer.map(cap)),
        element("span", "", jump, cap(caps.jump)),
        element("span", "", "Dash ", cap(caps.dash)),
        element("span", "", catalog.onFoot ? "Attack " : "Fire ", cap(caps.fire)),
      );
      if (offers(catalog, "heavy")) words.append(element("span", "", "Heavy ", cap(caps.heavy)));
    } else {
      words.append("Waits for somebody to join");
    }

    const number = element("b", "seat-number", `P${place + 1}`);
    const row = element(
      "li",
      "",
      number,
      player ? playerLabel(player) : element("bdi", "", name),
      words,
    );
    row.dataset.seat = String(seat);
    if (player) row.style.setProperty("--player", player.color);
    if (seat > 0) row.append(leaveButton(couch, seat, name));
    return row;
  }

  /** @param {string | undefined} next The key that joins. */
  #invite(next) {
    setShown(this.#invitation, next !== undefined);
    this.#invitation.replaceChildren(
      "Another player? Press ",
      cap(next ?? ""),
      " to join, or ",
      cap("Y"),
      " on a gamepad.",
    );
  }
}
