/** @import { Fault, Snapshot } from "./types.js" */
import { element, KeyedList, setShown, setText } from "../src/ui/dom.js";
import { heldOrder } from "./held_order.js";
import { Row } from "./row.js";
import { search } from "./search.js";

/** How many rows are shown at first, and how many more with each press of the button. */
const PAGE_ROWS = 100;

/**
 * What one tab of the console lists.
 *
 * @template T
 * @typedef {object} List
 * @property {string} id
 * @property {string} title
 * @property {string} searchHint
 * @property {string} empty What to say when there are no items.
 * @property {(snapshot: Snapshot) => T[]} items In their proper order.
 * @property {(snapshot: Snapshot) => Fault | undefined} [fault] Why the items are not known.
 * @property {(item: T) => string} key
 * @property {(item: T) => string | undefined} [color] Of the first column, which names the item.
 * @property {{title: string, className?: string, text: (item: T) => string}[]} columns The search
 *   reads all of them.
 * @property {{name: string, press: (item: T) => void, isGrave?: boolean,
 *   label?: (item: T) => string, isPossible?: (item: T) => boolean}[]} buttons
 */

/**
 * Shows a list as it changes, and moves no row while somebody may be about to press it.
 *
 * @template T
 */
export class LiveTable {
  root;
  #list;
  #body;
  #note = element("p", "tip");
  #more = element("button", "", "Show more");
  #limit = PAGE_ROWS;
  /** In their order on screen. @type {Map<string, Row<T>>} */
  #rows = new Map();
  /** The items that the search has found, by key and in their proper order. @type {Map<string, T>} */
  #found = new Map();
  #emptyText = "";

  /** @param {List<T>} list */
  constructor(list) {
    this.#list = list;
    const body = element("tbody", "");
    this.#body = new KeyedList(body);

    const table = element("table", "", headOf(list), body);
    const end = element("div", "list-end", this.#note, this.#more);
    this.root = element("section", "panel", table, end);
    this.root.id = list.id;
    this.root.ariaLabel = list.title;

    this.#more.addEventListener("click", () => {
      this.#limit += PAGE_ROWS;
      this.#draw();
    });
  }

  /** Forgets the rows and their order, as when the operator asks for others. */
  clear() {
    this.#limit = PAGE_ROWS;
    this.#rows.clear();
    this.#found.clear();
    this.#body.show([], () => element("tr", ""));
  }

  /**
   * @param {Snapshot} snapshot
   * @param {string} query
   */
  show(snapshot, query) {
    const list = this.#list;
    const fault = list.fault?.(snapshot);
    if (fault) {
      setText(this.#note, `This list is not up to date. ${fault.message}`);
      setShown(this.#more, false);
      return;
    }

    const items = list.items(snapshot);
    const found = search(items, query, (item) =>
      list.columns.map((column) => column.text(item)).join(" "),
    );
    this.#found = new Map(found.map((item) => [list.key(item), item]));
    this.#emptyText = items.length > 0 ? "Nothing matches the search." : list.empty;
    this.#draw();
  }

  /** An open dialog holds the rows too, since the focus and the pointer return to them. */
  get #isHeld() {
    const asking = document.querySelector("dialog[open]") !== null;
    return asking || this.root.matches(":hover, :focus-within");
  }

  #draw() {
    const wanted = [...this.#found.keys()];
    const onScreen = this.#isHeld ? [...this.#rows.keys()] : [];
    const keys = heldOrder(onScreen, wanted, this.#limit);

    this.#rows = new Map(keys.map((key) => [key, this.#rowOf(key)]));
    for (const [key, row] of this.#rows) row.update(this.#found.get(key));
    this.#body.show([...this.#rows.values()], (row) => row.root);

    const shown = keys.filter((key) => this.#found.has(key)).length;
    const [part, all] = [shown, wanted.length].map((count) => count.toLocaleString("en"));
    setText(this.#note, wanted.length > 0 ? `Showing ${part} of ${all}` : this.#emptyText);
    setShown(this.#more, shown < wanted.length || document.activeElement === this.#more);
  }

  /** @param {string} key Of a row on screen, or else of an item that has been found. */
  #rowOf(key) {
    return this.#rows.get(key) ?? new Row(this.#list, /** @type {T} */ (this.#found.get(key)));
  }
}

/**
 * @template T
 * @param {List<T>} list
 */
function headOf({ columns, buttons }) {
  const titles = columns.map(({ title, className = "" }) =>
    element("th", `caption ${className}`, title),
  );
  const acts = element("th", "caption buttons", "Actions");
  acts.style.setProperty("--buttons", String(buttons.length));
  return element("thead", "", element("tr", "", ...titles, acts));
}
