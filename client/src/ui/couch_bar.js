/** @import { Player } from "../model/roster.js" */
/** @import { State } from "../model/state.js" */
/** @import { Couch } from "../net/couch.js" */
/** @import { Caps, CouchKeys } from "./couch_keys.js" */
import { ACTIONS } from "../model/catalog.js";
import { mustAskForLife, riderAt } from "../model/seats.js";
import { leaveButton } from "./couch_card.js";
import { byId, element, KeyedList, keepFocusOff, setShown, setText } from "./dom.js";
import { playerLabel } from "./label.js";
import { Dial } from "./power_bar.js";
import { absenceAt, scoreAt } from "./seat_wording.js";

/** One player's name, score, keys and powers. */
class SeatCard {
  #number = element("b", "seat-number");
  #name = element("span", "who");
  #score = element("span", "score");
  #steer = [element("kbd", ""), element("kbd", "")];
  #dials = new Map(ACTIONS.map((action) => [action, new Dial()]));
  #controls = element("div", "controls", element("span", "steer", ...this.#steer));
  #absence = element("span", "absence");
  #away = element("div", "controls", this.#absence);
  root = element("li", "panel", this.#number, this.#name, this.#score, this.#controls, this.#away);
  /** @type {Player | undefined} */
  #player;
  #seat;
  #leave;

  /**
   * @param {number} seat
   * @param {Couch} couch
   */
  constructor(seat, couch) {
    this.#seat = seat;
    this.root.dataset.seat = String(seat);
    this.#controls.append(...[...this.#dials.values()].map((dial) => dial.root));
    this.#leave = leaveButton(couch, seat, `Player ${seat + 1}`);
    keepFocusOff(this.#leave);
    this.#away.append(this.#leave);
  }

  /**
   * @param {State} state
   * @param {number} place From 0, among the players at this screen.
   * @param {Caps | null} caps
   */
  show(state, place, caps) {
    const seat = this.#seat;
    const player = state.roster.get(state.idAt(seat));
    if (player && player !== this.#player) {
      this.#player = player;
      this.#name.replaceChildren(playerLabel(player));
      this.root.style.setProperty("--player", player.color);
    }
    setText(this.#number, `P${place + 1}`);
    setText(this.#score, scoreAt(state, seat).figure);

    const rider = riderAt(state, seat);
    const absence = caps ? absenceAt(state, seat, `Press ${caps.jump}`) : "Join to take over";
    setText(this.#absence, absence);
    setShown(this.#away, absence !== "");
    setShown(this.#leave, seat > 0 && (!caps || mustAskForLife(state, seat)));
    setShown(this.#controls, absence === "");
    if (!rider || !caps) return;

    for (const [i, cap] of this.#steer.entries()) {
      setText(cap, caps.steer[i] ?? "");
      setShown(cap, i < caps.steer.length);
    }
    for (const [action, dial] of this.#dials) dial.update(state, rider, action, caps[action]);
  }
}

/** A card for each player at a shared screen, in place of one player's score, dials and death dialog. */
export class CouchBar {
  #root = byId("couch-bar");
  #list = new KeyedList(this.#root);
  /** @type {WeakMap<HTMLElement, SeatCard>} */
  #cards = new WeakMap();
  #parts;

  /** @param {{state: State, couch: Couch, keys: CouchKeys}} parts */
  constructor(parts) {
    this.#parts = parts;
  }

  update() {
    const { state, couch, keys } = this.#parts;
    const seats = couch.players.length > 0 ? [0, ...couch.players.map(({ seat }) => seat)] : [];
    setShown(this.#root, seats.length > 0);
    const roots = this.#list.show(seats, (seat) => {
      const card = new SeatCard(seat, couch);
      this.#cards.set(card.root, card);
      return card.root;
    });
    for (const [place, root] of roots.entries()) {
      this.#cards.get(root)?.show(state, place, keys.capsAt(seats[place]));
    }
  }
}
