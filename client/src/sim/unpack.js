// Reads what cmd/simwasm/packed.go writes, in the same order. A message comes out as its JSON would
// have, with no field where that leaves one out.

/** @import { Effect, Item, Moved, Powers, ServerMessage, Update } from "../net/protocol.js" */
/** @import { Foreseen } from "./predictor.js" */

/** Stands for a text or a message that is the next extra. */
const EXTRA = -1;
/** The count of numbers and that of texts come first. */
const HEADER = 2;

/** One packed answer. Its numbers are a view of the sim's memory, so read it before the next call. */
export class Packed {
  #numbers;
  #at = HEADER;
  #extras;
  #extrasTaken = 0;
  #texts;

  /**
   * @param {ArrayLike<number>} numbers
   * @param {unknown[]} extras
   * @param {string[]} texts The table, which lasts from one answer to the next.
   */
  constructor(numbers, extras, texts) {
    this.#numbers = numbers;
    this.#extras = extras;
    this.#texts = texts;
    texts.length = numbers[1];
  }

  get done() {
    return this.#at >= this.#numbers.length;
  }

  number() {
    return this.#numbers[this.#at++];
  }

  flag() {
    return this.number() !== 0;
  }

  /** A count, and then so many numbers. */
  numbers() {
    const list = [];
    for (let left = this.number(); left > 0; left--) list.push(this.number());
    return list;
  }

  extra() {
    return this.#extras[this.#extrasTaken++];
  }

  text() {
    const index = this.number();
    if (index !== EXTRA) return this.#texts[index];
    const text = String(this.extra());
    this.#texts.push(text);
    return text;
  }
}

/**
 * @param {Packed} packed
 * @returns {{messages: ServerMessage[], resync: boolean}}
 */
export function unpackMessages(packed) {
  const resync = packed.flag();
  const messages = [];
  while (!packed.done) {
    const isExtra = packed.number() === EXTRA;
    messages.push(
      isExtra ? withExactPlace(/** @type {ServerMessage} */ (packed.extra())) : update(packed),
    );
  }
  return { messages, resync };
}

/**
 * @param {Packed} packed
 * @returns {Foreseen[]}
 */
export function unpackPoses(packed) {
  const poses = [];
  while (!packed.done) {
    poses.push({
      id: packed.text(),
      x: packed.number(),
      y: packed.number(),
      angle: packed.number(),
      height: packed.number(),
      laid: packed.numbers(),
      tail: packed.number(),
      powers: packed.flag() ? powers(packed) : undefined,
    });
  }
  return poses;
}

/**
 * JSON has the shortest decimal for a 32-bit float, and a packed update its exact value. This gives
 * a rider's place its exact value too, so that one which has not moved is seen not to have.
 *
 * @param {ServerMessage} message
 */
function withExactPlace(message) {
  if (message.type !== "gamePlayerSpawn" && message.type !== "gamePlayerDead") return message;
  message.player.x = Math.fround(message.player.x);
  message.player.y = Math.fround(message.player.y);
  if (message.type === "gamePlayerSpawn") {
    const { player } = message;
    player.openX = Math.fround(player.openX);
    player.openY = Math.fround(player.openY);
    player.walls = player.walls.map(Math.fround);
  }
  return message;
}

/**
 * A count, and then so many values.
 *
 * @template T
 * @param {Packed} packed
 * @param {(packed: Packed) => T} read
 */
function listOf(packed, read) {
  const list = [];
  for (let left = packed.number(); left > 0; left--) list.push(read(packed));
  return list;
}

/** @param {Packed} packed */
function update(packed) {
  /** @type {Update} */
  const message = {
    type: "gameUpdate",
    time: packed.number(),
    tick: packed.number(),
    players: listOf(packed, moved),
  };
  if (packed.flag()) {
    message.edge = { safe: packed.number(), warned: packed.number(), fallsTick: packed.number() };
  }
  const items = listOf(packed, item);
  if (items.length > 0) message.items = items;
  const itemsGone = packed.numbers();
  if (itemsGone.length > 0) message.itemsGone = itemsGone;
  const effects = listOf(packed, effect);
  if (effects.length > 0) message.effects = effects;
  if (packed.flag()) {
    message.view = {
      left: packed.number(),
      top: packed.number(),
      right: packed.number(),
      bottom: packed.number(),
    };
  }
  const checksum = packed.number();
  if (checksum) message.checksum = checksum;
  return message;
}

/** @param {Packed} packed */
function moved(packed) {
  /** @type {Moved} */
  const player = {
    id: packed.text(),
    name: packed.text(),
    color: packed.text(),
    x: packed.number(),
    y: packed.number(),
    angle: packed.number(),
    state: /** @type {Moved["state"]} */ (packed.text()),
    score: packed.number(),
    newSegments: packed.numbers(),
  };
  const removed = packed.numbers();
  if (removed.length > 0) player.removed = removed;
  if (packed.flag()) {
    player.openX = packed.number();
    player.openY = packed.number();
  }
  if (packed.flag()) {
    player.tail = { wall: packed.number(), x: packed.number(), y: packed.number() };
  }
  const speed = packed.number();
  if (speed) player.speed = speed;
  if (packed.flag()) player.gap = true;
  if (packed.flag()) player.powers = powers(packed);
  const behind = packed.number();
  if (behind) player.behind = behind;
  return player;
}

/** @param {Packed} packed */
function powers(packed) {
  /** @type {Powers} */
  const named = {};
  for (let left = packed.number(); left > 0; left--) {
    const name = packed.text();
    named[name] = packed.flag() ? packed.text() : packed.number();
  }
  return named;
}

const ITEM_DETAILS = /** @type {const} */ ([
  "fromX",
  "fromY",
  "tick",
  "untilTick",
  "fromSize",
  "size",
]);

/** @param {Packed} packed */
function item(packed) {
  /** @type {Item} */
  const read = { id: packed.number(), kind: packed.text(), x: packed.number(), y: packed.number() };
  for (const name of ITEM_DETAILS) {
    const value = packed.number();
    if (value) read[name] = value;
  }
  return read;
}

/** @param {Packed} packed */
function effect(packed) {
  /** @type {Effect} */
  const read = {
    kind: packed.text(),
    tick: packed.number(),
    x: packed.number(),
    y: packed.number(),
  };
  const radius = packed.number();
  if (radius) read.radius = radius;
  const playerId = packed.text();
  if (playerId) read.playerId = playerId;
  return read;
}
