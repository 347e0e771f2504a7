/** @import { Pose } from "./interpolate.js" */
/** @import { Death, Moved, ServerMessage, Settings, Spawn, Update } from "./protocol.js" */
/** @import { Trail } from "./wall_index.js" */
import { poseAt } from "./interpolate.js";
import { WallIndex } from "./wall_index.js";

/** More than can be on screen at once, as explosions or in the kill feed. */
const CRASHES_KEPT = 32;

/** @typedef {{id: string, name: string, color: string, bot: boolean}} Player */

/**
 * @typedef {object} Rider
 * @property {Player} player
 * @property {boolean} alive
 * @property {number} x
 * @property {number} y
 * @property {number} angle
 * @property {number} time The arena time at which `x`, `y` and `angle` held.
 * @property {Pose} pose Where it is at the drawn time.
 * @property {number} openX Where its open wall starts.
 * @property {number} openY
 * @property {Trail} trail
 * @property {number} score
 * @property {number} best As of its latest spawn or death, like `kills`.
 * @property {number} kills
 * @property {number} appearedAt The arena time of its latest spawn message.
 * @property {Crash | null} crash How it died. Null if alive, or if the page was not there to see.
 */

/**
 * @typedef {object} Crash
 * @property {number} time
 * @property {number} x The point of contact.
 * @property {number} y
 * @property {Player} victim
 * @property {"border" | "own" | "other"} cause Whose wall it was.
 * @property {Player | null} killer The other player, if still known.
 */

/**
 * The arena at the drawn time. Messages change it, wherever they come from; everything that is
 * drawn or shown only reads it. Times are arena milliseconds.
 */
export class State {
  /** @type {Settings | null} */
  settings = null;
  /** @type {string | null} */
  ownId = null;
  /** @type {Map<string, Rider>} */
  riders = new Map();
  walls = new WallIndex(0);
  /** The latest crashes, oldest first. @type {Crash[]} */
  crashes = [];
  /** The tick of the last applied update, or null before the first. @type {number | null} */
  tick = null;
  time = 0;

  /** The rider of the player at this page. */
  get own() {
    return this.riders.get(this.ownId ?? "");
  }

  /** @param {number} tick */
  timeOf(tick) {
    return this.settings ? (tick * 1000) / this.settings.tickRate : 0;
  }

  /** @param {ServerMessage} message Types that do not describe the arena are ignored. */
  apply(message) {
    switch (message.type) {
      case "login":
        Object.assign(this, new State(), { ownId: message.player.id });
        break;
      case "gameSettings":
        // A resync repeats the settings. Its spawns and the next update replace the rest.
        if (!this.settings) this.walls = new WallIndex(message.gameSettings.wallSize);
        this.settings = message.gameSettings;
        break;
      case "gamePlayerSpawn":
        this.#spawn(message);
        break;
      case "gamePlayerDead":
        this.#die(message);
        break;
      case "gameUpdate":
        this.#update(message);
        break;
    }
  }

  /** @param {Spawn} message */
  #spawn({ player, tick }) {
    const { id, name, color, x, y, angle, openX, openY, score, best, kills } = player;
    const old = this.riders.get(id);
    if (old) this.walls.remove(old.trail);

    const alive = player.state === "alive";
    const sameDeath = !alive && old?.x === x && old.y === y;
    const time = this.timeOf(tick);
    /** @type {Trail} */
    const trail = { color, count: 0, cells: new Set() };
    this.walls.add(trail, player.walls);
    this.riders.set(id, {
      player: { id, name, color, bot: player.bot === true },
      alive,
      x,
      y,
      angle,
      time,
      pose: poseAt(player),
      openX,
      openY,
      trail,
      score,
      best,
      kills,
      appearedAt: time,
      crash: sameDeath ? old.crash : null,
    });
  }

  /** @param {Death} message */
  #die({ player, tick, killerId, contactX, contactY, best, kills }) {
    const rider = this.riders.get(player.id);
    if (!rider) return;
    const time = this.timeOf(tick);
    this.#move(rider, { ...player, newSegments: [] }, time);

    const cause = !killerId ? "border" : killerId === player.id ? "own" : "other";
    const killer = cause === "other" ? (this.riders.get(killerId ?? "")?.player ?? null) : null;
    rider.crash = { time, x: contactX, y: contactY, victim: rider.player, cause, killer };
    rider.best = best;
    rider.kills = kills;
    this.crashes = [...this.crashes, rider.crash].slice(-CRASHES_KEPT);
  }

  /** @param {Update} message */
  #update({ players, tick, time }) {
    this.tick = tick;
    const gone = new Map(this.riders);
    for (const player of players) {
      const rider = this.riders.get(player.id);
      if (rider) this.#move(rider, player, time);
      gone.delete(player.id);
    }
    for (const [id, rider] of gone) {
      this.walls.remove(rider.trail);
      this.riders.delete(id);
    }
  }

  /**
   * @param {Rider} rider
   * @param {Moved} to
   * @param {number} time
   */
  #move(rider, to, time) {
    rider.alive = to.state === "alive";
    rider.x = to.x;
    rider.y = to.y;
    rider.angle = to.angle;
    rider.time = time;
    rider.pose = poseAt(to);
    rider.score = to.score;
    if (to.newSegments.length > 0) {
      this.walls.add(rider.trail, to.newSegments);
      [rider.openX, rider.openY] = to.newSegments.slice(-2);
    }
  }
}
