/** @import { Death, Edge, Effect, Room, ServerMessage } from "../net/protocol.js" */
/** @import { Settings, Spawn, Summary, Traits, Update } from "../net/protocol.js" */
/** @import { Check, Foreseen } from "../sim/predictor.js" */
/** @import { Crash, Rider } from "./rider.js" */

import { NO_RULES } from "./catalog.js";
import { segmentsOf } from "./geometry.js";
import { Items } from "./items.js";
import { isWaiting } from "./match.js";
import { OwnMoves } from "./own_moves.js";
import { crashRider, moveRider, spawnedRider } from "./rider.js";
import { Roster } from "./roster.js";
import { WallIndex } from "./wall_index.js";

/** More than can be on screen at once, as explosions or in the kill feed. */
const CRASHES_KEPT = 32;
/** The longest that a catalog may have an effect shown. */
const EFFECT_KEPT_MS = 1500;
/** How many times its known speed a rider may have gone at, between two updates. */
const SPEED_SLACK = 4;

/** @typedef {{from: number, to: number, time: number}} Fall How `Edge.safe` grew, and when. */

/**
 * The arena and its room at the drawn time. Messages change it, wherever they come from;
 * everything that is drawn or shown only reads it. Times are arena milliseconds.
 */
export class State {
  /** @type {Settings | null} */
  settings = null;
  /** @type {string | null} */
  ownId = null;
  /** The other players at this page, by their seats, which count from 1. @type {Map<number, string>} */
  #seats = new Map();
  /** The room is null in an open arena. @type {Room | null} */
  room = null;
  /** When the room's phase began, if the page was there to see. */
  phaseSince = -Infinity;
  /** The last tick on which rules ran, once a round is over. A floor's schedule stops there. */
  roundEndTick = Infinity;
  roster = new Roster();
  /** The edge is null while the floor is whole. @type {Edge | null} */
  edge = null;
  /** The latest ring to go. @type {Fall | null} */
  fall = null;
  /** The latest change of size in the middle of play. @type {{from: number, time: number} | null} */
  resize = null;
  /** @type {Map<string, Rider>} */
  riders = new Map();
  walls = new WallIndex(0);
  items = new Items();
  /** The latest effects, oldest first. @type {(Effect & {time: number, foreseen?: boolean})[]} */
  effects = [];
  /** The latest update's effects, but for those that prediction had shown. @type {Effect[]} */
  newEffects = [];
  ownMoves = new OwnMoves();
  /** The latest crashes, oldest first. @type {Crash[]} */
  crashes = [];
  /** The tick of the last applied update, or null before the first. @type {number | null} */
  tick = null;
  time = 0;
  /** How far prediction has put `time` ahead of where interpolation would draw. */
  lead = 0;
  /** The whole of a large arena, where `riders` are only those near. @type {Summary | null} */
  summary = null;
  /** In live play, the latest comparisons with the server's checksum, oldest first. @type {Check[]} */
  checks = [];
  /** While this stays the same, only the time and the poses change. @type {ServerMessage | null} */
  latestMessage = null;

  /** The rider of the player at this page. */
  get own() {
    return this.riders.get(this.ownId ?? "");
  }

  /** The IDs of the players at this page, in the order of their seats. A room's spectator is none. */
  get mine() {
    const seats = this.#seats;
    const others = seats.size === 0 ? [] : [...seats].sort(([a], [b]) => a - b).map(([, id]) => id);
    const watches = this.room?.spectators?.some(({ id }) => id === this.ownId);
    return this.ownId === null || watches ? others : [this.ownId, ...others];
  }

  /** @param {string | undefined} id */
  isMine(id) {
    return this.seatOf(id) !== undefined;
  }

  /**
   * The seat of a player at this page. The login's own is 0.
   *
   * @param {string | undefined} id
   */
  seatOf(id) {
    if (id === this.ownId) return 0;
    for (const [seat, seated] of this.#seats) {
      if (seated === id) return seat;
    }
    return undefined;
  }

