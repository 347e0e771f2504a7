/** @import { CodecChoice } from "../net/codec.js" */
/** @import { Sound } from "../audio/sound.js" */
import { Stored } from "../tab/storage.js";

/** In the order in which the button offers them. @type {Record<CodecChoice, string>} */
const CONNECTIONS = { auto: "Auto", json: "JSON", binary: "Binary", datagram: "Datagram" };
const CHOICES = /** @type {CodecChoice[]} */ (Object.keys(CONNECTIONS));
const CONNECTION_TIP =
  "Binary uses far less data than JSON. Datagram rides out a lossy network. Auto takes each when it is needed";

const STEERING_TIP =
  "Aim points the rider in a direction. Left/right turns it for as long as a side is held";

/** @typedef {"mouse" | "keys"} CameraAim */
/** @type {CameraAim[]} */
const CAMERA_AIMS = ["mouse", "keys"];

/** The player's own choices, and every switch that shows them. */
export class Options {
  /** @type {Stored<boolean>} */
  #savedPatterns = new Stored("localStorage", "patterns");
  /** Whether trails and names carry patterns. */
  patterned = this.#savedPatterns.read() === true;
  /** @type {Stored<CodecChoice>} */
  #savedConnection = new Stored("localStorage", "connection");
  connection = CHOICES.find((choice) => choice === this.#savedConnection.read()) ?? "auto";
  /** @type {Stored<"aim" | "turn">} */
  #savedSteering = new Stored("localStorage", "steering");
  /** Whether the player steers left and right, and does not aim. */
  turns = this.#savedSteering.read() === "turn";
  /** @type {Stored<boolean>} */
  #savedChase = new Stored("localStorage", "chase");
  /** Whether a cycle is seen from behind, in 3D. */
  chase = this.#savedChase.read() === true;
  /** @type {Stored<boolean>} */
  #savedOrbit = new Stored("localStorage", "orbit");
  /** Whether a figure on foot is seen in 3D. */
  orbit = this.#savedOrbit.read() !== false;
  /** @type {Stored<CameraAim>} */
  #savedAim = new Stored("localStorage", "cameraAim");
  /** What aims the camera on foot. It is undefined until the player has chosen. */
  cameraAim = CAMERA_AIMS.find((choice) => choice === this.#savedAim.read());
  #sound;

  /** @param {Sound} sound */
  constructor(sound) {
    this.#sound = sound;
    for (const button of document.querySelectorAll("[data-command=connection]")) {
      button.setAttribute("title", CONNECTION_TIP);
    }
    for (const button of document.querySelectorAll("[data-command=steering]")) {
      button.setAttribute("title", STEERING_TIP);
    }
    this.#show();
  }

  toggleMusic() {
    this.#sound.toggleMusic();
    this.#show();
  }

  toggleSteering() {
    this.turns = !this.turns;
    this.#savedSteering.write(this.turns ? "turn" : "aim");
    this.#show();
  }

  /** @param {{onFoot?: boolean}} catalog */
  wants3D({ onFoot }) {
    return onFoot ? this.orbit : this.chase;
  }

  /** @param {{onFoot?: boolean}} catalog Switches between 3D and the view from above, for its kind of arena. */
  toggleView({ onFoot }) {
    if (onFoot) {
      this.orbit = !this.orbit;
      this.#savedOrbit.write(this.orbit);
    } else {
      this.chase = !this.chase;
      this.#savedChase.write(this.chase);
    }
  }

  /** @param {CameraAim} choice */
  aimCameraWith(choice) {
    this.cameraAim = choice;
    this.#savedAim.write(choice);
  }

  toggleMute() {
    this.#sound.toggleMute();
    this.#show();
  }

  togglePatterns() {
    this.patterned = !this.patterned;
    this.#savedPatterns.write(this.patterned);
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
    for (const value of document.querySelectorAll("[data-command=steering] b")) {
      value.textContent = this.turns ? "Left/right" : "Aim";
    }
    document.body.classList.toggle("patterned", this.patterned);
    for (const [command, on] of [
      ["mute", this.#sound.muted],
      ["music", this.#sound.musicOn],
      ["patterns", this.patterned],
    ]) {
      for (const button of document.querySelectorAll(`[data-command=${command}]`)) {
        button.setAttribute("aria-pressed", String(on));
      }
    }
  }
}
