/** @import { Couch } from "../net/couch.js" */
/** @import { Action, Phase, ServerMessage } from "../net/protocol.js" */
/** @import { Seat } from "../net/seat.js" */
/** @import { Sound } from "../audio/sound.js" */
/** @import { Camera } from "../draw/camera.js" */
/** @import { State } from "../model/state.js" */
/** @import { Commands } from "../ui/commands.js" */
/** @import { Options } from "../ui/options.js" */
/** @import { Screens } from "../ui/screens.js" */
/** @import { Command, Controls, Spin } from "./controls.js" */
/** @import { Keys } from "./keys.js" */
import { moveOn, offers } from "../model/catalog.js";
import { byId } from "../ui/dom.js";
import { NO_SPIN } from "./controls.js";
import { CouchInput } from "./couch_input.js";
import { Driver } from "./driver.js";
import { listenToGamepads } from "./gamepad.js";
import { Keyboard } from "./keyboard.js";
import { Mouse } from "./mouse.js";
import { listenToMouseButtons } from "./mouse_buttons.js";
import { MouseLook } from "./mouse_look.js";
import { Presses } from "./presses.js";
import { listenToThumbstick, listenToTouchButton, listenToTouchSides } from "./touch.js";
import { listenToTouchLook } from "./touch_look.js";
import { Viewpoint } from "./viewpoint.js";

/** Connects every input device to the riders, the camera and the screens. */
export class Devices {
  #parts;
  #viewpoint;
  /** The first player's driver. The others' are in `#couchInput`. */
  #driver;
  #couchInput;
  #mouse;
  #mouseLook;
  #keyboard;
  #thumbstick;
  #gamepads;
  /** How the keys or the stick that are held would turn the camera. @type {Spin} */
  #spin = NO_SPIN;
  /** The scheme and the phase that the devices were last brought into line with. */
  #scheme;
  /** Whether the arrows aimed the camera at the latest update. */
  #orbited = false;
  /** @type {Phase | undefined} */
  #phase;

