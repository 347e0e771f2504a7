/** @import { Command } from "../input/controls.js" */
import { element, setShown } from "./dom.js";

/**
 * A button that `Commands` will act on.
 *
 * @param {string} label
 * @param {Command} command
 * @param {string} className
 */
export function commandButton(label, command, className) {
  const button = element("button", className, label);
  button.dataset.command = command;
  return button;
}

/** A dialog that the player opens over any screen, with a title and a button that closes it. */
export class Sheet {
  primary = commandButton("Done", "back", "primary");
  root;

  /**
   * @param {string} id
   * @param {string} title
   */
  constructor(id, title) {
    this.body = element("div", "scrolls");
    this.actions = element("div", "actions", this.primary);
    const heading = element("h2", "", title);
    const dialog = element("section", "dialog panel sheet", heading, this.body, this.actions);
    dialog.setAttribute("role", "dialog");
    dialog.setAttribute("aria-label", title);
    this.root = element("div", "veil", dialog);
    this.root.id = id;
    this.close();
    document.body.append(this.root);
  }

  open() {
    setShown(this.root, true);
  }

  close() {
    setShown(this.root, false);
  }
}
