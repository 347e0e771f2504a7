/** @import { Graph } from "../charts/flame.js" */
/** @import { Answer } from "./types.js" */
import { drawFlameGraph } from "../charts/flame.js";
import { byId, setAttribute, setText } from "../src/ui/dom.js";
import { request } from "./api.js";

const SECONDS = 5;
const LABEL = "Take a profile";
const INVITATION = `It samples this server's CPU for ${SECONDS} s, while the games go on.`;

/** The button that takes a CPU profile, and the flame graph of the last one. */
export class Profiler {
  #button = byId("take-profile");
  #status = byId("profile-status");
  #flame = byId("flame");
  #chartedSystems;
  /** The timer of the countdown, which also tells one profile from the next. It is 0 between them. */
  #countdown = 0;

  /** @param {() => string[]} chartedSystems In the order of their colours. */
  constructor(chartedSystems) {
    this.#chartedSystems = chartedSystems;
    this.#button.addEventListener("click", () => this.#take());
    this.forget();
  }

  /** Drops the graph, and that of a profile which is still being taken. */
  forget() {
    this.#stopCountdown();
    this.#say(INVITATION);
    this.#flame.replaceChildren();
  }

  async #take() {
    if (this.#countdown) return;
    const countdown = this.#startCountdown();
    this.#say("Taking a profile…");
    /** @type {Answer<Graph>} */
    const { value, fault } = await request(
      "POST",
      ["profile"],
      { seconds: SECONDS },
      1000 * SECONDS,
    );
    if (countdown !== this.#countdown) return;

    this.#stopCountdown();
    if (fault) {
      this.#say(fault.message, true);
      return;
    }
    this.#say(`CPU time in the ${SECONDS} s up to ${new Date().toLocaleTimeString()}.`);
    drawFlameGraph(this.#flame, withSystemsFirst(value, this.#chartedSystems()));
  }

  #startCountdown() {
    const end = performance.now() + 1000 * SECONDS;
    const showTimeLeft = () => {
      const left = Math.ceil((end - performance.now()) / 1000);
      setText(this.#button, left > 0 ? `${left} s left` : "Drawing…");
    };
    showTimeLeft();
    // A button that was really disabled would lose the focus.
    setAttribute(this.#button, "aria-disabled", true);
    this.#countdown = setInterval(showTimeLeft, 200);
    return this.#countdown;
  }

  #stopCountdown() {
    clearInterval(this.#countdown);
    this.#countdown = 0;
    setText(this.#button, LABEL);
    setAttribute(this.#button, "aria-disabled", false);
  }

  /**
   * @param {string} text
   * @param {boolean} [isWarning]
   */
  #say(text, isWarning = false) {
    setText(this.#status, text);
    this.#status.classList.toggle("warning", isWarning);
  }
}

/**
 * Renumbers a graph's systems, so that they have the colours that they have in the chart.
 *
 * @param {Graph} graph
 * @param {string[]} first
 * @returns {Graph}
 */
function withSystemsFirst(graph, first) {
  const systems = [...new Set([...first, ...graph.systems])];
  const places = graph.systems.map((system) => systems.indexOf(system));
  const stacks = graph.stacks.map((stack) => ({ ...stack, system: places[stack.system] }));
  return { ...graph, systems, stacks };
}
