/** @import { Answer, Done } from "./types.js" */
import { byId, element, setAttribute, setText } from "../src/ui/dom.js";

/**
 * @typedef {object} Question
 * @property {[string, string, string]} title Its middle part names the target.
 * @property {string} text What will happen.
 * @property {string} verb The label of the button that goes ahead.
 * @property {boolean} [isHarmless]
 * @property {HTMLElement[]} [fields]
 * @property {(values: Record<string, string>, force: boolean) => Promise<Answer<Done>>} send
 *   `force` is set once the operator has read the server's objection, and insists.
 * @property {string} done What to report afterwards.
 */

/** Asks before an act. A refusal leaves the dialog open, with all that was typed. */
export class Ask {
  #dialog = byId("ask", HTMLDialogElement);
  #form = byId("ask-form", HTMLFormElement);
  #confirm = byId("ask-confirm");
  #cancel = byId("ask-cancel");
  #fault = byId("ask-fault");
  /** @type {Question | null} */
  #question = null;
  #force = false;
  #answered;

  /** @param {(answer: Answer<Done>, done: string) => void} answered Told all but what the dialog shows. */
  constructor(answered) {
    this.#answered = answered;
    this.#cancel.addEventListener("click", () => this.#dialog.close());
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#send();
    });
    // An objection was to the values as they were.
    this.#form.addEventListener("input", () => this.#offerForce(false));
    // The second click of a double click, or a held key, was meant for what was there before.
    this.#confirm.addEventListener("click", (event) => {
      if (event.detail > 1) event.preventDefault();
    });
    this.#form.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && event.repeat) event.preventDefault();
    });
  }

  /** @param {Question} question */
  open(question) {
    const [before, target, after] = question.title;
    const { fields = [] } = question;
    this.#question = question;
    byId("ask-title").replaceChildren(before, element("bdi", "", target), after);
    setText(byId("ask-text"), question.text);
    byId("ask-fields").replaceChildren(...fields);
    setText(this.#fault, "");
    this.#confirm.className = question.isHarmless ? "primary" : "grave";
    setAttribute(this.#confirm, "aria-disabled", false);
    this.#offerForce(false);
    // The focus goes to the first field, or else to Cancel.
    this.#dialog.showModal();
  }

  /** @param {boolean} force */
  #offerForce(force) {
    this.#force = force;
    setText(this.#confirm, `${this.#question?.verb}${force ? " anyway" : ""}`);
  }

  async #send() {
    const question = this.#question;
    if (!question || this.#confirm.ariaDisabled === "true") return;
    const entries = [...new FormData(this.#form)].map(([name, value]) => [name, `${value}`.trim()]);
    setText(this.#fault, "");
    setAttribute(this.#confirm, "aria-disabled", true);
    const answer = await question.send(Object.fromEntries(entries), this.#force);

    if (this.#dialog.open && question === this.#question) {
      setAttribute(this.#confirm, "aria-disabled", false);
      if (answer.fault) {
        setText(this.#fault, answer.fault.message);
        this.#offerForce(answer.fault.code === "shared_address");
        return;
      }
      this.#dialog.close();
    }
    this.#answered(answer, question.done);
  }
}
