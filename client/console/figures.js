/** @import { Overview, Person } from "./types.js" */
import { element, setText } from "../src/ui/dom.js";

/**
 * @param {Overview} overview
 * @param {(person: Person) => boolean} counts
 */
function countPeople({ rooms }, counts) {
  return rooms.reduce((sum, room) => sum + room.people.filter(counts).length, 0);
}

/**
 * How many nodes take newcomers, if that is not all of them.
 *
 * @param {Overview} overview
 */
function nodesText({ nodes }) {
  const open = nodes.filter((node) => node.reachable && !node.draining).length;
  return open === nodes.length ? open : `${open} of ${nodes.length}`;
}

/** @type {Record<string, (overview: Overview) => number | string>} */
const FIGURES = {
  Players: (overview) => countPeople(overview, (person) => !person.spectator),
  Spectators: (overview) => countPeople(overview, (person) => person.spectator),
  Rooms: ({ rooms }) => rooms.length,
  "Open nodes": nodesText,
};

/** The totals above the lists. */
export class Figures {
  #values;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#values = Object.entries(FIGURES).map(([label, valueIn]) => {
      const node = element("dd", "");
      root.append(element("div", "panel", element("dt", "caption", label), node));
      return { node, valueIn };
    });
  }

  /** @param {Overview} overview */
  show(overview) {
    for (const { node, valueIn } of this.#values) {
      setText(node, valueIn(overview).toLocaleString("en"));
    }
  }
}
