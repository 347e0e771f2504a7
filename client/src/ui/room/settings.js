/** @import { Direction } from "../../input/controls.js" */
/** @import { Mode } from "../../model/modes.js" */
/** @import { Room, RoomSettings } from "../../net/protocol.js" */
/** @import { Value } from "./fields.js" */
import { named } from "../../model/catalog.js";
import { modeNamed } from "../../model/modes.js";
import { botChoices, range, seatChoices } from "../../model/seat_limits.js";
import { byId, element, setShown, setText } from "../dom.js";
import { Chip, Stepper, Switch } from "./fields.js";
import { RelayField } from "./relay_field.js";
import { Tuning } from "./tuning.js";

/** How long a change is shown on trust, in milliseconds, so that quick presses add up. */
const TRUST_MS = 1500;

/**
 * A setting that a room has in every mode.
 *
 * @typedef {object} Setting
 * @property {string} name
 * @property {string} label
 * @property {(room: Room, modes: Mode[]) => Value[]} [values] What to offer. Without them it is a switch.
 * @property {(room: Room) => Value} [read] What to show, if that is not the setting itself.
 * @property {(value: string) => string} [format]
 * @property {(game: Game) => boolean} [applies] When to show it, if not whenever nobody is playing.
 */

/** @typedef {{playing: boolean, inRounds: boolean, scoring: Value}} Game */

/** @param {Game} game */
const beforeMatch = ({ playing, inRounds }) => !playing && inRounds;

/** The game's settings stand above the mode's own options. The server judges each change. @type {Setting[]} */
const GAME_SETTINGS = [
  { name: "maxPlayers", label: "Seats", values: seatChoices, applies: () => true },
  {
    name: "teams",
    label: "Teams",
    values: () => [0, 2, 3, 4],
    read: (room) => room.teams ?? 0,
    format: (teams) => (teams === "0" ? "None" : teams),
    applies: beforeMatch,
  },
  { name: "scoring", label: "Scoring", values: () => ["wins", "points"], applies: beforeMatch },
  {
    name: "rounds",
    label: "Rounds to win",
    values: () => range(1, 9),
    applies: (game) => beforeMatch(game) && game.scoring !== "points",
  },
  {
    name: "bots",
    label: "Bots",
    values: botChoices,
    // People take the seats of bots, and teams add bots, so the setting is not what plays.
    read: (room) => room.members.filter((member) => member.bot).length,
  },
  { name: "botLevel", label: "Bot level", values: () => ["easy", "normal", "hard", "expert"] },
];

/** The access settings decide who can find and join the room, and are offered during play too. @type {Setting[]} */
const ACCESS_SETTINGS = [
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
  #accessRows = ACCESS_SETTINGS.map((setting) => this.#row(setting));
  #relayField = new RelayField((value) => this.#change("relay", value));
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
      this.#relayField.root,
      ...this.#accessRows.map(({ field }) => field.root),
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
   * @param {Room} room
   * @param {Mode[]} modes
   * @param {{editable: boolean, playing: boolean, relayModes: Mode[]}} access `relayModes` are those
   *   in which this room could be a relay room.
   */
  update(room, modes, { editable, playing, relayModes }) {
    const mode = named(modes, room.mode);
    if (mode !== this.#mode) this.#offerOptionsOf(mode);
    this.#modes = modes;
    /** @param {string} name */
    const settingOf = (name, actual = /** @type {Value} */ (room[name])) => {
      const asked = this.#asked.get(name);
      return asked && performance.now() < asked.until ? asked.value : actual;
    };

    const relayed = settingOf("relay") === true;
    const canRelay = named(relayModes, room.mode) !== undefined;
    this.#relayField.show(relayed, editable && !playing && canRelay);

    setText(this.#owner, editable || room.quick ? "" : "Set by the host");
    setShown(this.#modeField.root, !playing);
    const offered = relayed ? modes.filter(({ name }) => named(relayModes, name)) : modes;
    this.#modeField.values = offered.map(({ name }) => name);
    this.#modeField.show(settingOf("mode"), editable);
    const game = { playing, inRounds: mode?.rounds === true, scoring: settingOf("scoring") };
    for (const { setting, field } of this.#gameRows) {
      const applies = setting.applies?.(game) ?? !playing;
      setShown(field.root, applies && !(playing && room.quick));
      if (setting.values && field instanceof Stepper) field.values = setting.values(room, modes);
      field.show(settingOf(setting.name, setting.read?.(room)), editable);
    }
    for (const { setting, field } of this.#accessRows) {
      setShown(field.root, !room.quick);
      const moot = relayed && setting.name === "public";
      field.root.classList.toggle("not-with-relay", moot);
      field.show(!moot && settingOf(setting.name), editable && !moot);
    }

    setShown(this.#chipRow, !playing && this.#chips.length > 0);
    for (const { name, usual, field } of this.#chips) {
      field.show(settingOf(name) ?? usual, editable);
    }
    setShown(this.#tuning.root, !playing && !room.quick && mode !== undefined);
    this.#tuning.update(settingOf, editable);
  }

  /** @param {Setting} setting */
  #row(setting) {
    const { name, label, values, format } = setting;
    /** @param {Value} value */
    const change = (value) => this.#change(name, value);
    const field = values ? new Stepper(label, [], change, format) : new Switch(label, change);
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
