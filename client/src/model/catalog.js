// All that the page knows of a game's rules. Package systems declares them, and the server sends
// its catalog with the settings. Times are ticks, unless a name says otherwise.

/** @import { Action } from "../net/protocol.js" */

/** The buttons that rules can use. @type {Action[]} */
export const ACTIONS = ["jump", "dash", "fire", "heavy"];

/** The side of the square in which an icon is stroked. */
export const ICON_SIZE = 24;

/**
 * @typedef {{label: string, color: string, icon?: string, help?: string}} Look `icon` is SVG path
 *   data.
 * @typedef {{ticks?: number, button?: Action}} Pickup One with no `ticks` acts at once.
 * @typedef {{button: Action, until: string, ready: string, ticks: number, cooldown: number,
 *   repeats?: boolean, ghost?: boolean, strike?: Attack, effect?: string, airEffect?: string}} Move
 *   `until` and `ready` name two of a rider's powers. Only a ghost can make a move with `ghost`, and
 *   it can make no other. `effect` marks its start, or that of its strike's active ticks.
 * @typedef {{windUp: number, active: number, reach: number, plungeReach?: number}} Attack The rest
 *   of its move's ticks are its recovery. One with `plungeReach` is a slam when made in the air.
 * @typedef {{side: number, rows: string[], falls: number[], warning: number}} TileMap A digit in
 *   `rows` is a tile, and a place in `falls`: the ticks from the item's coming until it is gone.
 * @typedef {{power: string, label: string, ticks?: number, sparks?: boolean}} Status
 * @typedef {Look & {name: string, pickup?: Pickup, move?: Move, status?: Status}} Rule
 * @typedef {Rule & {move: Move}} MoveRule
 * @typedef {"token" | "disc" | "ring" | "box" | "segment" | "label" | "tiles"} Shape
 * @typedef {Look & {name: string, shape: Shape, size?: number, reach?: number,
 *   flashes?: boolean, tiles?: TileMap}} ItemKind
 * @typedef {{wave: OscillatorType | "noise", from: number, to?: number, seconds: number,
 *   delay?: number, volume: number}} Note
 * @typedef {{name: string, color: string, ms: number, radius: number, ring?: boolean,
 *   sparks?: number, weight?: number, sound?: Note[], private?: boolean, text?: string,
 *   announce?: string}} EffectKind
 */

/**
 * @typedef {object} Catalog
 * @property {string} name The mode's.
 * @property {string} label
 * @property {string} [help]
 * @property {string} scoreLabel
 * @property {boolean} [rounds] Whether it is played in matches.
 * @property {number} [target] The points that take a round.
 * @property {boolean} [comeback] Whether the dead return to a round by themselves.
 * @property {boolean} [tails] Whether trails get shorter.
 * @property {boolean} [onFoot] Whether riders walk, with a throttle and a height, and lay no wall.
 * @property {number} [mostRiders] How many the arena has room for, if that is limited.
 * @property {Rule[]} [rules]
 * @property {ItemKind[]} [items]
 * @property {EffectKind[]} [effects]
 * @property {{name: string, type: string}[]} [powers]
 */

/** What holds until an arena has sent its settings. @type {Catalog} */
export const NO_RULES = { name: "", label: "", scoreLabel: "Score" };

/**
 * @template {{name: string}} T
 * @param {T[] | undefined} entries
 * @param {unknown} name
 */
export function named(entries, name) {
  return entries?.find((entry) => entry.name === name);
}

/**
 * The rule whose move a button makes.
 *
 * @param {Catalog} catalog
 * @param {Action} action
 */
export function moveOn({ rules }, action) {
  const rule = rules?.find(({ move }) => move?.button === action && !move.ghost);
  return /** @type {MoveRule | undefined} */ (rule);
}

/**
 * The rule whose move a ghost makes, with any button.
 *
 * @param {Catalog} catalog
 */
export function ghostMove({ rules }) {
  return /** @type {MoveRule | undefined} */ (rules?.find(({ move }) => move?.ghost));
}

/**
 * The button of a rule's move or pickup.
 *
 * @param {Rule} rule
 */
export function buttonOf({ move, pickup }) {
  return move?.button ?? pickup?.button;
}

/**
 * Whether a game has any use for a button.
 *
 * @param {Catalog} catalog
 * @param {Action} action
 */
export function offers({ rules = [] }, action) {
  return rules.some(({ move, pickup }) => move?.button === action || pickup?.button === action);
}

/**
 * A name as players read it, where no catalog gives it a label.
 *
 * @param {string} name
 */
export function capitalised(name) {
  return name.charAt(0).toUpperCase() + name.slice(1);
}
