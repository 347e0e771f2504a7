/** @import { Direction } from "../input/controls.js" */
/** @import { Period, ScoreEntry, ScoreTables } from "../model/high_scores.js" */
import { HighScores, PERIODS } from "../model/high_scores.js";
import { serverModes } from "../model/modes.js";
import { byId, element, setShown, setText } from "./dom.js";
import { RadioGroup } from "./radio_group.js";
import { scoreToBeat } from "./score_wording.js";
import { Sheet } from "./sheet.js";

/** @type {Record<Period, string>} */
const HEADINGS = { today: "Today", week: "This week", allTime: "All time" };

const RULES = "Only open arenas count. Days start at 00:00 UTC, and weeks on Monday.";

/** @param {ScoreEntry} entry */
function nameOf({ name, color }) {
  const label = element("span", "player", element("bdi", "name", name));
  label.style.setProperty("--player", color);
  return label;
}

/**
 * @param {ScoreEntry} entry
 * @param {number} index
 */
function rowOf(entry, index) {
  const place = element("span", "place", String(index + 1));
  const row = element("li", "", place, nameOf(entry), element("b", "", String(entry.score)));
  row.title = new Date(entry.at).toLocaleString();
  return row;
}

/**
 * @param {ScoreTables} tables
 * @param {Period} period
 */
function tableOf(tables, period) {
  const heading = element("h3", "", HEADINGS[period]);
  const header = element("header", "", heading, element("span", "caption", tables.scoreLabel));
  const rows = tables[period].map(rowOf);
  const body = rows.length > 0 ? element("ol", "", ...rows) : element("p", "tip", "Nobody yet");
  const table = element("section", "", header, body);
  table.dataset.period = period;
  return table;
}

/** The tables of high scores, and the menu's button that opens them and names the score to beat. */
export class ScoreSheet extends Sheet {
  #scores = new HighScores();
  #toBeat = byId("score-to-beat");
  #note = element("p", "tip");
  /** @type {RadioGroup<string>} */
  #tabs = this.#tabsFor([]);
  /** The mode that the player has picked, if any. @type {string | undefined} */
  #picked;
  /** What the tabs, the tables and the button were last made from. */
  #shown = {
    /** @type {ScoreTables[] | undefined} */ all: undefined,
    /** @type {ScoreTables | undefined} */ tables: undefined,
    /** @type {ScoreTables | undefined} */ usual: undefined,
  };

  constructor() {
    super("high-scores", "High scores");
    this.body.tabIndex = 0;
    this.body.setAttribute("role", "group");
    this.body.setAttribute("aria-label", "Tables");
    this.body.before(this.#tabs.root);
    this.body.after(this.#note);
  }

  open() {
    this.#scores.expire();
    super.open();
  }

  /**
   * @param {boolean} inMenu Whether the menu is up, and is not an invitation.
   * @param {number} now
   */
  update(inMenu, now) {
    // Whoever comes back from a game may have set a score.
    if (inMenu) this.#scores.refresh(now);
    else this.#scores.expire();

    const { all, failed } = this.#scores;
    const usualMode = serverModes.all.find((mode) => mode.default)?.name;
    const usual = all.find(({ mode }) => mode === usualMode) ?? all.at(0);
    const tables = all.find(({ mode }) => mode === this.#picked) ?? usual;
    if (all !== this.#shown.all) this.#showTabs(all);
    if (usual !== this.#shown.usual) this.#showToBeat(usual);
    if (tables && tables !== this.#shown.tables) {
      this.#tabs.show(tables.mode);
      this.body.replaceChildren(...PERIODS.map(([period]) => tableOf(tables, period)));
    }
    this.#shown = { all, tables, usual };
    setShown(this.body, tables !== undefined);
    if (failed) setText(this.#note, "The scores cannot be loaded. Trying again…");
    else setText(this.#note, tables ? RULES : "Loading…");
  }

  /** @param {Direction} direction */
  move(direction) {
    return this.#tabs.move(direction);
  }

  /** @param {ScoreTables[]} all */
  #tabsFor(all) {
    /** @type {RadioGroup<string>} */
    const tabs = new RadioGroup("modes", "Mode", (mode) => {
      this.#picked = mode;
    });
    for (const { mode, label } of all) tabs.add(mode, label).append(label);
    setShown(tabs.root, all.length > 1);
    return tabs;
  }

  /** @param {ScoreTables[]} all */
  #showTabs(all) {
    // New buttons would lose the focus, so they are made only for other modes.
    const modes = all.map(({ mode }) => mode);
    if (modes.join() === [...this.#tabs.buttons.keys()].join()) return;
    const tabs = this.#tabsFor(all);
    this.#tabs.root.replaceWith(tabs.root);
    this.#tabs = tabs;
  }

  /** @param {ScoreTables | undefined} tables */
  #showToBeat(tables) {
    const best = scoreToBeat(tables);
    setShown(this.#toBeat, best !== undefined);
    if (!best) return;
    const score = element("b", "", String(best.entry.score));
    this.#toBeat.replaceChildren(element("span", "", best.caption), nameOf(best.entry), score);
  }
}
