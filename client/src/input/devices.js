/** @import { Seat } from "../net/seat.js" */
/** @import { Sound } from "../audio/sound.js" */
/** @import { Camera } from "../draw/camera.js" */
/** @import { State } from "../model/state.js" */
/** @import { Commands } from "../ui/commands.js" */
/** @import { Screens } from "../ui/screens.js" */
/** @import { Bindings } from "./bindings.js" */
/** @import { Command, Controls } from "./controls.js" */
/** @import { KeyLabels } from "./key_labels.js" */
import { byId } from "../ui/dom.js";
import { Actions } from "./actions.js";
import { listenToGamepads } from "./gamepad.js";
import { Keyboard } from "./keyboard.js";
import { Mouse } from "./mouse.js";
import { listenToMouseButtons } from "./mouse_buttons.js";
import { Presses } from "./presses.js";
import { Steering } from "./steering.js";
import { listenToTouch, listenToTouchButton } from "./touch.js";

/**
 * Connects every input device to the rider and the screens.
 *
 * @param {{arenaCanvas: HTMLCanvasElement, camera: Camera, seat: Seat, state: State,
 *   screens: Screens, commands: Commands, sound: Sound, keys: {bindings: Bindings, labels: KeyLabels}}} parts
 * @returns {{spawned: () => void}} `spawned` is to be called when the own rider starts a life.
 */
export function listenToDevices({
  arenaCanvas,
  camera,
  seat,
  state,
  screens,
  commands,
  sound,
  keys,
}) {
  const steering = new Steering((message) => seat.send(message));
  const actions = new Actions(state, (message) => seat.send(message));
  const riding = () => seat.status === "seated" && state.own?.alive === true;

  /** @type {Controls} */
  const controls = {
    aim(angle) {
      if (!riding() || screens.takesDirections) return;
      steering.aim(angle);
      screens.hasSteered = true;
    },
    press(action) {
      if (riding() && !screens.takesDirections) actions.press(action);
    },
    release: (action) => actions.release(action),
    command(command) {
      sound.wake(); // A gamepad button is a gesture too, but fires no event.
      commands.run(command);
    },
  };
  const presses = new Presses(screens, state);
  const mouse = new Mouse(
    arenaCanvas,
    controls,
    () => state.own && camera.onScreen(state.own.pose),
  );
  listenToMouseButtons(arenaCanvas, state, controls);

  /** @param {number} angle */
  const aimByKey = (angle) => {
    mouse.park(); // A bumped desk must not take over from the keyboard.
    controls.aim(angle);
  };
  const keyboard = new Keyboard({
    controls: { ...controls, aim: aimByKey },
    screens,
    presses,
    ...keys,
  });

  const thumbstick = listenToTouch(arenaCanvas, byId("thumbstick"), controls);
  for (const [action, dial] of screens.powerBar.dials) {
    listenToTouchButton(dial.root, action, controls);
  }

  /** @param {Command} command */
  const commandByPad = (command) => {
    const now = performance.now();
    screens.arrange(now);
    // The button that confirms is also the one that jumps.
    const action = command === "confirm" ? "jump" : undefined;
    if (presses.admitsKey(`pad ${command}`, { command, action }, now)) controls.command(command);
  };
  const gamepads = listenToGamepads({ ...controls, command: commandByPad });

  // What is held sends no event, so it is asked whenever the rider can be steered anew.
  const aimAsHeld = () => {
    for (const device of [gamepads, thumbstick, keyboard]) device.aim();
  };
  screens.onArenaUncovered = aimAsHeld;

  return {
    spawned() {
      steering.reset();
      mouse.park();
      aimAsHeld();
    },
  };
}
