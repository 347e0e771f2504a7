/** @import { Chart, Series } from "./time_chart.js" */
/** @import { Snapshot } from "./types.js" */
import { byId, setShown, setText } from "../src/ui/dom.js";
import { MetricsHistory } from "./history.js";
import { Profiler } from "./profiler.js";
import { TimeChart } from "./time_chart.js";
import { nodeName } from "./wording.js";

const SYSTEM_TIME = /^tronio_system_seconds_sum\{system="(.*)"\}$/;
const NO_METRICS =
  "This server keeps no metrics, so there is nothing to chart. A Go program gets them by setting Config.Monitor to the Monitor of a profiling.Admin.";

/** @type {Chart[]} */
const SMALL_CHARTS = [
  {
    id: "chart-late",
    title: "Late ticks",
    unit: "per second",
    lowestTop: 2,
    series: () => [
      rate("Late", "tronio_ticks_late_total"),
      rate("Dropped", "tronio_ticks_dropped_total"),
    ],
  },
  {
    id: "chart-clients",
    title: "Clients",
    unit: "count",
    lowestTop: 4,
    series: () => [
      gauge("Sockets", "tronio_sockets"),
      gauge("Players", "tronio_players"),
      gauge("Spectators", "tronio_spectators"),
      gauge("Bots", "tronio_bots"),
    ],
  },
  {
    id: "chart-bytes",
    title: "Traffic",
    unit: "kB per second",
    lowestTop: 1,
    series: () => [
      rate("Out", "tronio_sent_bytes_total", 0.001),
      rate("In", "tronio_received_bytes_total", 0.001),
    ],
  },
];

/** The tab with this node's charts and its profile. */
export class Charts {
  root = byId("charts");
  #history = new MetricsHistory();
  /** The systems in the order in which they were first seen, so that each keeps its colour. */
  #systems = /** @type {Set<string>} */ (new Set());
  #profiler = new Profiler(() => [...this.#systems]);
  #charts;

  constructor() {
    /** @type {Chart} */
    const systems = {
      id: "chart-systems",
      title: "Time in each system",
      unit: "ms per second",
      stacked: true,
      lowestTop: 1,
      series: () => [...this.#systems].map(systemTime),
    };
    this.#charts = [systems, ...SMALL_CHARTS].map((chart) => new TimeChart(chart));
    byId("chart-list").append(...this.#charts.map((chart) => chart.root));
  }

  /** @param {Snapshot} snapshot It is recorded whichever tab shows. */
  record({ metrics }) {
    if (!metrics.value) return;
    this.#history.add(metrics.value, performance.now());
    for (const name of Object.keys(metrics.value.series ?? {})) {
      const system = SYSTEM_TIME.exec(name)?.[1];
      if (system) this.#systems.add(system);
    }
  }

  /** @param {Snapshot} snapshot */
  show(snapshot) {
    setText(byId("charts-note"), noteOn(snapshot));
    setShown(byId("chart-list"), snapshot.metrics.value?.series !== null);
    for (const chart of this.#charts) chart.show(this.#history);
  }

  /** Drops all that the server has said. */
  forget() {
    this.#history = new MetricsHistory();
    this.#systems.clear();
    this.#profiler.forget();
    for (const chart of this.#charts) chart.show(this.#history);
  }
}

/** @param {Snapshot} snapshot */
function noteOn({ metrics, nodes }) {
  if (metrics.fault) return metrics.fault.message;
  if (!metrics.value.series) return NO_METRICS;
  const own = nodes.find((node) => node.self);
  if (!own?.url) return "All rooms of this server, added up.";
  return `The rooms of this node only, ${nodeName(own)}. Each node's console has its own charts.`;
}

/** @param {string} system */
function systemTime(system) {
  return rate(system, `tronio_system_seconds_sum{system="${system}"}`, 1000);
}

/**
 * @param {string} label
 * @param {string} name
 * @param {number} [scale] Converts to the chart's unit.
 * @returns {Series}
 */
function rate(label, name, scale = 1) {
  return { label, valueIn: ({ rates }) => scale * (rates[name] ?? 0) };
}

/**
 * @param {string} label
 * @param {string} name
 * @returns {Series}
 */
function gauge(label, name) {
  return { label, valueIn: ({ values }) => values[name] ?? 0 };
}
