/** @import { Point, Segment } from "./geometry.js" */
/** @import { Full, Moved, Tail } from "../net/protocol.js" */
/** @import { Player } from "./roster.js" */
/** @import { WallIndex } from "./wall_index.js" */

import { openStart } from "../time/interpolate.js";
import { clampShare, distance, liesOn, segmentsOf } from "./geometry.js";

// When less than LOOSE_LEAST arena units of a trail are loose, walls leave the index until
// LOOSE_BATCH are. The least is more than a fast tail is predicted to move on a round trip of 300 ms.
const LOOSE_LEAST = 180;
const LOOSE_BATCH = 420;
/** Arena units. A shorter trail is only what rounding has left. */
const LEAST_SEEN = 0.5;
/** Enough walls to show how sharply a rider is turning. */
const LATEST_KEPT = 16;

/**
 * `start` is the distance along the trail to `from`. It places the pattern and the drawn tail.
 *
 * @typedef {Segment & {start: number, length: number, trail: Trail, predicted?: boolean}} Wall
 * @typedef {Wall & {number: number}} Finished
 */

/**
 * One life's walls, by number. They are in the index, and so in the tiles, except for the oldest
 * stretch of one with a tail: that is loose, to be stroked in every frame while the tail eats it.
 */
export class Trail {
  /** Older than any wall in the index, and oldest first. @type {Finished[]} */
  loose = [];
  /** The walls ridden last, oldest first, whatever has become of them. @type {(Segment & {length: number})[]} */
  latest = [];
  /** Where the open wall starts. @type {Point} */
  open;
  /** The distance along the trail to `open`. */
  length = 0;
  /** The walls that are in the index, by number, oldest first. @type {Map<number, Finished>} */
  #indexed = new Map();
  /** The number of the next wall to arrive. */
  #next;
  #index;
  #hasTail;

