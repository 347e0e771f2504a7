/** @import { Interval, MetricsHistory } from "./history.js" */
import { seriesClass } from "../charts/flame.js";
import { element, KeyedList, setAttribute, setShown, setText, svgElement } from "../src/ui/dom.js";
import { HISTORY_MS } from "./history.js";

/**
 * @typedef {{label: string, valueIn: (interval: Interval) => number}} Series
 *
 * @typedef {object} Chart
 * @property {string} id
 * @property {string} title
 * @property {string} unit
 * @property {boolean} [stacked] Whether the series add up to a total.
 * @property {number} lowestTop The least value for the top of the scale.
 * @property {() => Series[]} series A series keeps its place in the list, which gives it its colour.
 */

/** The side of the square in which a plot is drawn. The page stretches it. */
const SIDE = 1000;
const THREE_DIGITS = { maximumSignificantDigits: 3 };

/** The recent past of some series. Its legend has their newest values, or those under the pointer. */
export class TimeChart {
  root;
  #chart;
  #plot = svgElement("svg", { viewBox: `0 0 ${SIDE} ${SIDE}`, preserveAspectRatio: "none" });
  #cursor = element("div", "chart-cursor");
  #top = element("span", "");
  #middle = element("span", "");
  #summary = element("p", "chart-summary");
  #legend;
  /** @type {MetricsHistory | null} */
  #history = null;
  /** How far across the plot the pointer is, from 0 to 1. @type {number | null} */
  #pointer = null;

  /** @param {Chart} chart */
  constructor(chart) {
    this.#chart = chart;
    const legend = element("ul", "chart-legend");
    this.#legend = new KeyedList(legend);

    const area = element("div", "chart-area", this.#plot, this.#cursor);
    area.role = "img";
    area.ariaLabel = `${chart.title} over the last two minutes`;
    area.addEventListener("pointerdown", (event) => this.#pointAt(event));
    area.addEventListener("pointermove", (event) => this.#pointAt(event));
    area.addEventListener("pointerleave", () => this.#pointAt(null));

    const title = element("h2", "caption", chart.title);
    const scale = element("div", "chart-scale", this.#top, this.#middle, element("span", "", "0"));
    const times = ["2 min ago", "1 min", "now"].map((text) => element("span", "", text));
    this.root = element(
      "section",
      "panel chart",
      element("div", "chart-head", title, this.#summary),
      element("div", "chart-grid", scale, area, element("div", "chart-times", ...times)),
      legend,
    );
    this.root.id = chart.id;
  }

  /** @param {MetricsHistory} history */
  show(history) {
    this.#history = history;
    const { intervals, now } = history;
    const layers = this.#layers(intervals);
    const top = roundUp(Math.max(this.#chart.lowestTop, ...layers.flat()));
    setText(this.#top, figure(top));
    setText(this.#middle, figure(top / 2));

    const paths = layers.map((heights, i) => {
      const outline = steps(intervals, heights, now, top, this.#chart.stacked ?? false);
      const kind = this.#chart.stacked ? "chart-layer" : "chart-line";
      return svgElement("path", { class: `${kind} ${seriesClass(i)}`, d: outline });
    });
    // Each layer reaches down to zero, so the lower ones are painted over the higher.
    this.#plot.replaceChildren(...paths.reverse());
    this.#showValues(history);
  }

  /**
   * The height of each series in each interval.
   *
   * @param {Interval[]} intervals
   */
  #layers(intervals) {
    /** @type {number[][]} */
    const layers = [];
    for (const { valueIn } of this.#chart.series()) {
      const below = this.#chart.stacked ? layers.at(-1) : undefined;
      layers.push(intervals.map((interval, i) => valueIn(interval) + (below?.[i] ?? 0)));
    }
    return layers;
  }

  /** @param {PointerEvent | null} event */
  #pointAt(event) {
    const { left, width } = this.#plot.getBoundingClientRect();
    this.#pointer = event && Math.min(1, Math.max(0, (event.clientX - left) / width));
    if (this.#history) this.#showValues(this.#history);
  }

  /** @param {MetricsHistory} history */
  #showValues({ intervals, now }) {
    const { unit, stacked } = this.#chart;
    const time = now - HISTORY_MS * (1 - (this.#pointer ?? 1));
    const interval = intervals.find(({ from, to }) => from < time && time <= to);
    setShown(this.#cursor, this.#pointer !== null);
    this.#cursor.style.left = `${100 * (this.#pointer ?? 1)}%`;

    const series = this.#chart.series();
    const values = series.map(({ valueIn }) => (interval ? valueIn(interval) : 0));
    const entries = this.#legend.show(
      series.map(({ label }) => label),
      (label) => element("li", "", element("span", "", label), element("b", "")),
    );
    for (const [i, entry] of entries.entries()) {
      setAttribute(entry, "class", seriesClass(i));
      setText(/** @type {HTMLElement} */ (entry.lastChild), interval ? figure(values[i]) : "–");
    }

    const total = values.reduce((sum, value) => sum + value, 0);
    setText(this.#summary, stacked && interval ? `${figure(total)} ${unit}` : unit);
  }
}

/**
 * An SVG path with one level step for each interval, and gaps where there is none.
 *
 * @param {Interval[]} intervals
 * @param {number[]} heights
 * @param {number} now
 * @param {number} top
 * @param {boolean} filled Whether each stretch goes down to zero at its ends.
 */
function steps(intervals, heights, now, top, filled) {
  /** @param {number} time */
  const x = (time) => Math.max(0, SIDE * (1 - (now - time) / HISTORY_MS)).toFixed(1);
  let path = "";
  for (const [i, { from, to }] of intervals.entries()) {
    const y = (SIDE * (1 - heights[i] / top)).toFixed(1);
    if (intervals[i - 1]?.to !== from) path += `M${x(from)} ${filled ? SIDE : y}`;
    path += `V${y}H${x(to)}`;
    if (filled && intervals[i + 1]?.from !== to) path += `V${SIDE}Z`;
  }
  return path;
}

/**
 * The next round number whose half is round too.
 *
 * @param {number} value
 */
function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 4, 6, 8].find((digit) => digit * power >= value) ?? 10);
}

/** @param {number} value */
function figure(value) {
  // A count of clients stays exact.
  if (value >= 1000) return Math.round(value).toLocaleString("en");
  const digits = value < 1 ? { maximumFractionDigits: 2 } : THREE_DIGITS;
  return value.toLocaleString("en", digits);
}
