/** @import { Entry, Label } from "./types.js" */
import { element, setAttribute, setText } from "../ui/dom.js";
import { iconButton } from "../ui/icon.js";
import { factsOf, sizeText, titleOf } from "./wording.js";

const TITLE_LENGTH = 80;

const ICONS = {
  pin: "M9 4h6l-1 6 4 4H6l4-4zM12 14v7",
  rename: "m4 20 1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  download: "M12 4v11M7 10l5 5 5-5M5 20h14",
  delete: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
};

/**
 * @typedef {Record<"watch" | "download" | "delete", (entry: Entry) => void> & {
 *   relabel: (entry: Entry, change: Partial<Label>) => void, startRenaming: () => void}} RowActions
 */

/** @param {Entry} entry */
export const nameOf = (entry) => entry.title || titleOf(entry.summary);

/**
 * @param {keyof typeof ICONS} kind
 * @param {string} label
 * @param {() => void} run
 */
function rowButton(kind, label, run) {
  const button = iconButton(kind, label, ICONS[kind]);
  button.title = label;
  button.addEventListener("click", run);
  return button;
}

/** One recording in the library. It changes in place, which keeps the focus and any typed name. */
export class LibraryRow {
  root = element("li", "");
  #title = element("bdi", "title");
  #facts = element("span", "tip");
  #pin;
  #rename;
  #controls;
  /** The field for a new name, while there is one. @type {HTMLInputElement | null} */
  #field = null;
  #actions;

  /**
   * @param {Entry} entry
   * @param {RowActions} actions
   */
  constructor(entry, actions) {
    this.entry = entry;
    this.#actions = actions;
    const watch = element("button", "row watch", this.#title, this.#facts);
    watch.addEventListener("click", () => actions.watch(this.entry));
    const togglePin = () => actions.relabel(this.entry, { pinned: !this.entry.pinned });
    this.#pin = rowButton("pin", "Pin", togglePin);
    this.#rename = rowButton("rename", "Rename", () => this.#startRenaming());
    const download = rowButton("download", "Download", () => actions.download(this.entry));
    const remove = rowButton("delete", "Delete", () => actions.delete(this.entry));
    this.#controls = [watch, this.#pin, this.#rename, download, remove];
    // A pin moves its row, so the second click of a double-click would land on another.
    for (const button of this.#controls) button.dataset.once = "";
    this.root.append(...this.#controls);
  }

  get renaming() {
    return this.#field !== null;
  }

  /** @param {Entry} entry */
  show(entry) {
    this.entry = entry;
    setText(this.#title, nameOf(entry));
    setAttribute(this.#pin, "aria-pressed", entry.pinned);
    const facts = [...factsOf(entry.summary), sizeText(entry.size)];
    // Replacing what is under a pressed mouse button would lose its click.
    if (this.#facts.textContent === facts.join("")) return;
    // A bdi keeps a right-to-left name from reordering the words around it.
    this.#facts.replaceChildren(...facts.map((fact) => element("bdi", "", fact)));
  }

  /** Saves the name if anything has been typed. */
  finishRenaming() {
    if (this.#field?.value === this.#field?.defaultValue) this.cancelRenaming();
    else this.#saveName();
  }

  cancelRenaming() {
    this.#field = null;
    this.root.replaceChildren(...this.#controls);
    this.#rename.focus();
  }

  #startRenaming() {
    this.#actions.startRenaming();
    const field = document.createElement("input");
    field.defaultValue = nameOf(this.entry);
    field.maxLength = TITLE_LENGTH;
    field.ariaLabel = "Name";
    field.dataset.keypad = "";
    this.#field = field;

    const form = element("form", "actions", field, element("button", "", "Save"));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#saveName();
    });
    this.root.replaceChildren(form);
    field.focus();
    field.select();
  }

  #saveName() {
    const title = this.#field?.value.trim();
    this.cancelRenaming();
    this.#actions.relabel(this.entry, { title });
  }
}
