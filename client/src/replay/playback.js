/** @import { ServerMessage } from "../net/protocol.js" */
/** @import { Instance } from "../sim/instance.js" */
/** @import { OrbitMessage } from "./camera_track.js" */
/** @import { Info } from "./types.js" */
import { Roster } from "../model/roster.js";
import { State } from "../model/state.js";
import { Sim } from "../sim/sim.js";
import { Timeline } from "../time/timeline.js";
import { CameraTrack } from "./camera_track.js";

/** Ticks a second. The Go code refuses a file with any other rate. */
export const TICK_RATE = 60;

/**
 * A seek plays this many ticks up to its goal. No explosion or effect lasts longer, and no camera
 * rests longer on a crash, so the picture is the one that playing through would give.
 */
export const LEAD_IN = 96;
/** On foot a seek plays this many ticks, since the follow camera takes longer to come round. */
export const LEAD_IN_ON_FOOT = 190;

/** What a file may unpack to, in MB. A larger file is refused unread. */
const MAX_MB = 16;

/** @typedef {ServerMessage | {type: "camera" | "sharedSeat", id: string} | OrbitMessage} Recorded */

/** A roster that forgets nobody, so that trail patterns do not depend on where playback began. */
class Cast extends Roster {
  keepOnly() {}
}

/**
 * Whether a message's walls are near the arena. Indexing one that is not could take for ever.
 *
 * @param {Recorded} message
 * @param {number} arenaSize
 */
function fits(message, arenaSize) {
  /** @param {number[]} walls */
  const near = (walls) => walls.every((value) => Math.abs(value) <= 2 * arenaSize);
  if (message.type === "gamePlayerSpawn") return near(message.player.walls);
  return message.type !== "gameUpdate" || message.players.every((p) => near(p.newSegments));
}

/** A recording's state at any tick. Its methods throw a reason that a player can read. */
export class Playback {
  /** Replaced by each seek. Nobody is its own rider until a camera says so. */
  state = new State();
  /** The tick that the state is at, with its fraction. */
  tick = -Infinity;
  /** Whom the recorder's camera is on. */
  recordedTargetId = "";
  /** What a 3D camera goes by. Replaced by each seek. */
  track = new CameraTrack();
  /** The other players at the recorder's page. Some may have left since. @type {Set<string>} */
  #sharers = new Set();
  #timeline = new Timeline(this.state);
  #cast = new Cast();
  #arenaSize = 0;
  /** @type {((message: ServerMessage) => void) | undefined} */
  #shown;
  #sim;

  /**
   * Opens a file in an instance of its own, so that whatever it holds cannot break live play.
   *
   * @param {Sim} sim
   * @param {Blob} file
   */
  static async open({ module }, file) {
    if (file.size > MAX_MB << 20) {
      throw new Error(`the file is over ${MAX_MB} MB, which is the limit`);
    }
    const own = new Sim();
    if (module) await own.load(async () => module);
    if (own.status !== "ready") {
      throw new Error("the game's WebAssembly file did not load. Reload the page to try again");
    }
    const bytes = await file.arrayBuffer();
    return new Playback(own, (go) => {
      go.write(bytes);
      return go.exports.replayOpen();
    });
  }

  /**
   * The last seconds of live play.
   *
   * @param {Sim} sim The one that records.
   */
  static recent(sim) {
    return new Playback(sim, (go) => go.exports.replayRecent());
  }

  /**
   * @param {Sim} sim
   * @param {(go: Instance) => number} open
   */
  constructor(sim, open) {
    this.#sim = sim;
    const { info, error } = this.#ask(open);
    if (error) throw new Error(error);
    /** @type {Info} */
    this.info = info;
    for (const person of this.info.players) {
      this.#cast.patterns.set(person.id, this.#cast.patterns.size);
      this.#cast.enrol(person);
    }
  }

  /**
   * Brings the state to a tick, by playing if that is just ahead and otherwise by seeking.
   *
   * @param {number} tick
   * @param {(message: ServerMessage) => void} [shown] Gets the messages played, but none of a seek.
   */
  goTo(tick, shown) {
    const seeks = tick < this.tick || tick > this.tick + LEAD_IN;
    if (seeks) this.#restart(tick - (this.info.onFoot ? LEAD_IN_ON_FOOT : LEAD_IN));
    this.#shown = seeks ? undefined : shown;
    this.#queue(this.#ask((go) => go.exports.replayRead(tick)));
    this.tick = tick;
    this.track.goTo(tick);
    this.#timeline.advance((tick * 1000) / TICK_RATE);
  }

  /** Whether several players shared the recorder's screen, which then showed the whole arena. */
  get isShared() {
    return [...this.#sharers].some((id) => this.state.riders.has(id));
  }

  /** @param {number} tick */
  #restart(tick) {
    // The renderer keeps its tiles for as long as the wall index is the same one.
    const { riders, walls, settings } = this.state;
    for (const { trail } of riders.values()) trail.clear();
    this.state = Object.assign(new State(), { walls, settings, roster: this.#cast });
    this.#sharers.clear();
    this.track = new CameraTrack();
    this.#timeline = new Timeline(this.state, (/** @type {Recorded} */ message) => {
      if (message.type === "camera") this.recordedTargetId = message.id;
      else if (message.type === "sharedSeat") this.#sharers.add(message.id);
      else this.#shown?.(/** @type {ServerMessage} */ (message));
    });
    this.#queue(this.#ask((go) => go.exports.replaySeek(Math.max(0, tick))));
  }

  /** @param {Recorded[]} messages */
  #queue(messages) {
    for (const message of messages) {
      if (message.type === "gameSettings") this.#arenaSize = message.gameSettings.arenaSize;
      if (!fits(message, this.#arenaSize)) throw new Error("the replay is damaged");
      this.track.take(message);
      // The state must take nobody for its own, but whom the camera follows. It ignores the two
      // types that only a recording has, which wait their turn like the rest.
      if (message.type === "login" || message.type === "orbit") continue;
      const kept =
        message.type === "seat" ? { type: "sharedSeat", id: message.player.id } : message;
      this.#timeline.push(/** @type {ServerMessage} */ (kept));
    }
  }

  /** @param {(go: Instance) => number} call */
  #ask(call) {
    const answer = this.#sim.use((go) => go.json(call(go)));
    if (!answer) throw new Error("the replay is damaged");
    return answer;
  }
}
