/** @import { Direction } from "../../input/controls.js" */
/** @import { Look } from "../../powers.js" */
/** @import { RoomSettings } from "../../protocol.js" */
/** @import { Value } from "./fields.js" */
import { MODES, modeLabel } from "../../modes.js";
import { LOOKS, MOVES, PICKUPS } from "../../powers.js";
import { byId, setShown, setText } from "../dom.js";
import { Chip, Stepper, Switch } from "./fields.js";

/** How long a change is shown on trust, in milliseconds, so that quick presses add up. */
const TRUST_MS = 1500;

/**
 * @typedef {object} Setting
 * @property {keyof RoomSettings} name
 * @property {string} label
 * @property {Value[]} [values] What to offer. Without them it is a switch.
 * @property {Look} [look] Makes a switch a chip.
 * @property {(value: string) => string} [format]
 * @property {(settings: RoomSettings) => boolean} [applies]
 * @property {boolean} [live] Whether it is offered during play too.
 */

/**
 * @param {number} first
 * @param {number} last
 */
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);

/** @param {RoomSettings} settings */
const hasRounds = ({ mode }) => !MODES[mode]?.endless;

/** What the form offers. The server judges each change. @type {Setting[]} */
const SETTINGS = [
  { name: "mode", label: "Mode", values: Object.keys(MODES), format: modeLabel },
  { name: "maxPlayers", label: "Seats", values: range(2, 32) },
  { name: "rounds", label: "Rounds to win", values: range(1, 9), applies: hasRounds },
  { name: "bots", label: "Bots", values: range(0, 31) },
  { name: "botLevel", label: "Bot level", values: ["easy", "normal", "hard", "expert"] },
  ...[...MOVES, ...PICKUPS].map((name) => ({
    name,
    label: LOOKS[name].label,
    look: LOOKS[name],
    applies: hasRounds,
  })),
  { name: "public", label: "List in public rooms", live: true },
  { name: "locked", label: "Lock out newcomers", live: true },
];

/**
 * @param {Setting} setting
 * @param {(value: Value) => void} change
 */
function fieldFor({ label, values, format, look }, change) {
  if (values) return new Stepper(label, values, change, format);
  return look ? new Chip(look, change) : new Switch(label, change);
}

/** The room's settings: controls for the host, and the same facts for everyone else. */
export class SettingsForm {
  #owner = byId("settings-owner");
  #rows;
  /** Changes that the room may not show yet. @type {Map<string, {value: Value, until: number}>} */
  #asked = new Map();

  /** @param {(settings: Partial<RoomSettings>) => void} configure */
  constructor(configure) {
    this.#rows = SETTINGS.map((setting) => {
      const { name } = setting;
      /** @param {Value} value */
      const change = (value) => {
        this.#asked.set(name, { value, until: performance.now() + TRUST_MS });
        configure({ [name]: value });
      };
      const field = fieldFor(setting, change);
      field.root.id = `setting-${name}`;
      return { setting, field };
    });
    byId("settings").append(...this.#rows.map(({ field }) => field.root));
  }

  /**
   * @param {Direction} direction
   * @returns {boolean} Whether it stepped the setting that has the focus.
   */
  move(direction) {
    const field = this.#rows.find((row) => row.field.root === document.activeElement)?.field;
    if (!(field instanceof Stepper) || direction === "up" || direction === "down") return false;
    field.step(direction === "right" ? 1 : -1);
    return true;
  }

  /** Shows the room's own values again, after a refusal. */
  revert() {
    this.#asked.clear();
  }

  /**
   * @param {RoomSettings & {quick: boolean}} room
   * @param {{editable: boolean, playing: boolean}} access
   */
  update(room, { editable, playing }) {
    setText(this.#owner, editable || room.quick ? "" : "Set by the host");
    for (const { setting, field } of this.#rows) {
      const { name, live, applies } = setting;
      const asked = this.#asked.get(name);
      setShown(field.root, (live ? !room.quick : !playing) && (applies?.(room) ?? true));
      field.show(asked && performance.now() < asked.until ? asked.value : room[name], editable);
    }
  }
}
