import { element } from "../dom.js";

/**
 * One player's row.
 *
 * @typedef {object} Line
 * @property {number} place
 * @property {HTMLElement} label
 * @property {boolean} own
 * @property {Record<string, number>} figures By column.
 */

/** A table of players and their figures. A cell has its column's name as a class. */
export class ScoreTable {
  body = element("tbody", "");
  root;
  #columns;

  /**
   * @param {string} title
   * @param {Record<string, string>} columns The heading of each, by name.
   */
  constructor(title, columns) {
    this.#columns = Object.keys(columns);
    const first = element("th", "", title);
    first.setAttribute("colspan", "2");
    const headings = Object.entries(columns).map(([name, heading]) => element("th", name, heading));
    const head = element("thead", "caption", element("tr", "", first, ...headings));
    this.root = element("table", "score-table", head, this.body);
  }

  /**
   * @param {string} column
   * @param {string} heading
   */
  rename(column, heading) {
    this.root.querySelector(`th.${column}`)?.replaceChildren(heading);
  }

  /**
   * @param {Line[]} lines
   * @param {string} deciding The column that the places go by.
   * @returns {HTMLElement[]} The rows.
   */
  show(lines, deciding) {
    const rows = lines.map(({ place, label, own, figures }) => {
      const cells = this.#columns.map((name) =>
        element("td", name === deciding ? `${name} score` : name, String(figures[name])),
      );
      const who = element("td", "", element("span", "who", label));
      return element(
        "tr",
        own ? "followed" : "",
        element("td", "rank", String(place)),
        who,
        ...cells,
      );
    });
    this.body.replaceChildren(...rows);
    return rows;
  }
}
