/** @import { Entry } from "./types.js" */
import { element } from "../ui/dom.js";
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
 * @typedef {Record<"watch" | "pin" | "download" | "delete", () => void>
 *   & {rename: (title: string) => void}} RowActions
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

/**
 * One recording in the library.
 *
 * @param {Entry} entry
 * @param {RowActions} actions
 */
export function libraryRow(entry, actions) {
  // A bdi keeps a right-to-left name from reordering the words around it.
  const facts = [...factsOf(entry.summary), sizeText(entry.size)].map((f) => element("bdi", "", f));
  const title = element("bdi", "title", nameOf(entry));
  const watch = element("button", "row watch", title, element("span", "tip", ...facts));
  watch.addEventListener("click", actions.watch);
  const pin = rowButton("pin", "Pin", actions.pin);
  pin.setAttribute("aria-pressed", String(entry.pinned));
  const rename = rowButton("rename", "Rename", () => edit());
  const controls = [
    watch,
    pin,
    rename,
    rowButton("download", "Download", actions.download),
    rowButton("delete", "Delete", actions.delete),
  ];
  const row = element("li", "", ...controls);
  row.dataset.id = entry.id;

  function edit() {
    const field = document.createElement("input");
    Object.assign(field, { value: nameOf(entry), maxLength: TITLE_LENGTH, ariaLabel: "Name" });
    field.dataset.keypad = "";
    const form = element("form", "actions", field, element("button", "", "Save"));
    const restore = () => {
      row.replaceChildren(...controls);
      rename.focus();
    };
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      restore();
      actions.rename(field.value.trim());
    });
    form.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation(); // or it would close the library
      restore();
    });
    row.replaceChildren(form);
    field.focus();
    field.select();
  }
  return row;
}
