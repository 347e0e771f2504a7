/** @import { Direction } from "../../input/controls.js" */
/** @import { Mode } from "../../model/modes.js" */
/** @import { RoomSettings } from "../../net/protocol.js" */
/** @import { Value } from "./fields.js" */
import { named } from "../../model/catalog.js";
import { modeNamed } from "../../model/modes.js";
import { byId, element, setShown, setText } from "../dom.js";
import { Chip, Stepper, Switch } from "./fields.js";
import { Tuning } from "./tuning.js";

/** How long a change is shown on trust, in milliseconds, so that quick presses add up. */
const TRUST_MS = 1500;

/**
 * A setting that a room has in every mode.
 *
 * @typedef {object} Setting
 * @property {string} name
 * @property {string} label
 * @property {Value[]} [values] What to offer. Without them it is a switch.
 * @property {boolean} [needsRounds]
 */

/**
 * @param {number} first
 * @param {number} last
 */
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);

/** These stand above the mode's own options. The server judges each change. @type {Setting[]} */
const GAME_SETTINGS = [
  { name: "maxPlayers", label: "Seats", values: range(2, 32) },
  { name: "rounds", label: "Rounds to win", values: range(1, 9), needsRounds: true },
  { name: "bots", label: "Bots", values: range(0, 31) },
  { name: "botLevel", label: "Bot level", values: ["easy", "normal", "hard", "expert"] },
];

/** These are offered during play too. @type {Setting[]} */
const DOOR_SETTINGS = [
  { name: "public", label: "List in public rooms" },
  { name: "locked", label: "Lock out newcomers" },
];

/** The room's settings: controls for the host, and the same facts for everyone else. */
export class SettingsForm {
  #owner = byId("settings-owner");
  #modeField = new Stepper(
    "Mode",
    [],
    (value) => this.#change("mode", value),
    (name) => modeNamed(name, this.#modes).label,
  );
  #gameRows = GAME_SETTINGS.map((setting) => this.#row(setting));
  #doorRows = DOOR_SETTINGS.map((setting) => this.#row(setting));
  #chipRow = element("div", "chips");
  /** The mode's switches. @type {{name: string, usual: boolean, field: Chip}[]} */
  #chips = [];
  #tuning = new Tuning((name, value) => this.#change(name, value));
  /** @type {Mode[]} */
  #modes = [];
  /** The mode whose options the form has. @type {Mode | undefined} */
  #mode;
  /** Changes that the room may not show yet. @type {Map<string, {value: Value, until: number}>} */
  #asked = new Map();
  #configure;

  /** @param {(settings: Partial<RoomSettings>) => void} configure */
  constructor(configure) {
    this.#configure = configure;
    this.#modeField.root.id = "setting-mode";
    byId("settings").append(
      this.#modeField.root,
      ...this.#gameRows.map(({ field }) => field.root),
      this.#chipRow,
      ...this.#doorRows.map(({ field }) => field.root),
      this.#tuning.root,
    );
  }

  /**
   * @param {Direction} direction
   * @returns {boolean} Whether it stepped the setting that has the focus.
   */
  move(direction) {
    if (direction === "up" || direction === "down") return false;
    const fields = [
      this.#modeField,
      ...this.#gameRows.map((row) => row.field),
      ...this.#tuning.fields,
    ];
    const field = fields.find(({ root }) => root.contains(document.activeElement));
    if (!field || !("step" in field)) return false;
    field.step(direction === "right" ? 1 : -1);
    return true;
  }

  /** Shows the room's own values again, after a refusal. */
  revert() {
    this.#asked.clear();
  }

  /**
   * @param {RoomSettings & {quick: boolean}} room
   * @param {Mode[]} modes
   * @param {{editable: boolean, playing: boolean}} access
   */
  update(room, modes, { editable, playing }) {
    const mode = named(modes, room.mode);
    if (mode !== this.#mode) this.#offerOptionsOf(mode);
    this.#modes = modes;
    /** @param {string} name */
    const settingOf = (name) => {
      const asked = this.#asked.get(name);
      return asked && performance.now() < asked.until
        ? asked.value
        : /** @type {Value} */ (room[name]);
    };

    setText(this.#owner, editable || room.quick ? "" : "Set by the host");
    setShown(this.#modeField.root, !playing);
    this.#modeField.values = modes.map(({ name }) => name);
    this.#modeField.show(settingOf("mode"), editable);
    for (const { setting, field } of this.#gameRows) {
      setShown(field.root, !playing && (!setting.needsRounds || mode?.rounds === true));
      field.show(settingOf(setting.name), editable);
    }
    for (const { setting, field } of this.#doorRows) {
      setShown(field.root, !room.quick);
      field.show(settingOf(setting.name), editable);
    }

    setShown(this.#chipRow, !playing && this.#chips.length > 0);
    for (const { name, usual, field } of this.#chips)
      field.show(settingOf(name) ?? usual, editable);
    setShown(this.#tuning.root, !playing && !room.quick && mode !== undefined);
    this.#tuning.update(settingOf, editable);
  }

  /** @param {Setting} setting */
  #row(setting) {
    const { name, label, values } = setting;
    /** @param {Value} value */
    const change = (value) => this.#change(name, value);
    const field = values ? new Stepper(label, values, change) : new Switch(label, change);
    field.root.id = `setting-${name}`;
    return { setting, field };
  }

  /** @param {Mode | undefined} mode */
  #offerOptionsOf(mode) {
    // The room drops its numbers when its mode changes.
    for (const { name } of this.#mode?.options ?? []) this.#asked.delete(name);
    this.#mode = mode;

    const switches = mode?.options.filter(({ type }) => type === "switch") ?? [];
    this.#chips = switches.map(({ name, label, default: usual }) => {
      const look = named(mode?.rules, name) ?? { label, color: "#ffffff" };
      const field = new Chip(look, (value) => this.#change(name, value));
      field.root.id = `setting-${name}`;
      return { name, usual: usual !== 0, field };
    });
    this.#chipRow.replaceChildren(...this.#chips.map(({ field }) => field.root));
    this.#tuning.offer(mode);
  }

  /**
   * @param {string} name
   * @param {Value} value
   */
  #change(name, value) {
    this.#asked.set(name, { value, until: performance.now() + TRUST_MS });
    this.#configure({ [name]: value });
  }
}
