import { byId, element, setShown, setText } from "./dom.js";

/** @typedef {{label: string, run: () => void, grave?: boolean}} Choice */

/** Asks before something that cannot be undone. The focus starts on the harmless answer. */
export class Question {
  root = byId("question");
  primary = byId("question-cancel");
  #choices = byId("question-choices");
  #applies = () => true;

  constructor() {
    this.primary.addEventListener("click", () => this.close());
  }

  /**
   * @param {{title: Node | string, text: string, cancel: string, choices: Choice[],
   *   applies?: () => boolean}} question It stays until it is answered, or no longer applies.
   */
  ask({ title, text, cancel, choices, applies = () => true }) {
    this.#applies = applies;
    byId("question-title").replaceChildren(title);
    setText(byId("question-text"), text);
    setText(this.primary, cancel);
    this.#choices.replaceChildren(...choices.map((choice) => this.#button(choice)));
    setShown(this.root, true);
  }

  update() {
    if (!this.root.hidden && !this.#applies()) this.close();
  }

  close() {
    setShown(this.root, false);
  }

  /** @param {Choice} choice */
  #button({ label, run, grave }) {
    const button = element("button", grave ? "grave" : "", label);
    button.addEventListener("click", () => {
      this.close();
      run();
    });
    return button;
  }
}
