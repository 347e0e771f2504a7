/** @import { Camera } from "../camera.js" */
/** @import { Command } from "../input/controls.js" */
/** @import { Seat } from "../seat.js" */
/** @import { Sound } from "../sound.js" */
/** @import { State } from "../state.js" */
import { DeathDialog } from "./death.js";
import { byId, moveFocus, setShown } from "./dom.js";
import { Hud } from "./hud.js";
import { Menu } from "./menu.js";
import { Notice } from "./notice.js";
import { Stats } from "./stats.js";

/** Shows the screens that fit the seat and the state, and carries out commands on them. */
export class Screens {
  /** Whether the player has found out how to steer, and so needs no hint. */
  hasSteered = false;

  #parts;
  #menu;
  #hud = new Hud();
  #death = new DeathDialog();
  #notice = new Notice();
  #stats = new Stats();
  #mute = byId("mute");

  /** @param {{seat: Seat, state: State, camera: Camera, sound: Sound}} parts */
  constructor(parts) {
    this.#parts = parts;
    const { seat, sound } = parts;
    this.#menu = new Menu((ticket) => seat.join(ticket));
    this.#mute.setAttribute("aria-pressed", String(sound.muted));
    this.#death.primary.addEventListener("click", () => seat.send({ type: "respawn" }));
    this.#notice.primary.addEventListener("click", () => seat.retry());

    // The arena and the death dialog are one big "ride again" button.
    for (const surface of [byId("arena"), this.#death.root]) {
      surface.addEventListener("pointerdown", ({ button, target }) => {
        if (button !== 0 || this.#death.root.hidden || target instanceof HTMLButtonElement) return;
        this.#death.primary.click();
      });
    }
    for (const button of document.querySelectorAll("button")) {
      const command = /** @type {Command | undefined} */ (button.dataset.command);
      if (!command) continue;
      button.addEventListener("click", () => this.command(command));
      // A button that took the focus would also take the Space meant for a respawn.
      button.addEventListener("mousedown", (event) => event.preventDefault());
    }
  }

  /** @param {number} now */
  update(now) {
    const { seat, state, camera } = this.#parts;
    const { spectating } = seat;
    const inArena = seat.status === "seated" && state.tick !== null;
    const riding = state.own?.alive === true;

    this.#menu.update(seat.status === "none");
    this.#notice.update(seat, now);
    this.#death.update(inArena && !spectating && !riding, state.own);
    this.#stats.update(state, seat.socket, now);
    setShown(this.#hud.root, inArena);
    if (inArena) {
      const needsHint = riding && !this.hasSteered;
      this.#hud.update(state, { targetId: camera.targetId, spectating, needsHint });
    }
  }

  /** @param {Command} command */
  command(command) {
    const { seat, state, camera, sound } = this.#parts;
    const dialog = [this.#notice, this.#menu, this.#death].find((each) => !each.root.hidden);
    switch (command) {
      case "confirm": {
        const focused = document.activeElement;
        const chosen = focused instanceof HTMLButtonElement && dialog?.root.contains(focused);
        if (chosen) focused.click();
        else if (dialog && !dialog.primary.hidden) dialog.primary.click();
        break;
      }
      case "previous":
      case "next": {
        const step = command === "next" ? 1 : -1;
        // Not in the death dialog: the last desperate turn must not choose "Menu".
        if (dialog && dialog !== this.#death) moveFocus(dialog.root, step);
        else if (seat.spectating) camera.cycle(state, step);
        break;
      }
      case "back":
        // An invitation that led nowhere would otherwise be tried again.
        if (seat.status === "noRoom") history.replaceState(null, "", location.pathname);
        seat.leave();
        break;
      case "mute":
        sound.toggleMute();
        this.#mute.setAttribute("aria-pressed", String(sound.muted));
        break;
      case "stats":
        this.#stats.toggle();
        break;
    }
  }
}
