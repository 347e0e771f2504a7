/** @import { PlayClock } from "./play_clock.js" */
/** @import { Info, Marker } from "./types.js" */
import { clampShare } from "../model/geometry.js";
import { byId, element, setAttribute, setText } from "../ui/dom.js";
import { TICK_RATE } from "./playback.js";
import { clockText, markerName } from "./wording.js";

/** Markers of one kind that fall on the same one of this many places are shown once. */
const PLACES = 500;

/** How far each key moves the bar, in seconds. Up and down move the focus, as on every screen. */
const SKIPS = new Map([
  ["ArrowLeft", -5],
  ["ArrowRight", 5],
  ["PageDown", -30],
  ["PageUp", 30],
]);

/** The classes that draw the markers of effects. */
const SHAPES = ["dot", "diamond", "square", "hoop"];

/**
 * The class for each kind of marker that a recording has. Its commonest effect gets the plainest.
 *
 * @param {Marker[]} markers
 */
function shapesOf(markers) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { kind } of markers) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  const shapes = new Map(counts.has("kill") ? [["kill", "kill"]] : []);
  counts.delete("kill");
  const effects = [...counts].sort(([, a], [, b]) => b - a).slice(0, SHAPES.length);
  for (const [i, [kind]] of effects.entries()) shapes.set(kind, SHAPES[i]);
  return shapes;
}

/** The scrub bar with its markers, the time, and a chip for each round. */
export class Scrubber {
  bar = byId("scrub");
  /** Whether a pointer holds the bar, and time must wait. */
  held = false;
  #time = byId("viewer-time");
  /** @type {{chip: HTMLElement, tick: number}[]} */
  #rounds = [];
  /** The round that is on show. @type {unknown} */
  #current;
  /** @type {PlayClock | null} */
  #clock = null;

  constructor() {
    this.bar.addEventListener("pointerdown", (event) => {
      this.bar.setPointerCapture(event.pointerId);
      this.held = true;
      this.#drag(event);
    });
    this.bar.addEventListener("pointermove", (event) => {
      if (this.held) this.#drag(event);
    });
    this.bar.addEventListener("lostpointercapture", () => {
      this.held = false;
    });
  }

  /**
   * @param {Info} info
   * @param {PlayClock} clock
   */
  show(info, clock) {
    this.#clock = clock;
    this.held = false;
    const shapes = shapesOf(info.markers);
    const marks = [
      ...info.rounds.slice(1).map(({ tick }) => ({ shape: "round", tick })),
      ...info.markers.map(({ kind, tick }) => ({ shape: shapes.get(kind) ?? "dot", tick })),
    ];
    const distinct = new Map(
      marks.map((m) => [`${m.shape}${Math.round(PLACES * this.#shareAt(m.tick))}`, m]),
    );
    byId("scrub-markers").replaceChildren(
      ...[...distinct.values()].map(({ shape, tick }) => {
        const marker = element("i", shape);
        marker.style.setProperty("--at", `${100 * this.#shareAt(tick)}%`);
        return marker;
      }),
    );
    byId("scrub-key").replaceChildren(
      ...[...shapes].map(([kind, shape]) =>
        element("span", "", element("i", shape), markerName(kind, info)),
      ),
    );

    this.#rounds = info.rounds.slice(0, PLACES).map(({ number, tick, winnerId }) => {
      const chip = element("button", "tab", `R${number}`);
      const winner = info.players.find(({ id }) => id === winnerId);
      chip.title = `Round ${number}${winner ? `, won by ${winner.name}` : ""}`;
      // Speech input goes by what a button shows, so its name starts with that.
      chip.setAttribute("aria-label", `R${number}: ${chip.title}`);
      chip.setAttribute("aria-pressed", "false");
      if (winner) chip.style.setProperty("--player", winner.color);
      chip.addEventListener("click", () => clock.seek(tick));
      return { chip, tick };
    });
    byId("round-chips").replaceChildren(...this.#rounds.map(({ chip }) => chip));
    setAttribute(this.bar, "aria-valuemax", Math.floor(info.seconds));
  }

  /**
   * @param {string} key As `KeyboardEvent.key` names it.
   * @returns {boolean} Whether the bar has the focus, and a use for that key.
   */
  skip(key) {
    const seconds = SKIPS.get(key);
    if (!seconds || document.activeElement !== this.bar) return false;
    this.#clock?.seek(this.#clock.tick + seconds * TICK_RATE);
    return true;
  }

  update() {
    if (!this.#clock) return;
    const { tick, first, last } = this.#clock;
    const seconds = (tick - first) / TICK_RATE;
    this.bar.style.setProperty("--played", `${100 * this.#shareAt(tick)}%`);
    setAttribute(this.bar, "aria-valuenow", Math.floor(seconds));
    setAttribute(this.bar, "aria-valuetext", clockText(seconds));
    setText(this.#time, `${clockText(seconds)} / ${clockText((last - first) / TICK_RATE)}`);
    const current = this.#rounds.findLast((round) => round.tick <= tick);
    if (current === this.#current) return;
    this.#current = current;
    for (const round of this.#rounds) setAttribute(round.chip, "aria-pressed", round === current);
    current?.chip.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {number} tick */
  #shareAt(tick) {
    const { first = 0, last = 0 } = this.#clock ?? {};
    return clampShare((tick - first) / (last - first));
  }

  /** @param {PointerEvent} event */
  #drag({ x }) {
    const { left, width } = this.bar.getBoundingClientRect();
    const clock = this.#clock;
    clock?.seek(clock.first + ((x - left) / width) * (clock.last - clock.first));
  }
}
