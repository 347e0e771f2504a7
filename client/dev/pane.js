/** @import { Conditions } from "./delay.js" */
/** @import { Inside } from "./frame.js" */

import { latestChecks } from "../src/model/checksum.js";
import { element, setShown, setText } from "../src/ui/dom.js";
import { FigureList } from "../src/ui/figure_list.js";
import { figuresOf } from "../src/ui/figures.js";

/** Milliseconds of round trip. @type {{name: keyof Conditions, label: string, max: number}[]} */
const SLIDERS = [
  { name: "delay", label: "Delay", max: 500 },
  { name: "jitter", label: "Jitter", max: 200 },
];

/** One player of the grid: the game in a frame, its link's sliders, and its figures. */
export class Pane {
  /** Null until the frame has loaded. @type {Inside | null} */
  inside = null;
  #frame = document.createElement("iframe");
  #figures;
  #corrupt = element("button", "corrupt", "Corrupt its world");
  /** @type {Conditions} */
  #conditions = { delay: 0, jitter: 0 };

  /**
   * @param {string} name The player's.
   * @param {string} room
   */
  constructor(name, room) {
    this.name = name;
    const list = element("dl", "figures");
    this.#figures = new FigureList(list);
    const sliders = SLIDERS.map((slider) => this.#slider(slider));
    const title = element("h2", "caption", name);
    const side = element("div", "side", title, ...sliders, this.#corrupt, list);
    this.#corrupt.addEventListener("click", () => this.inside?.seat.socket?.predictor?.corrupt());
    this.root = element("section", "pane panel", this.#frame, side);

    // The page keeps its token under the frame's name.
    Object.assign(this.#frame, { name, title: name, src: "./" });
    this.#frame.addEventListener("load", () => {
      const page = this.#frame.contentDocument;
      const src = import.meta.resolve("./frame.js");
      page?.head.append(Object.assign(page.createElement("script"), { type: "module", src }));
    });
    this.#frame.addEventListener("inside", (event) => {
      this.inside = /** @type {CustomEvent<Inside>} */ (event).detail;
      Object.assign(this.inside.conditions, this.#conditions);
      this.inside.seat.join({ name, room });
    });
  }

  /** The player's. */
  get id() {
    return this.inside?.state.ownId ?? null;
  }

  get checks() {
    if (!this.inside) return [];
    const { seat, state } = this.inside;
    return latestChecks(state, seat.socket?.predictor?.stats()?.checks);
  }

  update() {
    this.root.classList.toggle("focused", document.activeElement === this.#frame);
    const socket = this.inside?.seat.socket ?? null;
    setShown(this.#corrupt, socket?.relayed === true);
    socket?.watchHashes();
    if (this.inside) this.#figures.show(figuresOf(this.inside.state, socket));
  }

  /** Gives up the seat. The frame's timers go with it, so it stays until its logout is through. */
  remove() {
    this.inside?.seat.leave();
    this.root.hidden = true;
    const slowest = SLIDERS.reduce((sum, { max }) => sum + max, 0);
    setTimeout(() => this.root.remove(), slowest);
  }

  /** @param {(typeof SLIDERS)[number]} slider */
  #slider({ name, label, max }) {
    const input = document.createElement("input");
    Object.assign(input, { type: "range", name, max, step: 5, value: 0 });
    const output = element("output", "", "0 ms");
    input.addEventListener("input", () => {
      this.#conditions[name] = input.valueAsNumber;
      if (this.inside) this.inside.conditions[name] = input.valueAsNumber;
      setText(output, `${input.value} ms`);
    });
    return element("label", "", element("span", "", label), input, output);
  }
}