  /**
   * @param {{arenaCanvas: HTMLCanvasElement, camera: Camera, seat: Seat, couch: Couch, state: State,
   *   screens: Screens, commands: Commands, options: Options, sound: Sound, keys: Keys}} parts
   */
  constructor(parts) {
    this.#parts = parts;
    const { arenaCanvas, camera, seat, state, screens, options } = parts;
    const viewpoint = new Viewpoint(parts);
    this.#viewpoint = viewpoint;
    this.#scheme = viewpoint.scheme;
    this.#driver = new Driver({
      state,
      seat: 0,
      send: (message) => seat.send(message),
      heard: () => seat.status === "seated" && !seat.spectating && !screens.takesDirections,
      rotation: () => viewpoint.rotation,
    });
    this.#couchInput = new CouchInput({ ...parts, command: (command) => this.#command(command) });
    const presses = new Presses(screens, state);

    this.#mouseLook = new MouseLook(arenaCanvas, camera.aim, () => viewpoint.isAimable);
    this.#mouse = new Mouse({
      canvas: arenaCanvas,
      controls: this.#controlsOf("mouse"),
      turns: () => viewpoint.chases && !options.turns,
      // At a shared screen, a mouse that somebody's elbow has moved must not steer the first player.
      riderPlace: () =>
        state.own && !screens.display.shared ? camera.onScreen(state.own.pose) : null,
    });
    listenToMouseButtons(arenaCanvas, state, {
      ...this.#controlsOf("mouse"),
      press: (action) => this.#click(action),
    });

    this.#keyboard = this.#listenToKeyboard(presses);
    this.#thumbstick = this.#listenToTouch();
    this.#gamepads = this.#listenToGamepads(presses);
    screens.onArenaUncovered = () => this.#aimAsHeld();

    // What is let go of in another window or tab is never reported.
    addEventListener("blur", () => this.#letGo());
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.#letGo();
    });
  }

  /** @param {number} seat One of this page's, whose rider has started a life. */
  spawned(seat) {
    if (seat === 0) {
      this.#driver.spawned();
      this.#mouse.park();
      this.#aimAsHeld();
      return;
    }
    this.#couchInput.spawned(seat);
    const source = this.#parts.couch.players.find((player) => player.seat === seat)?.source;
    this.#gamepads.readerOf(source ?? "")?.aim();
  }

  /**
   * Keeps the figures on foot going as they are asked to, however slowly frames come.
   *
   * @param {ServerMessage} message One that the state has just applied.
   */
  hear({ type }) {
    const phase = this.#parts.state.room?.phase;
    // A lost line may have swallowed a stop, and a room need not keep what it is sent before Go.
    const mayBeLost = type === "login" || phase !== this.#phase;
    this.#phase = phase;
    for (const driver of this.#drivers) {
      if (mayBeLost) driver.forgetWalk();
      if (type === "gameUpdate" || type === "room") driver.keepWalking();
    }
  }

  /** Call for every frame, once it is drawn. */
  update() {
    const { camera, screens, options, seat } = this.#parts;
    const viewpoint = this.#viewpoint;
    const mouseLook = this.#mouseLook;
    if (viewpoint.scheme !== this.#scheme) this.#changeScheme();
    if (viewpoint.orbits !== this.#orbited) this.#keyboard.aim();
    this.#orbited = viewpoint.orbits;
    this.#couchInput.dropLeavers();
    for (const driver of this.#drivers) driver.keepWalking();

    const plays = viewpoint.isAimable && !seat.spectating && !screens.dialog;
    const choseMouse = options.cameraAim === "mouse";
    mouseLook.update(plays && options.cameraAim !== "keys", choseMouse);
    this.#spinCamera(this.#spin);
    camera.aim.settling = mouseLook.aims ? 0 : this.#driver.throttle;

    const asksForClick = choseMouse && mouseLook.awaitsClick;
    screens.hasSteered = this.#driver.hasSteered && !asksForClick;
    screens.controlHints.update({
      scheme: viewpoint.scheme,
      orbits: viewpoint.orbits,
      mouseAims: mouseLook.aims,
      asksForClick,
    });
  }

  get #drivers() {
    return [this.#driver, ...this.#couchInput.drivers];
  }

  /**
   * @param {string} device
   * @returns {Controls} The first player's.
   */
  #controlsOf(device) {
    const driver = this.#driver;
    const viewpoint = this.#viewpoint;
    return {
      aim: (angle) => {
        if (viewpoint.scheme === "aim") driver.aim(angle);
      },
      turn: (side) => driver.turn(viewpoint.scheme === "turn" ? side : 0),
      walk: (push) => driver.walk(device, push),
      look: (spin) => this.#spinCamera(spin),
      press: (action) => this.#press(action),
      release: (action) => driver.release(action),
      command: (command) => this.#command(command),
    };
  }

  /** @param {Presses} presses */
  #listenToKeyboard(presses) {
    const { screens, keys, options } = this.#parts;
    const controls = this.#controlsOf("keyboard");
    return new Keyboard({
      controls: {
        ...controls,
        aim: (angle) => {
          this.#mouse.park(); // A bumped desk must not take over from the keyboard.
          controls.aim(angle);
        },
        walk: (push) => {
          if (push && options.cameraAim === "mouse") this.#mouseLook.resume();
          controls.walk(push);
        },
        press: (action) => this.#press(action, this.#lookedAlong),
      },
      arrowsLook: () => this.#viewpoint.orbits,
      couchInput: this.#couchInput,
      screens,
      presses,
      keys,
    });
  }

  #listenToTouch() {
    const { arenaCanvas, camera, screens } = this.#parts;
    const viewpoint = this.#viewpoint;
    const controls = this.#controlsOf("touch");
    /** @param {PointerEvent} event The left half moves, for as long as there is a figure to move. */
    const looks = ({ clientX }) =>
      viewpoint.isAimable && (clientX >= innerWidth / 2 || screens.spectating);
    /** @param {PointerEvent} event */
    const steers = (event) => viewpoint.scheme !== "turn" && !looks(event);

    listenToTouchLook(arenaCanvas, camera.aim, looks);
    listenToTouchSides(arenaCanvas, controls);
    arenaCanvas.addEventListener("pointerdown", ({ pointerType }) => {
      if (pointerType !== "mouse") this.#respawn();
    });
    for (const [action, dial] of screens.arena.powerBar.dials) {
      listenToTouchButton(dial.root, action, controls);
    }
    return listenToThumbstick(arenaCanvas, byId("thumbstick"), controls, steers);
  }

  /** @param {Presses} presses */
  #listenToGamepads(presses) {
    const { screens, state } = this.#parts;
    /** @param {Command} command */
    const commandByPad = (command) => {
      const now = performance.now();
      screens.arrange(now);
      // The button that confirms is also the one that jumps.
      const action = command === "confirm" ? "jump" : undefined;
      if (presses.admitsKey(`pad ${command}`, { command, action }, now)) this.#command(command);
    };
    const controls = { ...this.#controlsOf("gamepad"), command: commandByPad };
    return listenToGamepads(controls, this.#couchInput, () => offers(state.catalog, "heavy"));
  }

  /** The arena angle that the camera looks along, while the mouse aims it. */
  get #lookedAlong() {
    return this.#mouseLook.aims ? this.#parts.camera.aim.yaw : undefined;
  }

  /** @param {Action} action From above, a click attacks toward the pointer. */
  #click(action) {
    if (this.#mouseLook.click()) return;
    const fromAbove = this.#parts.camera.view?.yaw === undefined;
    this.#press(action, fromAbove ? (this.#mouse.angle ?? undefined) : this.#lookedAlong);
  }

  /**
   * @param {Action} action
   * @param {number} [toward] The arena angle for an attack on foot. Any other move goes the way of the run.
   */
  #press(action, toward) {
    const strikes = moveOn(this.#parts.state.catalog, action)?.move.strike !== undefined;
    this.#driver.press(action, strikes ? toward : undefined);
    this.#respawn();
  }

  /** @param {Command} command */
  #command(command) {
    const { sound, commands } = this.#parts;
    sound.wake(); // A gamepad button is a gesture too, but fires no event.
    if (command === "confirm") this.#respawn();
    commands.run(command);
  }

  /** With no death dialog, whatever the first player presses asks for the next life. */
  #respawn() {
    if (!this.#parts.screens.dialog) this.#driver.respawn();
  }

  /** @param {Spin} spin */
  #spinCamera(spin) {
    this.#spin = spin;
    this.#parts.camera.aim.spin(this.#viewpoint.isAimable ? spin : NO_SPIN, performance.now());
  }

  /** What is held sends no event, so it is asked whenever the rider can be steered anew. */
  #aimAsHeld() {
    for (const device of [this.#gamepads.first, this.#thumbstick, this.#keyboard]) device.aim();
  }

  /** What is held meant something else a moment ago, so a cycle goes straight on until the next input. */
  #changeScheme() {
    this.#scheme = this.#viewpoint.scheme;
    this.#driver.turn(0);
    this.#driver.hasSteered = false;
    this.#mouse.park();
    if (this.#scheme === "turn") this.#thumbstick.drop();
  }

  #letGo() {
    this.#keyboard.releaseAll();
    this.#thumbstick.drop();
    this.#spinCamera(NO_SPIN);
    for (const driver of this.#drivers) driver.halt();
  }
}
