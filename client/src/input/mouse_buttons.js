/** @import { Catalog } from "../model/catalog.js" */
/** @import { Action } from "../net/protocol.js" */
/** @import { State } from "../model/state.js" */
/** @import { Controls } from "./controls.js" */
import { offers } from "../model/catalog.js";

/** The action of each `MouseEvent.button`: left, middle, right. @type {Action[]} */
const ACTIONS = ["fire", "dash", "jump"];

/**
 * A button whose own action the arena lacks dashes, so that the middle one is seldom needed.
 * Where there is a heavy attack, the right button makes it.
 *
 * @param {number} button
 * @param {Catalog} catalog
 * @returns {Action | undefined}
 */
export function buttonAction(button, catalog) {
  const action = ACTIONS[button];
  if (action === "jump" && offers(catalog, "heavy")) return "heavy";
  return action && !offers(catalog, action) ? "dash" : action;
}

/**
 * Listens to mouse events, because pointer events are silent about a second button.
 *
 * @param {HTMLElement} surface
 * @param {State} state
 * @param {Controls} controls
 */
export function listenToMouseButtons(surface, state, controls) {
  // A tap is followed by mouse events of its own.
  let touched = false;
  surface.addEventListener("pointerdown", ({ pointerType }) => {
    touched = pointerType !== "mouse";
  });
  surface.addEventListener("mousedown", (event) => {
    const action = buttonAction(event.button, state.catalog);
    if (touched || !action) return;
    // The middle button would start to scroll.
    if (event.button === 1) event.preventDefault();
    controls.press(action);
  });
  addEventListener("mouseup", ({ button }) => {
    const action = buttonAction(button, state.catalog);
    if (!touched && action) controls.release(action);
  });
}
