// A flame graph that can be zoomed, filtered and searched. It imports nothing, because the profiling
// reports hold a copy of this file.

/**
 * The JSON of flame.Graph. In a differential graph, `ms` is B's time and `baseMs` is A's.
 *
 * @typedef {{system: number, frames: number[], ms: number, baseMs: number}} Stack
 * @typedef {{systems: string[], functions: string[], stacks: Stack[], differential: boolean}} Graph
 * @typedef {{ms: number, baseMs: number}} Times
 */

/**
 * A system, or a function as called by one chain of callers.
 *
 * @typedef {object} Frame
 * @property {string} name
 * @property {number} system
 * @property {Frame | null} parent
 * @property {Map<number, Frame>} children
 * @property {Times} total The time with all that it calls.
 * @property {Times} own
 */

/** Frames under this share of the width are left out. */
const SMALLEST_SHARE = 0.002;
/** flame.css defines this many `series-N` classes. */
const SERIES_COLOURS = 15;
/** A change of this share of the whole gets the strongest red or blue. */
const STRONGEST_CHANGE = 0.1;
const HINT = "Point at a frame for its time, and press it to zoom in. Callers are above.";

/**
 * Replaces the children of `root` with the graph and its controls.
 *
 * @param {HTMLElement} root
 * @param {Graph} graph
 */
export function drawFlameGraph(root, graph) {
  if (graph.stacks.length === 0) {
    const words = "The profile has no samples: the program used almost no CPU time.";
    root.replaceChildren(create("p", "flame-empty", words));
    return;
  }
  root.replaceChildren(new FlameGraph(graph).root);
}

/**
 * The class that gives the nth series of a chart its colour, as `--series`.
 *
 * @param {number} index
 */
export function seriesClass(index) {
  return `series-${index % SERIES_COLOURS}`;
}

class FlameGraph {
  root = create("div", "flame");
  #systems = create("select", "");
  #search = create("input", "");
  #widths = create("select", "");
  #reset = create("button", "flame-reset", "Reset");
  #found = create("p", "flame-found");
  #detailName = create("b", "");
  #detailTimes = create("span", "");
  #frames = create("div", "flame-frames");

  #differential;
  #tree;
  /** The frame that fills the width. */
  #zoomed;
  /** The frames that are drawn, each row from left to right. @type {Map<Frame, HTMLElement>} */
  #buttons = new Map();

  /** @param {Graph} graph */
  constructor(graph) {
    this.#differential = graph.differential;
    this.#tree = treeOf(graph);
    this.#zoomed = this.#tree;
    this.#found.role = "status";
    this.#frames.role = "group";
    this.#frames.ariaLabel = "Flame graph. The arrow keys move, Enter zooms in and Escape out.";

    this.root.append(this.#controls());
    if (graph.differential) this.root.append(changeLegend());
    const detail = create("p", "flame-detail", this.#detailName, this.#detailTimes);
    this.root.append(this.#found, detail, this.#frames);

    this.#frames.addEventListener("pointerleave", () => this.#describe(this.#zoomed));
    this.root.addEventListener("keydown", (event) => {
      // In the search box, Escape is the browser's way to clear the text.
      if (event.key === "Escape" && event.target !== this.#search) this.#zoom(this.#whole);
    });
    this.#draw();
  }

  /** What the filter lets through: one system, or all. Shares are shares of this frame. */
  get #whole() {
    return this.#tree.children.get(Number(this.#systems.value)) ?? this.#tree;
  }

  /** Which of the times gives the frames their widths. @returns {keyof Times} */
  get #measure() {
    return this.#widths.value === "baseMs" ? "baseMs" : "ms";
  }

  #controls() {
    this.#systems.ariaLabel = "System";
    this.#systems.append(new Option("All systems", "-1"));
    for (const frame of this.#widestFirst(this.#tree)) {
      this.#systems.append(new Option(frame.name, String(frame.system)));
    }
    this.#systems.addEventListener("change", () => this.#zoom(this.#whole));

    this.#widths.ariaLabel = "Widths";
    this.#widths.append(new Option("Widths of B", "ms"), new Option("Widths of A", "baseMs"));
    this.#widths.addEventListener("change", () => this.#draw());

    this.#search.type = "search";
    this.#search.placeholder = "Find a function";
    this.#search.ariaLabel = "Find a function";
    this.#search.spellcheck = false;
    this.#search.addEventListener("input", () => this.#highlight());

    this.#reset.type = "button";
    this.#reset.addEventListener("click", () => {
      this.#systems.value = "-1";
      this.#search.value = "";
      this.#zoom(this.#tree);
    });

