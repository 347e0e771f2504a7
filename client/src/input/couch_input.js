/** @import { State } from "../model/state.js" */
/** @import { Couch } from "../net/couch.js" */
/** @import { Action } from "../net/protocol.js" */
/** @import { Seat } from "../net/seat.js" */
/** @import { Options } from "../ui/options.js" */
/** @import { Screens } from "../ui/screens.js" */
/** @import { Key } from "./bindings.js" */
/** @import { Command, Controls } from "./controls.js" */
/** @import { SetControl } from "./key_sets.js" */
/** @import { Keys } from "./keys.js" */
import { ACTIONS } from "../model/catalog.js";
import { isWaiting, memberOf } from "../model/match.js";
import { isRiding } from "../model/seats.js";
import { fixedCommand } from "./bindings.js";
import { isDirection, sideOf, vectorOf } from "./controls.js";
import { Driver } from "./driver.js";
import { findInSets } from "./key_sets.js";
import { stickPush } from "./stick.js";

/** Gives the further players at this screen their keys and gamepads, and lets others join. */
export class CouchInput {
  /** The further players' drivers, by seat. @type {Map<number, Driver>} */
  #drivers = new Map();
  /** The keys that are down, by code, in the order they were pressed. @type {Map<string, {source: string, control: SetControl}>} */
  #held = new Map();
  #parts;

  /**
   * @param {{couch: Couch, seat: Seat, state: State, screens: Screens, options: Options,
   *   keys: Keys, command: (command: Command) => void}} parts
   */
  constructor(parts) {
    this.#parts = parts;
  }

  get drivers() {
    return this.#drivers.values();
  }

  /**
   * @param {Key & {repeat?: boolean}} key
   * @returns {boolean} Whether the key is a further player's, or has made one join.
   */
  keyDown(key) {
    const { couch, keys, screens } = this.#parts;
    const found = findInSets(key.code, keys.sets);
    if (!found) return false;
    const { source, control } = found;

    if (!couch.playerOf(source)) {
      // A lone player on foot attacks with a key that joins, and may go on pressing it after a fall.
      const isTaken = keys.bindings.controlOf(key.code) !== undefined && !screens.showsRoom;
      const joins = control === "left" && screens.admitsJoining && !isTaken && !fixedCommand(key);
      if (joins && !key.repeat) couch.join(source);
      return joins;
    }
    if (key.repeat) return true;
    this.#held.set(key.code, found);
    if (isDirection(control)) this.#steerAsHeld(source);
    else this.#press(source, control);
    return true;
  }

  /** @param {string} code */
  keyUp(code) {
    const held = this.#held.get(code);
    if (!held) return;
    this.#held.delete(code);
    if (isDirection(held.control)) this.#steerAsHeld(held.source);
    else this.#driverOf(held.source)?.release(held.control);
  }

  releaseKeys() {
    for (const code of this.#held.keys()) this.keyUp(code);
  }

  /** @param {string} source */
  owns(source) {
    return this.#parts.couch.playerOf(source) !== undefined;
  }

  /** @param {string} source A gamepad. It joins, or between lives it leaves. */
  joinOrLeave(source) {
    const { couch, state, screens } = this.#parts;
    if (!screens.admitsJoining) return;
    const player = couch.playerOf(source);
    if (!player) couch.join(source);
    else if (!isRiding(state, player.seat)) couch.leave(player.seat);
  }

  /**
   * @param {string} source A gamepad.
   * @returns {Controls} Those of whichever seat it has. The screens are left to the first player.
   */
  controlsOf(source) {
    const { options, state, command } = this.#parts;
    return {
      aim: (angle) => {
        if (!options.turns && !state.catalog.onFoot) this.#driverOf(source)?.aim(angle);
      },
      turn: (side) =>
        this.#driverOf(source)?.turn(options.turns && !state.catalog.onFoot ? side : 0),
      walk: (push) => this.#driverOf(source)?.walk(source, push),
      // A shared screen's camera stands still.
      look() {},
      press: (action) => this.#press(source, action),
      release: (action) => this.#driverOf(source)?.release(action),
      command: (wanted) => {
        if (wanted === "back" || wanted === "mute") command(wanted);
      },
    };
  }

  /** @param {number} seat */
  spawned(seat) {
    const source = this.#parts.couch.players.find((player) => player.seat === seat)?.source;
    if (source) this.#driverOf(source)?.spawned();
  }

  /** Stops what the players who have left were holding, so that it does not steer the next in their seats. */
  dropLeavers() {
    for (const [seat, driver] of this.#drivers) {
      if (this.#parts.couch.players.some((player) => player.seat === seat)) continue;
      driver.turn(0);
      driver.halt();
      for (const action of ACTIONS) driver.release(action);
      this.#drivers.delete(seat);
    }
  }

  /** @param {string} source */
  #steerAsHeld(source) {
    const held = [...this.#held.values()].filter((key) => key.source === source);
    const controls = held.map((key) => key.control);
    const driver = this.#driverOf(source);
    driver?.turn(this.#parts.state.catalog.onFoot ? 0 : sideOf(controls));
    driver?.walk(source, stickPush(vectorOf(controls)));
  }

  /**
   * Outside play, a button asks for what the player is waiting for.
   *
   * @param {string} source
   * @param {Action} action
   */
  #press(source, action) {
    const { couch, seat, state } = this.#parts;
    const player = couch.playerOf(source);
    if (!player) return;
    if (!state.room || !isWaiting(state.room)) {
      this.#driverOf(source)?.press(action);
      this.#driverOf(source)?.respawn();
    } else if (action === "jump" && !seat.practising) {
      seat.send({ type: "ready", ready: !memberOf(state, player.id)?.ready, seat: player.seat });
    }
  }

  /** @param {string} source */
  #driverOf(source) {
    const { couch, seat, state, screens } = this.#parts;
    const player = couch.playerOf(source);
    if (!player) return undefined;
    const driver =
      this.#drivers.get(player.seat) ??
      new Driver({
        state,
        seat: player.seat,
        send: (message) => seat.send(message),
        // What the first player has open is no reason for the others to crash.
        heard: () => seat.status === "seated" && !screens.paused,
      });
    this.#drivers.set(player.seat, driver);
    return driver;
  }
}
