/** @import { Direction } from "../input/controls.js" */
/** @import { Look } from "../net/protocol.js" */
/** @import { CycleShape } from "../model/looks.js" */
import { capitalised } from "../model/catalog.js";
import { SHAPES } from "../model/looks.js";
import { PALETTE } from "../model/palette.js";
import { cyclePicture } from "./cycle_picture.js";
import { element, setShown } from "./dom.js";
import { RadioGroup } from "./radio_group.js";

/** What the shapes are drawn in until a colour has been chosen. */
const NO_COLOR = "#93a5c4";
const PICTURE_WIDTH = 192;

/** A cycle's shape and colour, to choose from. */
export class LookPicker {
  /** @type {RadioGroup<CycleShape>} */
  #shapes = new RadioGroup("shapes", "Shape", (shape) => this.#choose({ shape }));
  /** @type {RadioGroup<string>} */
  #colors = new RadioGroup("colors", "Colour", (color) => this.#choose({ color }));
  root = element("div", "look-picker", this.#shapes.root, this.#colors.root);
  /** The colour that the shapes are drawn in. */
  #painted = "";
  #change;

  /** @param {(look: Look) => void} change Gets the one field that has changed. */
  constructor(change) {
    this.#change = change;
    for (const shape of SHAPES) this.#shapes.add(shape, capitalised(shape));
    for (const [color, name] of PALETTE) {
      this.#colors.add(color, name).style.setProperty("--player", color);
    }
  }

  /**
   * @param {Look} look
   * @param {{taken?: string[], teamed?: boolean, onFoot?: boolean}} [limits] The colours that other
   *   people have, whether a team decides the colour, and whether the game has no use for a shape.
   */
  show({ color, shape = "cycle" }, { taken = [], teamed = false, onFoot = false } = {}) {
    this.#shapes.show(shape);
    setShown(this.#shapes.root, !onFoot);
    this.#colors.show(color, taken);
    setShown(this.#colors.root, !teamed);
    this.#paint(color ?? NO_COLOR);
  }

  /**
   * @param {Direction} direction
   * @returns {boolean} Whether it stepped the choice that has the focus.
   */
  move(direction) {
    return this.#shapes.move(direction) || this.#colors.move(direction);
  }

  /** @param {Look} look */
  #choose(look) {
    if (look.color) this.#paint(look.color);
    this.#change(look);
  }

  /** @param {string} color */
  #paint(color) {
    if (color === this.#painted) return;
    this.#painted = color;
    this.root.style.setProperty("--player", color);
    for (const [shape, button] of this.#shapes.buttons) {
      button.replaceChildren(cyclePicture(shape, color, PICTURE_WIDTH));
    }
  }
}
