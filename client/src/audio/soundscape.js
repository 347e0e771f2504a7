/** @import { Point } from "../model/geometry.js" */
/** @import { ServerMessage } from "../net/protocol.js" */
/** @import { State } from "../model/state.js" */

import { named } from "../model/catalog.js";
import { distance } from "../model/geometry.js";
import { countdown } from "../model/match.js";
import { heldBy } from "../model/powers.js";
import {
  Engine,
  playCount,
  playCrash,
  playEnding,
  playKill,
  playNotes,
  playSpawn,
  playWin,
} from "./synth.js";

export const VOLUME = 0.7;
/** Arena units at which another rider's sound has faded to nothing. */
const EARSHOT = 1200;
/** An event shown later than this, in milliseconds, is part of a backlog and makes no sound. */
const STALE_MS = 500;

/**
 * An input that sounds as if it came from a place in the arena.
 *
 * @param {AudioNode} output
 * @param {Point} source
 * @param {Point} listener
 * @param {boolean} own The player's own sounds are at full volume wherever they are.
 */
function placed(output, source, listener, own) {
  const { context } = output;
  const nearness = Math.max(0, 1 - distance(source, listener) / EARSHOT);
  const volume = new GainNode(context, { gain: own ? 1 : 0.6 * nearness ** 2 });
  const pan = Math.max(-1, Math.min(1, (2 * (source.x - listener.x)) / EARSHOT));
  volume.connect(new StereoPannerNode(context, { pan })).connect(output);
  return volume;
}

/** Decides what is heard and how loud, for the speakers or for a video. */
export class Soundscape {
  /** @type {{master: GainNode, engine: Engine} | null} */
  #audio = null;
  #running = false;
  #turning = false;
  #ending = false;
  /** @type {number | null} */
  #count = null;

  /** Whether a sound that starts now would be played now. */
  get audible() {
    return true;
  }

  /**
   * @param {AudioNode} output
   * @param {number} [gain]
   * @returns {GainNode} The master volume.
   */
  connect(output, gain = VOLUME) {
    const master = new GainNode(output.context, { gain });
    // The compressor keeps a pile-up from clipping.
    master.connect(new DynamicsCompressorNode(output.context)).connect(output);
    this.#audio = { master, engine: new Engine(master) };
    return master;
  }

  /** Stops the engine and starts no more sounds. Those under way run their course. */
  disconnect() {
    this.#setEngine(false, false);
    this.#audio = null;
  }

  /**
   * Keeps up the sounds that no message starts. Call it for every frame.
   *
   * @param {State | null} state Null while no arena is shown.
   */
  follow(state) {
    const own = (state?.room?.phase ?? "round") === "round" ? state?.own : undefined;
    const moving = own?.alive === true;
    this.#setEngine(moving, moving && own.angle !== own.pose.angle);
    const held = state && moving ? heldBy(state, own) : null;
    const ending = held?.timer.ending === true;
    const count = state && countdown(state);
    if (this.#audio && this.audible) {
      if (ending && !this.#ending) playEnding(this.#audio.master);
      if (count !== null && count !== this.#count) playCount(this.#audio.master, count === 0);
    }
    this.#ending = ending;
    this.#count = count;
  }

  /**
   * Sounds a message that the picture has just shown.
   *
   * @param {ServerMessage} message
   * @param {State} state
   * @param {Point} listener
   */
  play(message, state, listener) {
    if (!("tick" in message) || !this.#audio || !this.audible) return;
    if (state.time - state.shownAt(message.tick) > STALE_MS) return;
    const { master } = this.#audio;
    if (message.type === "gameUpdate") {
      for (const effect of message.effects ?? []) {
        const kind = named(state.catalog.effects, effect.kind);
        const own = effect.playerId === state.ownId;
        const carries = !kind?.private && distance(effect, listener) <= EARSHOT;
        if (kind?.sound && (own || carries))
          playNotes(placed(master, effect, listener, own), kind.sound);
      }
    }
    if (message.type === "room") {
      const news = state.phaseSince === state.shownAt(message.tick);
      if (news && message.winnerId === state.ownId) playWin(master);
    }
    if (message.type !== "gamePlayerSpawn" && message.type !== "gamePlayerDead") return;
    const own = message.player.id === state.ownId;

    if (message.type === "gamePlayerSpawn") {
      if (own && !message.sync) playSpawn(master);
      return;
    }
    playCrash(placed(master, { x: message.contactX, y: message.contactY }, listener, own));
    if (!own && message.killerId === state.ownId) playKill(master);
  }

  /**
   * @param {boolean} running
   * @param {boolean} turning
   */
  #setEngine(running, turning) {
    if (!this.#audio || (running === this.#running && turning === this.#turning)) return;
    this.#running = running;
    this.#turning = turning;
    this.#audio.engine.set(running, turning);
  }
}
