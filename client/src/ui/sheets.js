/** @import { Keys } from "../input/keys.js" */
/** @import { Options } from "./options.js" */
import { CameraSheet } from "./camera_sheet.js";
import { Help } from "./help.js";
import { KeyBinder } from "./key_binder.js";
import { LookSheet } from "./look_sheet.js";
import { ScoreSheet } from "./score_sheet.js";

/** The sheets that a player can open over any screen. */
export class Sheets {
  /** @param {{keys: Keys, options: Options}} parts */
  constructor(parts) {
    // Each sheet appends itself to the document, so a later one covers an earlier one.
    this.look = new LookSheet();
    this.scores = new ScoreSheet();
    this.help = new Help(parts.keys);
    this.keys = new KeyBinder(parts.keys);
    this.camera = new CameraSheet(parts);
  }

  /** Lists the sheets in the order in which they get the keys. */
  get topDown() {
    return [this.keys, this.camera, this.look, this.scores, this.help];
  }

  /** Closes the sheets that can be opened in a room, where they would hide a start or a result. */
  makeWay() {
    this.keys.close();
    this.camera.close();
    this.help.close();
  }
}