  /** @param {number} seat */
  idAt(seat) {
    return seat === 0 ? this.ownId : (this.#seats.get(seat) ?? null);
  }

  /** @param {number} seat One that the page has logged out, which no message confirms. */
  leaveSeat(seat) {
    this.#seats.delete(seat);
  }

  /** The rules that are on. */
  get catalog() {
    return this.settings?.catalog ?? NO_RULES;
  }

  /**
   * The furthest that a rider can have ridden between two of its states. One that is any further
   * away has been teleported.
   *
   * @param {Traits} from
   * @param {Traits} to
   * @param {number} elapsed Milliseconds.
   */
  reach(from, to, elapsed) {
    const speed = Math.max(this.settings?.playerSpeed ?? Infinity, from.speed ?? 0, to.speed ?? 0);
    return SPEED_SLACK * speed * Math.max(1, elapsed / this.timeOf(1));
  }

  /** @param {number} tick */
  timeOf(tick) {
    return this.settings ? (tick * 1000) / this.settings.tickRate : 0;
  }

  /** The drawn time in ticks, with a fraction. */
  get drawnTick() {
    return (this.time * (this.settings?.tickRate ?? 0)) / 1000;
  }

  /**
   * When to start showing an event that is being applied. A predicted picture is already past its
   * tick, so that is now, unless the event is part of a backlog.
   *
   * @param {number} tick
   */
  shownAt(tick) {
    const time = this.timeOf(tick);
    return this.lead > 0 ? Math.min(this.time, time + this.lead) : time;
  }

  /** @param {Foreseen[]} poses For the drawn time. None, when it is not predicted. */
  foresee(poses) {
    for (const rider of this.riders.values()) rider.foreseen = undefined;
    for (const { id, x, y, angle, height = 0, laid, tail, powers } of poses) {
      const rider = this.riders.get(id);
      if (!rider) continue;
      const cut = tail ? rider.trail.tail + tail : -Infinity;
      rider.pose = { x, y, angle, height, laid: segmentsOf(laid), cut, predicted: true };
      rider.foreseen = powers;
      if (!powers || !this.catalog.onFoot || !this.isMine(id)) continue;
      for (const effect of this.ownMoves.foresee(this, rider)) {
        this.effects.push({ ...effect, time: this.time, foreseen: true });
      }
    }
  }

  /** @param {ServerMessage} message Types that do not describe the arena are ignored. */
  apply(message) {
    switch (message.type) {
      case "login":
        this.#login(message.player.id);
        break;
      case "seat":
        this.#seats.set(message.seat, message.player.id);
        break;
      case "gameSettings":
        this.#configure(message.gameSettings);
        break;
      case "room":
        this.#enterRoom(message);
        break;
      case "gamePlayerSpawn":
        this.#spawn(message);
        break;
      case "gamePlayerDead":
        this.#die(message);
        break;
      case "resuming":
        this.tick = message.tick;
        break;
      case "gameItems":
        this.items.add(message.items);
        break;
      case "gameUpdate":
        this.#update(message);
        break;
      case "leaderboard":
        this.summary = message;
        for (const leader of message.leaders) {
          // The table does not say what shape a rider has.
          if (!this.riders.has(leader.id)) this.roster.enrol(leader);
        }
        break;
      default:
        return;
    }
    this.latestMessage = message;
  }

  /** @param {string} ownId */
  #login(ownId) {
    // A resumed seat is among the same players, who keep their patterns.
    const roster = ownId === (this.ownId ?? ownId) ? this.roster : new Roster();
    Object.assign(this, new State(), { ownId, roster });
    this.#seats.clear();
  }