    const selects = this.#differential ? [this.#systems, this.#widths] : [this.#systems];
    return create("div", "flame-controls", ...selects, this.#search, this.#reset);
  }

  /** @param {Frame} frame */
  #zoom(frame) {
    const hadFocus = this.#frames.contains(document.activeElement);
    this.#zoomed = frame;
    this.#draw();
    if (hadFocus) this.#entrance()?.focus();
    this.#describe(frame);
  }

  /** The one frame at which the Tab key stops. */
  #entrance() {
    return this.#buttons.get(this.#zoomed) ?? [...this.#buttons.values()][0];
  }

  #draw() {
    this.#buttons.clear();
    const callers = callersOf(this.#zoomed);
    for (const [row, caller] of callers.entries()) {
      this.#addButton(caller, row, 0, 1).classList.add("flame-caller");
    }
    if (this.#zoomed.parent) this.#addButton(this.#zoomed, callers.length, 0, 1);
    this.#addCallees(this.#zoomed, rowOf(this.#zoomed) + 1, 0);

    const rows = 1 + Math.max(0, ...[...this.#buttons.keys()].map(rowOf));
    this.#frames.style.setProperty("--rows", String(rows));
    this.#frames.replaceChildren(...this.#buttons.values());
    this.#entrance()?.setAttribute("tabindex", "0");
    this.#highlight();
    this.#describe(this.#zoomed);
  }

  /**
   * @param {Frame} caller
   * @param {number} row
   * @param {number} left From 0 to 1.
   */
  #addCallees(caller, row, left) {
    const fullWidth = this.#zoomed.total[this.#measure];
    if (fullWidth === 0) return;
    for (const frame of this.#widestFirst(caller)) {
      const width = frame.total[this.#measure] / fullWidth;
      if (width < SMALLEST_SHARE) break;
      this.#addButton(frame, row, left, width);
      this.#addCallees(frame, row + 1, left);
      left += width;
    }
  }

  /** @param {Frame} caller */
  #widestFirst(caller) {
    const measure = this.#measure;
    return [...caller.children.values()].sort((a, b) => b.total[measure] - a.total[measure]);
  }

  /**
   * @param {Frame} frame
   * @param {number} row
   * @param {number} left From 0 to 1.
   * @param {number} width From 0 to 1.
   */
  #addButton(frame, row, left, width) {
    const button = create("button", "flame-frame", create("span", "", frame.name));
    button.type = "button";
    button.tabIndex = -1;
    button.ariaLabel = `${frame.name}: ${this.#timesOf(frame)}`;
    button.style.left = `${100 * left}%`;
    button.style.width = `${100 * width}%`;
    button.style.setProperty("--row", String(row));
    button.classList.toggle("flame-system", row === 0);
    if (this.#differential) this.#colourByChange(button, frame);
    else button.classList.add(seriesClass(frame.system));

    button.addEventListener("click", () => {
      // Safari gives a clicked button no focus, and Escape would then not reach the graph.
      button.focus();
      this.#zoom(frame);
    });
    button.addEventListener("pointermove", () => this.#describe(frame));
    button.addEventListener("focus", () => this.#describe(frame));
    button.addEventListener("keydown", (event) => this.#moveFocus(event, frame));
    this.#buttons.set(frame, button);
    return button;
  }

  /**
   * @param {HTMLElement} button
   * @param {Frame} frame
   */
  #colourByChange(button, { total }) {
    const whole = Math.max(this.#whole.total.ms, this.#whole.total.baseMs);
    const change = (total.ms - total.baseMs) / whole;
    const strength = Math.min(1, Math.abs(change) / STRONGEST_CHANGE);
    button.classList.add(change > 0 ? "flame-slower" : "flame-faster");
    button.style.setProperty("--strength", percent(strength));
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Frame} from
   */
  #moveFocus(event, from) {
    if (!event.key.startsWith("Arrow") || event.altKey) return;
    event.preventDefault();
    const drawn = [...this.#buttons.keys()];
    const row = drawn.filter((frame) => rowOf(frame) === rowOf(from));
    const to = {
      ArrowUp: from.parent,
      ArrowDown: drawn.find((frame) => frame.parent === from),
      ArrowLeft: row[row.indexOf(from) - 1],
      ArrowRight: row[row.indexOf(from) + 1],
    }[event.key];
    if (to) this.#buttons.get(to)?.focus();
  }

  #highlight() {
    const query = this.#search.value.trim().toLowerCase();
    /** @param {Frame} frame */
    const matches = (frame) => rowOf(frame) > 0 && frame.name.toLowerCase().includes(query);
    for (const [frame, button] of this.#buttons) {
      button.classList.toggle("flame-match", query !== "" && matches(frame));
      button.classList.toggle("flame-miss", query !== "" && !matches(frame));
    }

    const ms = query === "" ? 0 : timeWithin(this.#whole, matches, this.#measure);
    if (query === "") this.#found.textContent = "";
    else if (ms === 0) this.#found.textContent = "No matching function took any time.";
    else this.#found.textContent = `Matches: ${duration(ms)}, ${this.#shareOf(ms)}`;
  }

  /** @param {Frame} frame */
  #describe(frame) {
    const hint = frame === this.#tree ? `. ${HINT}` : "";
    this.#detailName.textContent = frame.name;
    this.#detailTimes.textContent = this.#timesOf(frame) + hint;
  }

  /** @param {Frame} frame */
  #timesOf({ total, own, parent }) {
    const times = [this.#differential ? comparison(total) : duration(total.ms)];
    if (parent) {
      const ownTime = this.#differential ? bothTimes(own) : duration(own.ms);
      times.push(this.#shareOf(total[this.#measure]), `own time ${ownTime}`);
    }
    return times.join(" · ");
  }

  /** @param {number} ms */
  #shareOf(ms) {
    const whole = this.#whole;
    const share = ms === 0 ? 0 : ms / whole.total[this.#measure];
    return `${percent(share)} of ${whole.parent ? whole.name : "all"}`;
  }
}

/**
 * Merges the stacks. The root's children are the systems.
 *
 * @param {Graph} graph
 */
function treeOf(graph) {
  const root = newFrame("All systems", -1, null);
  for (const stack of graph.stacks) {
    let frame = root;
    addTimes(frame.total, stack);
    for (const key of [stack.system, ...stack.frames]) {
      const name = frame === root ? graph.systems[key] : graph.functions[key];
      const child = frame.children.get(key) ?? newFrame(name, stack.system, frame);
      frame.children.set(key, child);
      frame = child;
      addTimes(frame.total, stack);
    }
    addTimes(frame.own, stack);
  }
  return root;
}

/**
 * @param {string} name
 * @param {number} system
 * @param {Frame | null} parent
 * @returns {Frame}
 */
function newFrame(name, system, parent) {
  const total = { ms: 0, baseMs: 0 };
  return { name, system, parent, children: new Map(), total, own: { ...total } };
}

/**
 * @param {Times} sum
 * @param {Times} times
 */
function addTimes(sum, times) {
  sum.ms += times.ms;
  sum.baseMs += times.baseMs;
}

/**
 * The frames above one, from its system down.
 *
 * @param {Frame} frame
 * @returns {Frame[]}
 */
function callersOf({ parent }) {
  return parent?.parent ? [...callersOf(parent), parent] : [];
}

/**
 * The systems are in row 0. The root, which is not drawn, is in row -1.
 *
 * @param {Frame} frame
 * @returns {number}
 */
function rowOf({ parent }) {
  return parent ? 1 + rowOf(parent) : -1;
}

/**
 * The time in the frames that match. A match that another match has called counts only once.
 *
 * @param {Frame} frame
 * @param {(frame: Frame) => boolean} matches
 * @param {keyof Times} measure
 * @returns {number}
 */
function timeWithin(frame, matches, measure) {
  if (matches(frame)) return frame.total[measure];
  const children = [...frame.children.values()];
  return children.reduce((sum, child) => sum + timeWithin(child, matches, measure), 0);
}

function changeLegend() {
  return create(
    "p",
    "flame-legend",
    create("span", "", "B is faster", create("i", ""), "B is slower"),
    create("span", "", `Full colour is a change of ${100 * STRONGEST_CHANGE}% of the whole.`),
  );
}

/** @param {Times} times */
function comparison(times) {
  if (times.baseMs === 0) return `${bothTimes(times)} (only in B)`;
  if (times.ms === 0) return `${bothTimes(times)} (only in A)`;
  const change = times.ms / times.baseMs - 1;
  return `${bothTimes(times)} (${change < 0 ? "−" : "+"}${percent(Math.abs(change))})`;
}

/** @param {Times} times */
function bothTimes({ ms, baseMs }) {
  return `A ${duration(baseMs)}, B ${duration(ms)}`;
}

/** @param {number} ms */
function duration(ms) {
  const digits = ms < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 };
  return `${ms.toLocaleString("en", digits)} ms`;
}

/** @param {number} share */
function percent(share) {
  return `${(100 * share).toFixed(1)}%`;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
function create(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}
