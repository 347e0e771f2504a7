// Everything a player typed reaches the page through these functions, and only ever as text.

/** @import { Player } from "../state.js" */

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`the page has no #${id}`);
  return /** @type {T} */ (found);
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * Leaves the node alone when it already says so, which makes it cheap to call for every frame.
 *
 * @param {HTMLElement} node
 * @param {string | number} text
 */
export function setText(node, text) {
  if (node.textContent !== String(text)) node.textContent = String(text);
}

/**
 * @param {HTMLElement} node
 * @param {boolean} shown
 * @returns {boolean} Whether it has just appeared.
 */
export function setShown(node, shown) {
  if (node.hidden !== shown) return false;
  node.hidden = !shown;
  return shown;
}

/**
 * A name in its player's colour, with a badge if it is a bot's.
 *
 * @param {Player} player
 */
export function playerLabel({ name, color, bot }) {
  // A bdi keeps a right-to-left name from reordering the words around it.
  const label = element("span", "player", element("bdi", "name", name));
  label.style.setProperty("--player", color);
  if (bot) label.append(element("span", "badge", "BOT"));
  return label;
}

/**
 * Moves the focus to the next or the previous control in a container, wrapping around.
 *
 * @param {HTMLElement} container
 * @param {1 | -1} step
 */
export function moveFocus(container, step) {
  /** @type {NodeListOf<HTMLElement>} */
  const found = container.querySelectorAll("input, button:not([hidden])");
  const controls = [...found];
  const current = controls.findIndex((control) => control.matches(":focus"));
  controls.at((current + step) % controls.length)?.focus();
}
