/** @import { Look } from "../../model/catalog.js" */
/** @import { Mode, Option } from "../../model/modes.js" */
/** @import { Value } from "./fields.js" */
import { named } from "../../model/catalog.js";
import { element, setAttribute, setShown, setText } from "../dom.js";
import { iconButton, iconOf } from "../icon.js";
import { numberText, parseNumber, rangeText, steppedNumber } from "./numbers.js";

/** The heading of the options that belong to no rule. @type {Look} */
const CORE = { label: "General", color: "#ffffff" };

const UNDO_ICON = "M5 4v6h6M5.5 10a7.5 7.5 0 1 1 .5 6.5";

/** One option's number, with its range and a way back to its default. */
class NumberField {
  #input = document.createElement("input");
  #value = Number.NaN;
  #reset;
  #change;

  /**
   * @param {Option} option
   * @param {(value: number) => void} change
   */
  constructor(option, change) {
    this.option = option;
    this.#change = change;
    this.#input.inputMode = "decimal";
    this.#input.autocomplete = "off";
    this.#input.maxLength = 12;
    this.#input.addEventListener("change", () =>
      this.#take(parseNumber(option, this.#input.value)),
    );

    this.#reset = iconButton("reset", `Back to the default: ${option.label}`, UNDO_ICON);
    this.#reset.addEventListener("click", () => {
      // The button is about to go, and would take the keys' place in the form with it.
      if (this.#reset.matches(":focus-visible")) this.#input.focus();
      this.#take(option.default);
    });

    const words = element("label", "", option.label, element("small", "", rangeText(option)));
    this.#input.id = `setting-${option.name}`;
    words.setAttribute("for", this.#input.id);
    this.root = element("div", "number", words, this.#reset, this.#input);
  }

  get changed() {
    return this.#value !== this.option.default;
  }

  /**
   * @param {number} value
   * @param {boolean} editable
   */
  show(value, editable) {
    // Writing it in every frame would undo what is being typed.
    if (value !== this.#value) this.#write(value);
    this.#input.toggleAttribute("readonly", !editable);
    this.root.classList.toggle("changed", this.changed);
    setShown(this.#reset, editable && this.changed);
  }

  /** @param {1 | -1} step */
  step(step) {
    if (!this.#input.readOnly) this.#take(steppedNumber(this.option, this.#value, step));
  }

  /** @param {number | null} value Null for text that is no number. */
  #take(value) {
    if (value !== null && value !== this.#value) this.#change(value);
    this.#write(value ?? this.#value);
  }

  /** @param {number} value */
  #write(value) {
    this.#value = value;
    this.#input.value = numberText(this.option, value);
  }
}

/** A mode's numbers, folded away until they are wanted, under the rules that they belong to. */
export class Tuning {
  /** @type {NumberField[]} */
  fields = [];
  #count = element("b", "");
  #fold = element("button", "choice fold", "Fine tuning", this.#count);
  #list = element("div", "");
  root = element("div", "tuning", this.#fold, this.#list);
  /** Each rule's group of fields. The core options' group is under "". @type {Map<string, HTMLElement>} */
  #groups = new Map();
  /** @type {Option[]} */
  #switches = [];
  #change;

  /** @param {(name: string, value: number) => void} change */
  constructor(change) {
    this.#change = change;
    this.#fold.id = "fine-tuning";
    this.#list.hidden = true;
    this.#fold.setAttribute("aria-expanded", "false");
    this.#fold.addEventListener("click", () => {
      const opened = setShown(this.#list, this.#list.hidden === true);
      setAttribute(this.#fold, "aria-expanded", opened);
      if (opened) this.root.scrollIntoView({ block: "nearest" });
    });
  }

  /** @param {Mode | undefined} mode */
  offer(mode) {
    const options = mode?.options ?? [];
    this.#switches = options.filter(({ type }) => type === "switch");
    this.fields = options
      .filter(({ type }) => type !== "switch")
      .map((option) => new NumberField(option, (value) => this.#change(option.name, value)));

    const rules = [...(mode?.rules ?? []), { ...CORE, name: "" }];
    this.#groups = new Map(rules.map((rule) => [rule.name, groupFor(rule)]));
    this.#list.replaceChildren(...this.#groups.values());
  }

  /**
   * @param {(name: string) => Value | undefined} settingOf
   * @param {boolean} editable
   */
  update(settingOf, editable) {
    /** @param {string} rule */
    const isOn = (rule) => {
      const option = named(this.#switches, rule);
      return !option || Boolean(settingOf(rule) ?? option.default);
    };
    let changed = 0;
    for (const field of this.fields) {
      const { name, rules = [""] } = field.option;
      field.show(Number(settingOf(name) ?? field.option.default), editable);
      // An option that rules share stands under the first of them that is on.
      const rule = rules.find(isOn);
      const group = rule === undefined ? undefined : this.#groups.get(rule);
      if (!group) field.root.remove();
      else if (field.root.parentElement !== group) group.append(field.root);
      if (group && field.changed) changed++;
    }
    setText(this.#count, changed > 0 ? `${changed} changed` : "");
  }
}

/** @param {Look} look */
function groupFor(look) {
  const heading = element("h4", "caption", look.icon ? iconOf(look) : "", look.label);
  const group = element("section", "", heading);
  if (look.icon) group.style.setProperty("--look", look.color);
  return group;
}
