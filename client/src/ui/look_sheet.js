/** @import { Direction } from "../input/controls.js" */
import { readLook, writeLook } from "../tab/look.js";
import { element } from "./dom.js";
import { LookPicker } from "./look_picker.js";
import { Sheet } from "./sheet.js";

const ADVICE = "If somebody in a game already has your colour, you get another there.";

/** Where a look is chosen before a game, since a drop-in arena has no lobby. */
export class LookSheet extends Sheet {
  #picker = new LookPicker((change) => {
    writeLook(change);
    this.#picker.show(readLook());
  });

  constructor() {
    super("look", "Your cycle");
    this.body.append(this.#picker.root, element("p", "tip", ADVICE));
  }

  open() {
    this.#picker.show(readLook());
    super.open();
  }

  /** @param {Direction} direction */
  move(direction) {
    return this.#picker.move(direction);
  }
}
