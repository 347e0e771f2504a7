/** @import { Acts } from "./acts.js" */
/** @import { List } from "./live_table.js" */
/** @import { ListedRoom, Snapshot } from "./types.js" */
import { byId, element, setAttribute, setShown, setText } from "../src/ui/dom.js";
import { Figures } from "./figures.js";
import { banList } from "./lists/bans.js";
import { nodeList } from "./lists/nodes.js";
import { peopleList } from "./lists/people.js";
import { roomList } from "./lists/rooms.js";
import { scoreList } from "./lists/scores.js";
import { LiveTable } from "./live_table.js";

/**
 * @typedef {{id: string, searchHint: string, button: HTMLElement,
 *   table: Pick<LiveTable<unknown>, "root" | "show" | "clear">}} Tab
 */

/** The figures, the search and the lists. One list shows at a time, so none can push another. */
export class Board {
  #root = byId("board");
  #search = byId("search", HTMLInputElement);
  #allRooms = byId("all-rooms");
  #figures = new Figures(byId("figures"));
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
    const rooms = this.#add(roomList(acts, { watch, showPeople }));
    const people = this.#add(peopleList(acts, { watch, chosenRoom: () => this.#chosenRoom }));
    this.#add(banList(acts));
    this.#add(scoreList(acts));
    this.#add(nodeList(acts));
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
      this.#tab.table.clear();
      return;
    }
    this.#figures.show(snapshot);
    this.#tab.table.show(snapshot, this.#search.value);
  }

  /**
   * @template T
   * @param {List<T>} list
   * @returns {Tab}
   */
  #add(list) {
    const button = element("button", "", list.title);
    button.id = `show-${list.id}`;
    button.addEventListener("click", () => this.#choose(tab));
    const tab = { id: list.id, searchHint: list.searchHint, button, table: new LiveTable(list) };

    byId("tabs").append(button);
    byId("lists").append(tab.table.root);
    this.#tabs.push(tab);
    return tab;
  }

  /**
   * @param {Tab} chosen
   * @param {string | null} room
   */
  #choose(chosen, room = null) {
    this.#tab.table.clear();
    this.#tab = chosen;
    this.#chosenRoom = room;
    for (const tab of this.#tabs) {
      setAttribute(tab.button, "aria-current", tab === chosen);
      setShown(tab.table.root, tab === chosen);
    }

    this.#search.value = "";
    this.#search.placeholder = chosen.searchHint;
    this.#search.ariaLabel = `Search ${chosen.id}`;
    setText(this.#allRooms, `Only ${room} · show all`);
    setShown(this.#allRooms, room !== null);
    setShown(byId("ban-address"), chosen.id === "bans");
    this.#startOver();
  }

  #startOver() {
    this.#tab.table.clear();
    this.show(this.#snapshot);
  }
}
