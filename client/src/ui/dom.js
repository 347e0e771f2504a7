// Everything a player typed reaches the page through these functions, and only ever as text.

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
  const wanted = String(text);
  if (node.textContent === wanted) return;
  // Changing a text node is cheaper than replacing it.
  const only = node.firstChild;
  if (wanted && only instanceof Text && only === node.lastChild) only.data = wanted;
  else node.textContent = wanted;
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
 * @param {Element} node
 * @param {string} name
 * @param {string | number | boolean} value
 */
export function setAttribute(node, name, value) {
  if (node.getAttribute(name) !== String(value)) node.setAttribute(name, String(value));
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {...Node} children
 */
export function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * Lets a control be clicked without taking the focus. With the focus it would also take the Space
 * that is meant for a jump or a respawn.
 *
 * @param {HTMLElement} control
 */
export function keepFocusOff(control) {
  control.addEventListener("mousedown", (event) => event.preventDefault());
}

/** Keeps one child for each key, so that a change elsewhere in a list does not disturb it. */
export class KeyedList {
  /** @type {Map<unknown, HTMLElement>} */
  #children = new Map();
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /**
   * @template K
   * @param {K[]} keys
   * @param {(key: K) => HTMLElement} make Called for keys that are new.
   * @returns {HTMLElement[]} The children, in the order of the keys.
   */
  show(keys, make) {
    if (this.#shows(keys)) return [...this.#children.values()];
    const focused = document.activeElement;
    const old = this.#children;
    this.#children = new Map(keys.map((key) => [key, old.get(key) ?? make(key)]));
    for (const [key, child] of old) {
      if (!this.#children.has(key)) child.remove();
    }
    const children = [...this.#children.values()];
    for (const [i, child] of children.entries()) {
      const there = this.#root.children[i] ?? null;
      if (child !== there) this.#root.insertBefore(child, there);
    }
    // An element that is moved loses the focus.
    if (focused !== document.activeElement && focused instanceof HTMLElement) focused.focus();
    return children;
  }

  /** @param {unknown[]} keys */
  #shows(keys) {
    if (keys.length !== this.#children.size) return false;
    return [...this.#children.keys()].every((key, i) => key === keys[i]);
  }
}
