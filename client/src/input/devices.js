/** @import { Couch } from "../net/couch.js" */
/** @import { Seat } from "../net/seat.js" */
/** @import { Sound } from "../audio/sound.js" */
/** @import { Camera } from "../draw/camera.js" */
/** @import { State } from "../model/state.js" */
/** @import { Commands } from "../ui/commands.js" */
/** @import { Options } from "../ui/options.js" */
/** @import { Screens } from "../ui/screens.js" */
/** @import { Bindings } from "./bindings.js" */
/** @import { Command, Controls } from "./controls.js" */
/** @import { KeyLabels } from "./key_labels.js" */
import { byId } from "../ui/dom.js";
import { CouchInput } from "./couch_input.js";
import { Driver } from "./driver.js";
import { listenToGamepads } from "./gamepad.js";
import { Keyboard } from "./keyboard.js";
import { Mouse } from "./mouse.js";
import { listenToMouseButtons } from "./mouse_buttons.js";
import { Presses } from "./presses.js";
import { listenToTouch, listenToTouchButton, listenToTouchSides } from "./touch.js";

/**
 * Connects every input device to the riders and the screens.
 *
 * @param {{arenaCanvas: HTMLCanvasElement, camera: Camera, seat: Seat, couch: Couch, state: State,
 *   screens: Screens, commands: Commands, options: Options, sound: Sound,
 *   keys: {bindings: Bindings, labels: KeyLabels}}} parts
 * @returns {{spawned: (seat: number) => void, update: () => void}} `spawned` is to be called when a
 *   rider of this page starts a life, and `update` for every frame.
 */
export function listenToDevices(parts) {
  const { arenaCanvas, camera, seat, couch, state, screens, commands, options, sound, keys } =
    parts;
  const driver = new Driver({
    state,
    seat: 0,
    send: (message) => seat.send(message),
    heard: () => seat.status === "seated" && !seat.spectating && !screens.takesDirections,
  });
  // With no death dialog, whatever the first player presses asks for the next life.
  const respawn = () => screens.dialog || driver.respawn();

  /** @type {Controls} */
  const controls = {
    aim: (angle) => options.turns || driver.aim(angle),
    turn: (side) => driver.turn(options.turns ? side : 0),
    press(action) {
      driver.press(action);
      respawn();
    },
    release: (action) => driver.release(action),
    command(command) {
      sound.wake(); // A gamepad button is a gesture too, but fires no event.
      if (command === "confirm") respawn();
      commands.run(command);
    },
  };
  const couchInput = new CouchInput({ ...parts, ...keys, command: controls.command });
  const presses = new Presses(screens, state);

  // At a shared screen, a mouse that somebody's elbow has moved must not steer the first player.
  const mouse = new Mouse(arenaCanvas, controls, () =>
    state.own && !screens.display.shared ? camera.onScreen(state.own.pose) : null,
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
    couchInput,
    ...keys,
  });

  const thumbstick = listenToTouch(arenaCanvas, byId("thumbstick"), controls, () => !options.turns);
  listenToTouchSides(arenaCanvas, controls);
  arenaCanvas.addEventListener(
    "pointerdown",
    (event) => event.pointerType === "mouse" || respawn(),
  );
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
  const gamepads = listenToGamepads({ ...controls, command: commandByPad }, couchInput);

  // What is held sends no event, so it is asked whenever the rider can be steered anew.
  const aimAsHeld = () => {
    for (const device of [gamepads.first, thumbstick, keyboard]) device.aim();
  };
  screens.onArenaUncovered = aimAsHeld;

  return {
    spawned(spawnedSeat) {
      if (spawnedSeat === 0) {
        driver.spawned();
        mouse.park();
        aimAsHeld();
        return;
      }
      couchInput.spawned(spawnedSeat);
      const source = couch.players.find((player) => player.seat === spawnedSeat)?.source;
      gamepads.readerOf(source ?? "")?.aim();
    },
    update() {
      screens.hasSteered = driver.hasSteered;
      couchInput.dropLeavers();
    },
  };
}
