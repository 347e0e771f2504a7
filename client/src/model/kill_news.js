/** @import { Effect } from "../net/protocol.js" */
/** @import { Player } from "./roster.js" */
/** @import { State } from "./state.js" */
/** @import { Crash } from "./rider.js" */
import { named } from "./catalog.js";

/** How long a line is news, in milliseconds. */
const LINE_MS = 5000;
/** A kill's pay comes with the update that follows the crash, and so within this time of it. */
const PAY_MS = 100;

/**
 * @typedef {{time: number, crash: Crash, byGhost: boolean, pay?: string}} CrashLine
 * @typedef {{time: number, player: Player, announcement: string}} FeatLine
 */

/** What the kill feed has to tell: crashes, what they paid, and whatever an effect announces. */
export class KillNews {
  /** Oldest first. A line that changes is a new object. @type {(CrashLine | FeatLine)[]} */
  lines = [];
  /** The crashes and effects that have been looked at. @type {WeakSet<object>} */
  #seen = new WeakSet();

  /** @param {State} state */
  update(state) {
    for (const crash of state.crashes) {
      if (this.#isNew(crash)) this.#addCrash(state, crash);
    }
    for (const effect of state.effects) {
      if (this.#isNew(effect)) this.#addEffect(state, effect);
    }
    // A new round or a login clears the state's crashes, and with them the news.
    const isNews = (/** @type {{time: number}} */ { time }) =>
      Math.abs(state.time - time) < LINE_MS;
    this.lines = this.lines.filter(
      (line) => isNews(line) && (!("crash" in line) || state.crashes.includes(line.crash)),
    );
  }

  /** @param {object} event */
  #isNew(event) {
    if (this.#seen.has(event)) return false;
    this.#seen.add(event);
    return true;
  }

  /**
   * @param {State} state
   * @param {Crash} crash
   */
  #addCrash({ riders }, crash) {
    const killer = riders.get(crash.killer?.id ?? "");
    const byGhost = killer?.ghost === true;
    this.lines.push({ time: crash.time, crash, byGhost });
  }

  /**
   * @param {State} state
   * @param {Effect & {time: number}} effect
   */
  #addEffect({ catalog, roster }, { kind, playerId, time }) {
    const declared = named(catalog.effects, kind);
    const player = roster.get(playerId);
    if (!declared || declared.private || !player) return;
    if (declared.announce) this.lines.push({ time, player, announcement: declared.announce });
    if (!declared.text) return;

    for (const [i, line] of this.lines.entries()) {
      if (!("crash" in line) || line.pay || line.crash.killer?.id !== playerId) continue;
      if (Math.abs(time - line.time) > PAY_MS) continue;
      this.lines[i] = { ...line, pay: declared.text };
      return;
    }
  }
}
