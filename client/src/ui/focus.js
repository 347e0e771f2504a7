// Where the keyboard and the gamepad act.

/** @import { Direction } from "../input/controls.js" */

/**
 * A screen that takes the keys while it is on top.
 *
 * @typedef {object} Dialog
 * @property {HTMLElement} root
 * @property {HTMLElement} primary What "confirm" presses when no button has the focus.
 * @property {HTMLElement | null} [opening] What has the focus at first, if not `primary`.
 * @property {(direction: Direction) => boolean} [move] Whether it has a use for a direction.
 * @property {(event: KeyboardEvent) => boolean} [key] Whether it has used a key, which it is offered
 *   ahead of the game. Repeats are offered too, but not chords with Ctrl, Alt or Meta.
 */

/** The share of a list's height that one press scrolls. */
const SCROLL_STEP = 0.6;

/** @param {HTMLElement} control */
function isUsable(control) {
  return control.tabIndex >= 0 && !control.matches(":disabled") && control.offsetParent !== null;
}

/**
 * Moves the focus some controls forward or back in a container, wrapping around.
 *
 * @param {HTMLElement} container
 * @param {number} step
 */
export function moveFocus(container, step) {
  /** @type {NodeListOf<HTMLElement>} */
  const found = container.querySelectorAll("input, button, [tabindex]");
  const controls = [...found].filter(isUsable);
  const current = controls.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  controls.at(current < 0 ? Math.min(step, 0) : (current + step) % controls.length)?.focus();
}

/**
 * Scrolls the focused list, if it has more to show that way.
 *
 * @param {1 | -1} step
 * @returns {boolean} Whether it did.
 */
export function scrollFocused(step) {
  const list = document.activeElement;
  if (!list?.matches(".scrolls")) return false;
  const before = list.scrollTop;
  list.scrollTop += step * SCROLL_STEP * list.clientHeight;
  return list.scrollTop !== before;
}

/** Gives the focus to the top dialog, and back to where it was when one above has closed. */
export class DialogStack {
  /** @type {Dialog | undefined} */
  top;
  /** @type {Map<Dialog, Element | null>} */
  #covered = new Map();
  #dialogs;

  /** @param {Dialog[]} dialogs From the top down. */
  constructor(dialogs) {
    this.#dialogs = dialogs;
  }

  /** Text that differs whenever the top dialog does, or its layout, or its row of buttons. */
  get signature() {
    if (!this.top) return "";
    const { root } = this.top;
    const buttons = root.querySelectorAll(".actions button:not([hidden])");
    return [root.id, root.dataset.view, ...[...buttons].map((button) => button.textContent)].join();
  }

  /** Call after showing or hiding any of them. */
  update() {
    const top = this.#dialogs.find((dialog) => !dialog.root.hidden);
    if (top === this.top) return;
    const focused = document.activeElement;
    if (this.top) this.#covered.set(this.top, focused);
    this.top = top;
    for (const dialog of this.#dialogs) {
      dialog.root.inert = dialog !== top && !dialog.root.hidden;
      if (dialog.root.hidden) this.#covered.delete(dialog);
    }

    if (top?.root.contains(focused)) return;
    // A hidden field that kept the focus would swallow the keys that steer.
    if (focused instanceof HTMLElement) focused.blur();
    if (!top) return;
    const before = this.#covered.get(top);
    if (before instanceof HTMLElement && top.root.contains(before) && isUsable(before)) {
      before.focus();
    } else if (top.opening !== null) {
      (top.opening ?? top.primary).focus();
    }
  }
}
