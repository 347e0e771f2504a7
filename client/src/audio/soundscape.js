/** @import { Point } from "../model/geometry.js" */
/** @import { Room, ServerMessage, Update } from "../net/protocol.js" */
/** @import { State } from "../model/state.js" */

import { named } from "../model/catalog.js";
import { clamp, distance, nearestOn } from "../model/geometry.js";
import { hasOrigin } from "../model/items.js";
import { countdown, phaseOf } from "../model/match.js";
import { heldBy, waitsToStart } from "../model/powers.js";
import { Cues } from "./cues.js";
import {
  Engine,
  playCount,
  playCrash,
  playEnding,
  playGhost,
  playKill,
  playNotes,
  playResize,
  playSpawn,
  playWarning,
  playWin,
} from "./synth.js";

export const VOLUME = 0.7;
/** Arena units at which another rider's sound has faded to nothing. */
const EARSHOT = 1200;
/** An event shown later than this, in milliseconds, is part of a backlog and makes no sound. */
const STALE_MS = 500;

/** @typedef {Point & {orbit?: {yaw: number} | null}} Listener Without an orbit it faces up the arena. */

/**
 * An input that sounds as if it came from a place in the arena.
 *
 * @param {AudioNode} output
 * @param {Point} source
 * @param {Listener} listener
 * @param {boolean} own The player's own sounds are at full volume wherever they are.
 */
function placed(output, source, listener, own) {
  const { context } = output;
  const nearness = Math.max(0, 1 - distance(source, listener) / EARSHOT);
  const volume = new GainNode(context, { gain: own ? 1 : 0.6 * nearness ** 2 });
  const yaw = listener.orbit?.yaw ?? -Math.PI / 2;
  const toRight = (source.y - listener.y) * Math.cos(yaw) - (source.x - listener.x) * Math.sin(yaw);
  const pan = clamp((2 * toRight) / EARSHOT, -1, 1);
  volume.connect(new StereoPannerNode(context, { pan })).connect(output);
  return volume;
}

/**
 * Sounds an update's effects, and warns of the nearest flashing item that it brings.
 *
 * @param {AudioNode} output
 * @param {Update} update
 * @param {State} state
 * @param {Point} listener
 */
function playUpdate(output, { items = [] }, state, listener) {
  for (const effect of state.newEffects) {
    const kind = named(state.catalog.effects, effect.kind);
    const own = state.isMine(effect.playerId);
    const carries = !kind?.private && distance(effect, listener) <= EARSHOT;
    if (kind?.sound && (own || carries)) {
      playNotes(placed(output, effect, listener, own), kind.sound);
    }
  }

  const [nearest] = items
    .filter((item) => named(state.catalog.items, item.kind)?.flashes)
    .map((item) => {
      const from = hasOrigin(item) ? { x: item.fromX ?? 0, y: item.fromY ?? 0 } : item;
      return nearestOn({ from, to: item }, listener);
    })
    .sort((a, b) => distance(a, listener) - distance(b, listener));
  if (nearest) playWarning(placed(output, nearest, listener, false));
}

/**
 * Whether a player at this page has won the round or the match, alone or with a team.
 *
 * @param {Room} room
 * @param {State} state
 */
function isOwnWin({ winnerId, winnerTeam }, state) {
  if (winnerTeam) return state.mine.some((id) => state.roster.get(id)?.team === winnerTeam);
  return state.isMine(winnerId);
}

/** Decides what is heard and how loud, for the speakers or for a video. */
export class Soundscape {
  /** @type {{master: GainNode, engine: Engine} | null} */
  #audio = null;
  #running = false;
  #turning = false;
  #ending = false;
  #ghosts = 0;
  /** The latest change of size to be sounded. @type {State["resize"]} */
  #resize = null;
  /** @type {number | null} */
  #count = null;
  #cues = new Cues();
  /** Where the latest message was heard from. @type {Listener} */
  #listener = { x: 0, y: 0 };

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
    const inPlay = state && phaseOf(state) === "round";
    const own = inPlay ? state.mine.flatMap((id) => state.riders.get(id) ?? []) : [];
    const moving = own.filter((rider) => rider.alive && !waitsToStart(rider));
    const turning = moving.some((rider) => rider.angle !== rider.pose.angle);
    this.#setEngine(moving.length > 0 && !state?.catalog.onFoot, turning);
    if (state) this.#playCues(state);

    const ending = moving.some((rider) => state && heldBy(state, rider)?.timer.ending);
    const ghosts = own.filter((rider) => rider.ghost).length;
    const count = state && countdown(state);
    if (this.#audio && this.audible) {
      if (ending && !this.#ending) playEnding(this.#audio.master);
      if (ghosts > this.#ghosts) playGhost(this.#audio.master);
      if (count !== null && count !== this.#count) playCount(this.#audio.master, count === 0);
    }
    this.#ending = ending;
    this.#ghosts = ghosts;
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
    this.#listener = listener;
    if (!this.#audio || !this.audible) return;
    const { master } = this.#audio;
    if (message.type === "gameSettings" && state.resize && state.resize !== this.#resize) {
      this.#resize = state.resize;
      const grew = message.gameSettings.arenaSize > state.resize.from;
      if (state.time - state.resize.time <= STALE_MS) playResize(master, grew);
    }

    if (!("tick" in message) || state.time - state.shownAt(message.tick) > STALE_MS) return;
    if (message.type === "gameUpdate") playUpdate(master, message, state, listener);
    if (message.type === "room") {
      const news = state.phaseSince === state.shownAt(message.tick);
      if (news && isOwnWin(message, state)) playWin(master);
    }
    if (message.type !== "gamePlayerSpawn" && message.type !== "gamePlayerDead") return;
    const own = state.isMine(message.player.id);

    if (message.type === "gamePlayerSpawn") {
      if (own && !message.sync) playSpawn(master);
      return;
    }
    playCrash(placed(master, { x: message.contactX, y: message.contactY }, listener, own));
    if (message.killerId !== message.player.id && state.isMine(message.killerId)) playKill(master);
  }

  /** @param {State} state */
  #playCues(state) {
    const cues = this.#cues.next(state);
    if (!this.#audio || !this.audible) return;
    const { master } = this.#audio;
    for (const { notes, rider } of cues) {
      const own = state.isMine(rider?.player.id);
      playNotes(rider ? placed(master, rider.pose, this.#listener, own) : master, notes);
    }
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
