/** @import { Keys } from "../input/keys.js" */
/** @import { Look, MoveRule } from "../model/catalog.js" */
/** @import { Badge } from "../model/powers.js" */
/** @import { Action } from "../net/protocol.js" */
/** @import { State } from "../model/state.js" */
/** @import { Rider } from "../model/rider.js" */
import { ACTIONS, ghostMove, moveOn, offers } from "../model/catalog.js";
import { badgesOf, heldBy, moveTimers } from "../model/powers.js";
import { byId, element, setAttribute, setShown, setText } from "./dom.js";
import { iconOf } from "./icon.js";

/** @type {Look} */
const NOTHING = { label: "Pickup", color: "#93a5c4", icon: "M8 12h8" };

/**
 * @typedef {object} Reading
 * @property {Look} look
 * @property {"ready" | "active" | "cooling" | "ending" | "empty"} status
 * @property {number} share How much of the ring is lit.
 * @property {number} left The milliseconds to count down, or 0.
 * @property {boolean} manual Whether its button does anything.
 */

/**
 * A move's ring drains while it lasts and fills again until it is ready.
 *
 * @param {State} state
 * @param {Rider} rider
 * @param {MoveRule} rule
 * @returns {Reading}
 */
function readMove(state, rider, rule) {
  const { active, cooldown } = moveTimers(state, rider, rule.move);
  const ready = { look: rule, share: 1, left: 0, manual: true };
  if (active.left > 0) return { ...ready, status: "active", share: active.share };
  if (cooldown.left === 0) return { ...ready, status: "ready" };
  // A wait of under a second would only ever read "1".
  const left = state.timeOf(rule.move.cooldown) < 1000 ? 0 : cooldown.left;
  return { ...ready, status: "cooling", share: 1 - cooldown.share, left };
}

/**
 * @param {Badge | undefined} badge
 * @param {boolean} manual
 * @returns {Reading}
 */
function readBadge(badge, manual) {
  if (!badge) return { look: NOTHING, status: "empty", share: 0, left: 0, manual: false };
  const { share, left, ending } = badge.timer;
  return { look: badge.look, status: ending ? "ending" : "active", share, left, manual };
}

/**
 * What the dial of a button shows: the held pickup that it uses, or else its move. The fire
 * button's is also the place for a pickup with no button, and for a status.
 *
 * @param {State} state
 * @param {Rider} rider
 * @param {Action} action
 */
export function readDial(state, rider, action) {
  const ghostRule = rider.ghost ? ghostMove(state.catalog) : undefined;
  if (ghostRule) return readMove(state, rider, ghostRule);
  const held = heldBy(state, rider);
  if (held?.rule.pickup?.button === action) return readBadge(held, true);
  const rule = moveOn(state.catalog, action);
  if (rule) return readMove(state, rider, rule);

  const badges = action === "fire" ? badgesOf(state, rider) : [];
  const shown = badges.find((badge) => badge.rule !== held?.rule || !badge.rule.pickup?.button);
  return readBadge(shown, false);
}

/**
 * @param {State} state
 * @param {Rider | undefined} rider
 * @param {Action} action
 */
function hasDial({ catalog }, rider, action) {
  if (rider?.ghost) return ghostMove(catalog)?.move.button === action;
  const hasHeld = catalog.rules?.some(({ pickup }) => pickup?.ticks) === true;
  return offers(catalog, action) || (action === "fire" && hasHeld);
}

/** One timer, which on a touch screen is also the button. */
export class Dial {
  #face = element("span", "face");
  #seconds = element("span", "seconds");
  #key = element("kbd", "without-touch");
  #label = element("span", "label");
  root = element("div", "dial", this.#face, this.#seconds, this.#key, this.#label);
  /** @type {Look | null} */
  #look = null;

  /**
   * @param {State} state
   * @param {Rider} rider
   * @param {Action} action
   * @param {string} key What is printed on the key or the button.
   */
  update(state, rider, action, key) {
    setShown(this.root, hasDial(state, rider, action));
    this.#show(readDial(state, rider, action), key);
  }

  /** @param {Badge | null} badge A pickup that no button uses. */
  showBadge(badge) {
    setShown(this.root, badge !== null);
    if (badge) this.#show(readBadge(badge, false), "");
  }

  /**
   * @param {Reading} reading
   * @param {string} key
   */
  #show({ look, status, share, left, manual }, key) {
    if (look !== this.#look) {
      this.#look = look;
      this.#face.replaceChildren(iconOf(look));
      this.root.style.setProperty("--look", look.color);
      setText(this.#label, look.label);
    }
    setAttribute(this.root, "data-status", status);
    this.#face.style.setProperty("--share", share.toFixed(2));
    setText(this.#seconds, left > 0 ? Math.ceil(left / 1000) : "");
    setText(this.#key, key);
    setShown(this.#key, manual);
  }
}

/** The own rider's moves and pickup, as far as the arena has them. */
export class PowerBar {
  dials = new Map(ACTIONS.map((action) => [action, new Dial()]));
  #root = byId("powers");
  /** Shows a pickup with no button, where a move has the fire button's dial. */
  #held = new Dial();
  #keyOf;

  /** @param {Keys} keys */
  constructor(keys) {
    /** @param {Action} action */
    this.#keyOf = (action) => keys.labels.of(keys.bindings.codeOf(action));
    this.#held.root.id = "power-held";
    this.#root.append(this.#held.root);
    for (const [action, { root }] of this.dials) {
      root.id = `power-${action}`;
      root.setAttribute("role", "button");
      this.#root.append(root);
    }
  }

  /**
   * @param {State} state
   * @param {boolean} playing Whether a round is on, or about to be.
   */
  update(state, playing) {
    const { own } = state;
    const any = ACTIONS.some((action) => hasDial(state, own, action));
    document.body.classList.toggle("powered", any);
    setShown(this.#root, any && playing && Boolean(own?.alive || own?.ghost));
    if (this.#root.hidden || !own) return;

    for (const [action, dial] of this.dials) dial.update(state, own, action, this.#keyOf(action));
    const held = heldBy(state, own);
    const needsPlace = moveOn(state.catalog, "fire") && !held?.rule.pickup?.button;
    this.#held.showBadge(needsPlace ? held : null);
  }
}
