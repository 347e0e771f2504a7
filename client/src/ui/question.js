import { byId, element, setAttribute, setShown, setText } from "./dom.js";

/**
 * @typedef {object} Choice
 * @property {string} label
 * @property {(option: boolean) => void} run It is told whether the question's switch is on.
 * @property {boolean} [grave]
 */

/** Asks before something that cannot be undone. The focus starts on the harmless answer. */
export class Question {
  root = byId("question");
  primary = byId("question-cancel");
  #choices = byId("question-choices");
  #option = element("button", "switch");
  #applies = () => true;

  constructor() {
    this.primary.addEventListener("click", () => this.close());
    this.#option.id = "question-option";
    this.#option.addEventListener("click", () =>
      setAttribute(this.#option, "aria-pressed", !this.#optionIsOn),
    );
    byId("question-text").after(this.#option);
  }

  /**
   * @param {{title: Node | string, text: string, cancel: string, choices: Choice[], option?: string,
   *   applies?: () => boolean}} question It stays until it is answered, or no longer applies.
   *   `option` labels a switch, which starts off.
   */
  ask({ title, text, cancel, choices, option = "", applies = () => true }) {
    this.#applies = applies;
    byId("question-title").replaceChildren(title);
    setText(byId("question-text"), text);
    setText(this.primary, cancel);
    setText(this.#option, option);
    setAttribute(this.#option, "aria-pressed", false);
    setShown(this.#option, option !== "");
    this.#choices.replaceChildren(...choices.map((choice) => this.#button(choice)));
    setShown(this.root, true);
  }

  update() {
    if (!this.root.hidden && !this.#applies()) this.close();
  }

  close() {
    setShown(this.root, false);
  }

  get #optionIsOn() {
    return this.#option.getAttribute("aria-pressed") === "true";
  }

  /** @param {Choice} choice */
  #button({ label, run, grave }) {
    const button = element("button", grave ? "grave" : "", label);
    button.addEventListener("click", () => {
      this.close();
      run(this.#optionIsOn);
    });
    return button;
  }
}
