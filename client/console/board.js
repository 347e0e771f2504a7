/** @import { Acts } from "./acts.js" */
/** @import { List } from "./live_table.js" */
/** @import { ListedRoom, Snapshot } from "./types.js" */
import { byId, element, setAttribute, setShown, setText } from "../src/ui/dom.js";
import { Charts } from "./charts.js";
import { Figures } from "./figures.js";
import { banList } from "./lists/bans.js";
import { nodeList } from "./lists/nodes.js";
import { peopleList } from "./lists/people.js";
import { roomList } from "./lists/rooms.js";
import { scoreList } from "./lists/scores.js";
import { LiveTable } from "./live_table.js";

/**
 * @typedef {{root: HTMLElement, show: (snapshot: Snapshot, query: string) => void,
 *   clear?: () => void}} View
 * @typedef {{id: string, searchHint: string, button: HTMLElement, view: View}} Tab
 */

/** The figures, the search, the lists and the charts. One view shows at a time, so none can push another. */
export class Board {
  #root = byId("board");
  #search = byId("search", HTMLInputElement);
  #allRooms = byId("all-rooms");
  #figures = new Figures(byId("figures"));
  #charts = new Charts();
  /** @type {Tab[]} */
  #tabs = [];
  #tab;
  /** The ID of the one room whose people are listed, or null for all. @type {string | null} */
  #chosenRoom = null;
  /** @type {Snapshot | null} */
  #snapshot = null;

  /**
   * @param {Acts} acts
   * @param {(room: ListedRoom) => void} watch
   */
  constructor(acts, watch) {
    /** @param {ListedRoom} room */
    const showPeople = (room) => {
      this.#choose(people, room.id);
      // The button that was pressed has gone with its list.
      people.button.focus();
    };
    const rooms = this.#addList(roomList(acts, { watch, showPeople }));
    const people = this.#addList(peopleList(acts, { watch, chosenRoom: () => this.#chosenRoom }));
    this.#addList(banList(acts));
    this.#addList(scoreList(acts));
    this.#addList(nodeList(acts));
    this.#addTab({ id: "charts", title: "Charts", searchHint: "" }, this.#charts);
    this.#tab = rooms;
    this.#choose(rooms);

    this.#search.addEventListener("input", () => this.#startOver());
    this.#allRooms.addEventListener("click", () => {
      this.#choose(people);
      people.button.focus();
    });
    byId("announce").addEventListener("click", () => acts.announce());
    byId("ban-address").addEventListener("click", () => acts.banAddress());
  }

  /** @param {Snapshot | null} snapshot Null hides the board, and forgets what it showed. */
  show(snapshot) {
    this.#snapshot = snapshot;
    setShown(this.#root, snapshot !== null);
    if (!snapshot) {
      this.#tab.view.clear?.();
      this.#charts.forget();
      return;
    }
    this.#charts.record(snapshot);
    this.#figures.show(snapshot);
    this.#tab.view.show(snapshot, this.#search.value);
  }

  /**
   * @template T
   * @param {List<T>} list
   * @returns {Tab}
   */
  #addList(list) {
    const table = new LiveTable(list);
    byId("lists").append(table.root);
    return this.#addTab(list, table);
  }

  /**
   * @param {{id: string, title: string, searchHint: string}} names
   * @param {View} view
   * @returns {Tab}
   */
  #addTab({ id, title, searchHint }, view) {
    const button = element("button", "", title);
    button.id = `show-${id}`;
    button.addEventListener("click", () => this.#choose(tab));
    const tab = { id, searchHint, button, view };

    byId("tabs").append(button);
    this.#tabs.push(tab);
    return tab;
  }

  /**
   * @param {Tab} chosen
   * @param {string | null} room
   */
  #choose(chosen, room = null) {
    this.#tab.view.clear?.();
    this.#tab = chosen;
    this.#chosenRoom = room;
    for (const tab of this.#tabs) {
      setAttribute(tab.button, "aria-current", tab === chosen);
      setShown(tab.view.root, tab === chosen);
    }

    setShown(byId("tools"), chosen.view !== this.#charts);
    this.#search.value = "";
    this.#search.placeholder = chosen.searchHint;
    this.#search.ariaLabel = `Search ${chosen.id}`;
    setText(this.#allRooms, `Only ${room} · show all`);
    setShown(this.#allRooms, room !== null);
    setShown(byId("ban-address"), chosen.id === "bans");
    this.#startOver();
  }

  #startOver() {
    this.#tab.view.clear?.();
    this.show(this.#snapshot);
  }
}
