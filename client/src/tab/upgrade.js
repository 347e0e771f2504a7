/** @import { ServerMessage } from "../net/protocol.js" */

/** The version of the messages that this page speaks. */
const PROTOCOL = 1;
/** How often a page that is in view asks, besides at each login. */
const CHECK_EVERY_MS = 60_000;
/** During a rolling upgrade a reload may bring the same build again, so reloads are kept apart. */
const RELOAD_PAUSE_MS = 30_000;

/** The build of the page that the server would send now, or null if it does not say. */
async function servedBuild() {
  const response = await fetch("./", { method: "HEAD", cache: "no-store" }).catch(() => null);
  return response?.headers.get("X-Tronio-Build") ?? null;
}

/** Reloads a tab that has outlived its server's build. The tab keeps its ticket, and so its seat. */
export class Upgrade {
  #build = document.querySelector("meta[name=build]")?.getAttribute("content");
  #outdated = false;
  /** Whether the server speaks another protocol, so that there is no game to interrupt. */
  #urgent = false;
  #checkAt = CHECK_EVERY_MS;
  #reloadFrom;

  constructor() {
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    this.#reloadFrom = visit?.type === "reload" ? RELOAD_PAUSE_MS : 0;
  }

  /** Asks the server for its build. A reload helps only if that differs, whatever else is amiss. */
  async check() {
    this.#checkAt = performance.now() + CHECK_EVERY_MS;
    const served = await servedBuild();
    if (served !== null) this.#outdated = served !== this.#build;
  }

  /** @param {ServerMessage} message */
  hear(message) {
    if (message.type === "login") this.check();
    if (message.type === "gameSettings") this.#urgent = message.gameSettings.protocol !== PROTOCOL;
  }

  /**
   * @param {boolean} atRest Whether a reload would cost the player nothing.
   * @param {number} now Milliseconds since the page opened.
   */
  update(atRest, now) {
    if (now >= this.#checkAt) this.check();
    if (!this.#outdated || !(atRest || this.#urgent) || now < this.#reloadFrom) return;
    this.#reloadFrom = Infinity;
    location.reload();
  }
}