  /**
   * @param {WallIndex} index
   * @param {Full} player
   * @param {Pick<Player, "pattern" | "team">} look
   * @param {boolean} hasTail
   */
  constructor(index, player, { pattern, team }, hasTail) {
    this.ownerId = player.id;
    this.team = team;
    this.color = player.color;
    this.pattern = pattern;
    this.#index = index;
    this.#hasTail = hasTail;
    this.#next = player.firstWall ?? 0;

    const open = player.gap ? player : { x: player.openX, y: player.openY };
    const segments = segmentsOf(player.walls);
    const missing = new Set(player.missing);
    this.open = segments[0]?.from ?? open;
    for (const segment of segments) {
      while (missing.delete(this.#next)) this.#next++;
      this.#add(segment, this.#extend(segment));
    }
    this.#next += missing.size;
    this.#openAt(open);
  }

  /** @param {Player | null} player Its own walls stop a rider, but those of its team-mates do not. */
  letsThrough(player) {
    return this.team > 0 && this.team === player?.team && this.ownerId !== player.id;
  }

  /** How many finished walls it has. */
  get count() {
    return this.loose.length + this.#indexed.size;
  }

  /** Its finished walls, oldest first. */
  finished() {
    return [...this.loose, ...this.#indexed.values()];
  }

  /**
   * Whether its tail has reached its head.
   *
   * @param {Point} head Where the open wall ends.
   */
  isGone(head) {
    return this.length + distance(this.open, head) - this.tail < LEAST_SEEN;
  }

  /** The distance along the trail to its confirmed tail. */
  get tail() {
    return this.loose[0]?.start ?? this.length;
  }

  /** @param {Moved} change */
  update(change) {
    const { newSegments, removed, tail } = change;
    const segments = segmentsOf(newSegments);
    for (const segment of segments) {
      const withinOld = removed && this.#startWithin(removed, segment);
      this.#add(segment, withinOld ?? this.#extend(segment));
    }
    if (removed?.length) this.#remove(removed);
    const open = openStart(change) ?? segments.at(-1)?.to;
    if (open) this.#openAt(open);
    if (tail) this.#shorten(tail);
  }

  clear() {
    this.loose = [];
    this.#unindex([...this.#indexed.keys()]);
  }

  /**
   * The distance along the trail at which it is drawn to begin, part of the way to its next tail.
   *
   * @param {Tail} tail
   * @param {number} fraction
   */
  cutToward(tail, fraction) {
    const now = this.tail;
    const wall = this.loose.find(({ number }) => number === tail.wall);
    // A tail that moves past all the loose walls is too far to follow, and jumps with the update.
    if (!wall && this.#indexed.size > 0) return now;
    const next = (wall?.start ?? this.length) + distance(wall?.from ?? this.open, tail);
    return now + clampShare(fraction) * (next - now);
  }

  /**
   * @param {Segment} segment
   * @param {number} start
   */
  #add({ from, to }, start) {
    const wall = { from, to, start, length: distance(from, to), trail: this, number: this.#next };
    this.#next++;
    if (this.#hasTail && this.#indexed.size === 0 && this.#looseLength < LOOSE_BATCH) {
      this.loose.push(wall);
    } else {
      this.#indexed.set(wall.number, wall);
      this.#index.add(wall);
    }
  }

  /**
   * Moves the open wall's start to the end of a newly ridden wall.
   *
   * @param {Segment} segment
   * @returns {number} The wall's `start`.
   */
  #extend(segment) {
    // The wall begins ahead after a gap, and behind if a tail had entered it while it was open.
    const offset = distance(this.open, segment.from);
    const start = this.length + (offset > 0 && liesOn(this.open, segment) ? -offset : offset);
    this.length = start + distance(segment.from, segment.to);
    this.open = segment.to;
    this.latest.push({ from: segment.from, to: segment.to, length: this.length - start });
    if (this.latest.length > LATEST_KEPT) this.latest.shift();
    return start;
  }

  /**
   * The `start` of what a hole has left of one of some walls, so that its pattern stays put.
   *
   * @param {number[]} numbers
   * @param {Segment} segment
   */
  #startWithin(numbers, { from, to }) {
    const whole = numbers
      .map((number) => this.#indexed.get(number))
      .find((wall) => wall && liesOn(from, wall) && liesOn(to, wall));
    return whole && whole.start + distance(whole.from, from);
  }

  /** @param {Point} point */
  #openAt({ x, y }) {
    this.length += distance(this.open, { x, y });
    this.open = { x, y };
  }

  /** @param {number[]} numbers */
  #remove(numbers) {
    this.loose = this.loose.filter(({ number }) => !numbers.includes(number));
    this.#unindex(numbers);
  }

  /** @param {Tail} tail */
  #shorten(tail) {
    this.#loosenWhile(({ number }) => number <= tail.wall);
    this.loose = this.loose.filter(({ number }) => number >= tail.wall);
    const [first] = this.loose;
    if (first?.number === tail.wall) {
      first.start += distance(first.from, tail);
      first.from = { x: tail.x, y: tail.y };
      first.length = distance(first.from, first.to);
    } else if (tail.wall >= this.#next) {
      this.#openAt(tail);
    }
    if (this.#looseLength < LOOSE_LEAST) this.#loosenWhile(() => this.#looseLength < LOOSE_BATCH);
  }

  get #looseLength() {
    const last = this.loose.at(-1);
    return last ? last.start + last.length - this.loose[0].start : 0;
  }

  /** @param {(wall: Finished) => boolean} wanted Asked of the indexed walls, oldest first. */
  #loosenWhile(wanted) {
    const numbers = [];
    for (const wall of this.#indexed.values()) {
      if (!wanted(wall)) break;
      this.loose.push(wall);
      numbers.push(wall.number);
    }
    this.#unindex(numbers);
  }

  /** @param {number[]} numbers */
  #unindex(numbers) {
    if (numbers.length === 0) return;
    this.#index.remove(numbers.flatMap((number) => this.#indexed.get(number) ?? []));
    for (const number of numbers) this.#indexed.delete(number);
  }
}
