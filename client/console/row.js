/** @import { List } from "./live_table.js" */
import { element, setAttribute, setText } from "../src/ui/dom.js";

/**
 * One item of a list. Its elements last as long as it does, so an update takes no focus.
 *
 * @template T
 */
export class Row {
  root = element("tr", "");
  #list;
  #item;
  #texts;
  #buttons;

  /**
   * @param {List<T>} list
   * @param {T} item
   */
  constructor(list, item) {
    this.#list = list;
    this.#item = item;

    this.#texts = list.columns.map(({ className = "" }, i) => {
      const text = element("bdi", "");
      const cell = element(i === 0 ? "th" : "td", className, text);
      if (i === 0) cell.setAttribute("scope", "row");
      this.root.append(cell);
      return text;
    });

    this.#buttons = list.buttons.map(({ name, press, isGrave }) => {
      const button = element("button", isGrave ? "grave" : "");
      button.dataset.act = name;
      button.addEventListener("click", () => {
        if (button.ariaDisabled !== "true") press(this.#item);
      });
      return button;
    });
    this.root.append(element("td", "buttons", element("div", "", ...this.#buttons)));
  }

  /** @param {T | undefined} present Undefined once the item has gone. */
  update(present) {
    const list = this.#list;
    const item = present ?? this.#item;
    this.#item = item;
    this.root.classList.toggle("gone", !present);
    this.root.style.setProperty("--player", list.color?.(item) ?? "");

    for (const [i, column] of list.columns.entries()) {
      const text = column.text(item);
      setText(this.#texts[i], text);
      // A narrow column cuts its text short.
      setAttribute(this.#texts[i], "title", text);
    }
    for (const [i, { name, label, isPossible }] of list.buttons.entries()) {
      const button = this.#buttons[i];
      const text = label?.(item) ?? name;
      setText(button, text);
      setAttribute(button, "aria-label", `${text}: ${list.columns[0].text(item)}`);
      // A button that is really disabled would lose the focus.
      setAttribute(button, "aria-disabled", !present || isPossible?.(item) === false);
    }
  }
}
