/** @import { Sound } from "../sound.js" */
import { Stored } from "../storage.js";

/** The player's own choices, and every switch that shows them. */
export class Options {
  /** @type {Stored<boolean>} */
  #saved = new Stored("localStorage", "patterns");
  /** Whether trails and names carry patterns. */
  patterned = this.#saved.read() === true;
  #sound;

  /** @param {Sound} sound */
  constructor(sound) {
    this.#sound = sound;
    this.#show();
  }

  toggleMute() {
    this.#sound.toggleMute();
    this.#show();
  }

  togglePatterns() {
    this.patterned = !this.patterned;
    this.#saved.write(this.patterned);
    this.#show();
  }

  #show() {
    document.body.classList.toggle("patterned", this.patterned);
    for (const [command, on] of [
      ["mute", this.#sound.muted],
      ["patterns", this.patterned],
    ]) {
      for (const button of document.querySelectorAll(`[data-command=${command}]`)) {
        button.setAttribute("aria-pressed", String(on));
      }
    }
  }
}