  /** @param {Settings} settings */
  #configure(settings) {
    // In the same arena, a snapshot's spawns and the next update replace all that is stale.
    const { arenaSize = 0, wallSize, catalog } = this.settings ?? {};
    const resized = settings.arenaSize !== arenaSize;
    // Endless play goes on through a change of size, with every rider and trail where it was.
    const goesOn = settings.catalog?.name === catalog?.name && !catalog?.rounds;
    if (settings.wallSize !== wallSize || (resized && !goesOn)) {
      this.walls = new WallIndex(settings.wallSize);
      this.riders = new Map();
      this.edge = null;
      this.fall = null;
      this.summary = null;
      this.resize = null;
    } else if (resized && this.tick !== null) {
      this.resize = { from: arenaSize, time: this.shownAt(this.tick) };
    }
    this.settings = settings;
    this.items = new Items();
  }

  /** @param {Room} room */
  #enterRoom(room) {
    if (this.room && room.phase !== this.room.phase) {
      this.phaseSince = this.shownAt(room.tick);
      // These changes clear the arena. Endless play starts with no countdown.
      if (room.phase === "countdown" || isWaiting(this.room) || room.phase === "lobby") {
        this.crashes = [];
        this.effects = [];
      }
    }
    const isPlaying = room.phase === "countdown" || room.phase === "round";
    this.roundEndTick = isPlaying ? Infinity : Math.min(this.roundEndTick, room.tick);
    this.room = room;
    const present = new Set(room.members.map((member) => member.id));
    this.roster.keepOnly(present);
    for (const [seat, id] of this.#seats) {
      if (!present.has(id)) this.#seats.delete(seat);
    }
    for (const member of room.members) {
      const player = this.roster.enrol(member);
      const rider = this.riders.get(member.id);
      if (rider) rider.player = player;
    }
  }

  /** @param {Spawn} message */
  #spawn(message) {
    const { id } = message.player;
    this.riders.get(id)?.trail.clear();
    this.riders.set(id, spawnedRider(this, message));
  }

  /** @param {Death} message */
  #die(message) {
    const rider = this.riders.get(message.player.id);
    if (!rider) return;
    const crash = crashRider(this, rider, message);
    this.crashes = [...this.crashes, crash].slice(-CRASHES_KEPT);
  }

  /** @param {Update} message */
  #update({ players, tick, time, edge, items = [], itemsGone = [], effects = [], view }) {
    this.tick = tick;
    this.#updateEdge(edge, tick);

    this.items.add(items);
    this.items.remove(itemsGone);
    if (view) this.items.keepWithin(view);
    this.newEffects = effects.filter((effect) => !this.ownMoves.repeats(this, effect));
    this.effects = [
      ...this.effects.filter((effect) => time - effect.time < EFFECT_KEPT_MS),
      ...this.newEffects.map((effect) => ({ ...effect, time: this.shownAt(effect.tick) })),
    ];

    this.#updateRiders(players, tick);
  }

  /**
   * @param {Edge | undefined} edge
   * @param {number} tick
   */
  #updateEdge(edge, tick) {
    if (!edge) {
      this.fall = null;
    } else if (this.edge && edge.safe > this.edge.safe) {
      this.fall = { from: this.edge.safe, to: edge.safe, time: this.shownAt(tick) };
    }
    this.edge = edge ?? null;
  }

  /**
   * @param {Update["players"]} players
   * @param {number} tick
   */
  #updateRiders(players, tick) {
    let listed = 0;
    for (const player of players) {
      const rider = this.riders.get(player.id);
      if (!rider) continue;
      listed++;
      moveRider(this, rider, player, this.timeOf(tick - (player.behind ?? 0)));
      rider.trail.update(this.catalog.onFoot ? { ...player, gap: true } : player);
    }
    if (listed !== this.riders.size) this.#keepOnly(new Set(players.map(({ id }) => id)));

    // A room lists its members. In an open arena the roster has only riders and leaders.
    if (this.room) return;
    const leaders = new Set(this.summary?.leaders.map(({ id }) => id));
    this.roster.keepOnly({ has: (id) => this.riders.has(id) || leaders.has(id) });
  }

  /** @param {Set<string>} ids Every other rider goes, with its trail. */
  #keepOnly(ids) {
    for (const [id, rider] of this.riders) {
      if (ids.has(id)) continue;
      rider.trail.clear();
      this.riders.delete(id);
    }
  }
}
