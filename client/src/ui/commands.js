/** @import { Camera } from "../draw/camera.js" */
/** @import { Command, Direction } from "../input/controls.js" */
/** @import { State } from "../model/state.js" */
/** @import { Seat } from "../net/seat.js" */
/** @import { Options } from "./options.js" */
/** @import { Screens } from "./screens.js" */
/** @import { Toast } from "./toast.js" */
import { fault3d } from "../draw/painter.js";
import { keepFocusOff } from "./dom.js";
import { moveFocus, scrollFocused } from "./focus.js";

const SHARED_VIEW = "A TV or a shared screen shows cycles from above.";

/** Carries out commands, from any device or from a button with `data-command`. */
export class Commands {
  #parts;

  /** @param {{screens: Screens, options: Options, seat: Seat, state: State, camera: Camera, toast: Toast}} parts */
  constructor(parts) {
    this.#parts = parts;
    for (const button of document.querySelectorAll("button")) {
      const command = /** @type {Command | undefined} */ (button.dataset.command);
      if (!command) continue;
      button.addEventListener("click", () => this.run(command));
      keepFocusOff(button);
    }
  }

  /** @param {Command} command */
  run(command) {
    const { screens, options, seat, state, camera } = this.#parts;
    screens.arrange(performance.now());
    switch (command) {
      case "confirm":
        this.#confirm();
        break;
      case "back":
        screens.back();
        break;
      case "chat":
        screens.chat();
        break;
      case "mute":
        options.toggleMute();
        break;
      case "patterns":
        options.togglePatterns();
        break;
      case "connection":
        options.cycleConnection();
        break;
      case "music":
        options.toggleMusic();
        break;
      case "steering":
        options.toggleSteering();
        break;
      case "controller":
        screens.display.toggleController();
        break;
      case "tv":
        seat.changeRole({ spectate: true, tv: !screens.display.tv || undefined });
        break;
      case "take-seat":
        seat.changeRole({});
        break;
      case "help":
        screens.sheets.help.open();
        break;
      case "look":
        screens.sheets.look.open();
        break;
      case "scores":
        screens.sheets.scores.open();
        break;
      case "password":
        screens.passwordDialog.open();
        break;
      case "keys":
        screens.sheets.keys.open();
        break;
      case "camera":
        screens.sheets.camera.open();
        break;
      case "view":
        this.#switchView();
        break;
      case "behind":
        if (!screens.takesDirections) camera.recentre(state);
        break;
      case "stats":
        screens.stats.toggle();
        break;
      default:
        this.#move(command);
    }
    screens.answerPress();
  }

  #switchView() {
    const { screens, options, state, camera, toast } = this.#parts;
    if (!screens.inArena || screens.takesDirections) return;
    const fault = fault3d();
    if (fault) toast.announce(fault);
    else if (camera.whole && !state.catalog.onFoot) toast.announce(SHARED_VIEW);
    else options.toggleView(state.catalog);
  }

  #confirm() {
    const { dialog, keypad } = this.#parts.screens;
    if (!dialog) return;
    const focused = dialog.root.contains(document.activeElement) ? document.activeElement : null;
    if (focused instanceof HTMLButtonElement) {
      focused.click();
    } else if (focused instanceof HTMLInputElement && "keypad" in focused.dataset) {
      // Only a gamepad gets here from a field: a keyboard's Enter submits the form.
      keypad.open(focused);
    } else if (!focused?.matches("[tabindex]") && !dialog.primary.hidden) {
      dialog.primary.click();
    }
  }

  /** @param {Direction} direction */
  #move(direction) {
    const { screens, state, camera } = this.#parts;
    const { dialog } = screens;
    const step = direction === "down" || direction === "right" ? 1 : -1;
    if (!dialog || !screens.takesDirections) {
      if (screens.spectating && !camera.lingersOnOwn(state)) camera.cycle(state, step);
    } else if (!dialog.move?.(direction)) {
      const vertical = direction === "up" || direction === "down";
      if (!(vertical && scrollFocused(step))) moveFocus(dialog.root, step);
    }
  }
}
