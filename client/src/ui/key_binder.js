/** @import { Bindings, Control } from "../input/bindings.js" */
/** @import { Keys } from "../input/keys.js" */
import { element, setAttribute, setShown, setText } from "./dom.js";
import { Sheet } from "./sheet.js";

/** @type {Record<Control, string>} */
const NAMES = {
  up: "Up",
  left: "Left",
  down: "Down",
  right: "Right",
  view: "View",
  jump: "Jump",
  dash: "Dash",
  fire: "Fire",
  heavy: "Heavy",
  behind: "Look ahead",
};
const CONTROLS = /** @type {Control[]} */ (Object.keys(NAMES));

const ADVICE = "Choose a control, then press its new key. The arrow keys cannot be changed.";

/** The screen on which keys are changed. */
export class KeyBinder extends Sheet {
  #status = element("p", "tip");
  #rows = CONTROLS.map((control) => {
    const cap = element("kbd", "");
    return { control, cap, button: element("button", "row", NAMES[control], cap) };
  });
  opening = this.#rows[0].button;
  /** The control that the next key is for. @type {Control | null} */
  #waiting = null;
  /** The table that is shown. @type {Bindings} */
  #bindings;
  #tableName = element("b", "");
  #keys;
  #labels;

  /** @param {Keys} keys */
  constructor(keys) {
    super("keys", "Keys");
    this.#keys = keys;
    this.#bindings = keys.oneHand;
    this.#labels = keys.labels;
    const table = element("button", "choice", "Keys for ", this.#tableName);
    table.id = "key-table";
    table.addEventListener("click", () => {
      this.#bindings = this.#bindings === keys.onFoot ? keys.oneHand : keys.onFoot;
      this.#settle(ADVICE);
    });
    for (const { control, button } of this.#rows) {
      button.id = `key-${control}`;
      button.addEventListener("click", () => {
        // Safari does not focus a button that is clicked.
        button.focus();
        this.#waiting = control;
        this.#say(`Press the key for ${NAMES[control]}, or Esc to keep the old one.`);
      });
      button.addEventListener("blur", () => {
        if (this.#waiting) this.#settle(ADVICE);
      });
    }
    const reset = element("button", "", "Defaults");
    reset.id = "default-keys";
    reset.addEventListener("click", () => {
      this.#bindings.reset();
      this.#settle("The keys are back to their defaults.");
    });
    this.#status.setAttribute("role", "status");
    this.body.append(table, ...this.#rows.map(({ button }) => button));
    this.body.after(this.#status);
    this.actions.append(reset);
  }

  open() {
    super.open();
    this.#bindings = this.#keys.bindings;
    this.#settle(ADVICE);
  }

  update() {
    if (this.root.hidden) return;
    const onFoot = this.#bindings === this.#keys.onFoot;
    setText(this.#tableName, onFoot ? "One on foot" : "Cycles, or sharing");
    for (const { control, cap, button } of this.#rows) {
      setShown(button, this.#bindings.controls.includes(control));
      const waiting = control === this.#waiting;
      setText(cap, waiting ? "Press a key" : this.#keyOf(control));
      setAttribute(button, "aria-pressed", waiting);
    }
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (!this.#waiting || event.code === "Tab") return false;
    if (event.code === "Escape") this.#settle(ADVICE);
    else if (!event.repeat) this.#bind(this.#waiting, event);
    return true;
  }

  /**
   * @param {Control} control
   * @param {KeyboardEvent} event
   */
  #bind(control, event) {
    this.#labels.learn(event);
    const key = this.#labels.of(event.code) || "That key";
    const { bound, swapped } = this.#bindings.bind(control, event);
    const done = `${NAMES[control]} is now ${key}.`;
    if (!bound) {
      this.#say(`${key} has a use of its own. Press another key, or Esc.`, true);
    } else if (!swapped) {
      this.#settle(done);
    } else {
      this.#settle(`${done} ${NAMES[swapped]} had it, and is now ${this.#keyOf(swapped)}.`, true);
    }
  }

  /** @param {Control} control */
  #keyOf(control) {
    return this.#labels.of(this.#bindings.codeOf(control));
  }

  /** @param {string} text */
  #settle(text, warning = false) {
    this.#waiting = null;
    this.#say(text, warning);
  }

  /** @param {string} text */
  #say(text, warning = false) {
    setText(this.#status, text);
    this.#status.classList.toggle("warning", warning);
  }
}
