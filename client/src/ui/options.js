/** @import { CodecChoice } from "../net/codec.js" */
/** @import { Sound } from "../audio/sound.js" */
import { Stored } from "../tab/storage.js";

/** In the order in which the button offers them. @type {Record<CodecChoice, string>} */
const CONNECTIONS = { auto: "Auto", json: "JSON", binary: "Binary", datagram: "Datagram" };
const CHOICES = /** @type {CodecChoice[]} */ (Object.keys(CONNECTIONS));
const CONNECTION_TIP =
  "Binary uses far less data than JSON. Datagram rides out a lossy network. Auto takes each when it is needed";

/** The player's own choices, and every switch that shows them. */
export class Options {
  /** @type {Stored<boolean>} */
  #saved = new Stored("localStorage", "patterns");
  /** Whether trails and names carry patterns. */
  patterned = this.#saved.read() === true;
  /** @type {Stored<CodecChoice>} */
  #savedConnection = new Stored("localStorage", "connection");
  connection = CHOICES.find((choice) => choice === this.#savedConnection.read()) ?? "auto";
  #sound;

  /** @param {Sound} sound */
  constructor(sound) {
    this.#sound = sound;
    for (const button of document.querySelectorAll("[data-command=connection]")) {
      button.setAttribute("title", CONNECTION_TIP);
    }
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

  cycleConnection() {
    this.connection = CHOICES[(CHOICES.indexOf(this.connection) + 1) % CHOICES.length];
    this.#savedConnection.write(this.connection);
    this.#show();
  }

  #show() {
    for (const value of document.querySelectorAll("[data-command=connection] b")) {
      value.textContent = CONNECTIONS[this.connection];
    }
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
