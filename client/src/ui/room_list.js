/** @import { RoomSummary } from "../net/protocol.js" */
import { listRooms } from "../net/api.js";
import { byId, element, KeyedList, setShown, setText } from "./dom.js";
import { describeRoom } from "./wording.js";

const REFRESH_MS = 3000;

/** The public rooms. It asks the server only while it is being drawn, so never in a hidden tab. */
export class RoomList {
  #rows = new KeyedList(byId("room-list"));
  #empty = byId("no-rooms");
  /** When to ask again, in local milliseconds. */
  #due = 0;
  #join;

  /** @param {(code: string) => void} join */
  constructor(join) {
    this.#join = join;
  }

  /** @param {number} now */
  async update(now) {
    if (now < this.#due) return;
    this.#due = Infinity;
    const { value, fault } = await listRooms();
    this.#due = performance.now() + REFRESH_MS;
    this.#show(value ?? []);
    const locked = fault?.code === "password_needed";
    setShown(byId("menu-password"), locked);
    setShown(this.#empty, !locked && !value?.length);
    setText(
      this.#empty,
      fault ? "The list cannot be loaded. Trying again…" : "None is open. Create one!",
    );
  }

  /** Makes the next update ask, unless an answer is on its way. */
  expire() {
    if (this.#due !== Infinity) this.#due = 0;
  }

  /** @param {RoomSummary[]} rooms */
  #show(rooms) {
    const codes = rooms.map((room) => room.code);
    for (const [i, row] of this.#rows.show(codes, (code) => this.#row(code)).entries()) {
      const [host, facts] = row.querySelectorAll("span");
      setText(host, rooms[i].host || rooms[i].code);
      setText(facts, describeRoom(rooms[i]));
    }
  }

  /** @param {string} code */
  #row(code) {
    const button = element("button", "row", element("span", "host"), element("span", "tip"));
    button.addEventListener("click", () => this.#join(code));
    return element("li", "", button);
  }
}
