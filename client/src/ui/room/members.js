/** @import { Member, Room } from "../../net/protocol.js" */
/** @import { Choice } from "../question.js" */
/** @import { RoomParts } from "./screen.js" */
import { isHost, isWaiting, memberOf } from "../../model/match.js";
import { byId, element, KeyedList, setText, svgElement } from "../dom.js";
import { playerLabel } from "../label.js";

/** Above this many seats the list is set smaller. */
const CROWD = 12;

/**
 * @param {string} className
 * @param {string} name
 * @param {string} d The outline, in a square of 24.
 */
function mark(className, name, d) {
  return svgElement(
    "svg",
    { class: `mark ${className}`, viewBox: "0 0 24 24", role: "img" },
    svgElement("title", {}, new Text(name)),
    svgElement("path", { d }),
  );
}

export const readyMark = () => mark("ready", "Ready", "m4 13 5 5L20 6");
const hostMark = () => mark("host", "Host", "M4 18 3 7l5.5 4L12 5l3.5 6L21 7l-1 11z");
const mutedMark = () => mark("muted", "Muted", "M4 5h16v11H10l-4 4v-4H4zM3 21 21 2");

/** Who is in the room. Choosing someone offers what the player may do to them. */
export class MemberList {
  #root = byId("members");
  #seats = new KeyedList(this.#root);
  #parts;
  /** @type {Room | null} */
  #described = null;

  /** @param {RoomParts} parts */
  constructor(parts) {
    this.#parts = parts;
  }

  /** @param {Room} room */
  update(room) {
    if (room === this.#described) return;
    this.#described = room;
    const { members, maxPlayers } = room;
    setText(byId("member-count"), `${members.length}/${maxPlayers}`);
    const choosable = members.some((member) => this.#choices(member).length > 0);
    const verbs = isHost(this.#parts.state) ? "mute or kick" : "mute";
    setText(byId("member-tip"), choosable ? `Choose one to ${verbs}` : "");
    this.#root.classList.toggle("crowded", maxPlayers > CROWD);

    // A taken seat is known by its member's id, and an open one by its number.
    const seats = Math.max(maxPlayers, members.length);
    const keys = Array.from({ length: seats }, (_, i) => members[i]?.id ?? i);
    const rows = this.#seats.show(keys, (key) =>
      typeof key === "string" ? this.#row(key) : element("li", "open-seat", "Open seat"),
    );
    for (const [i, member] of members.entries()) {
      this.#describe(/** @type {HTMLButtonElement} */ (rows[i].firstChild), member, room);
    }
  }

  /** @param {string} id */
  #row(id) {
    const button = element("button", "row");
    button.addEventListener("click", () => this.#offer(id));
    return element("li", "", button);
  }

  /**
   * @param {HTMLButtonElement} button
   * @param {Member} member
   * @param {Room} room
   */
  #describe(button, member, room) {
    const { state, chat } = this.#parts;
    const player = state.roster.get(member.id);
    if (!player) return;
    const own = member.id === state.ownId;
    const away = !member.connected && !member.bot;
    button.style.setProperty("--player", member.color);
    button.classList.toggle("followed", own);
    button.classList.toggle("away", away);
    button.disabled = this.#choices(member).length === 0;
    button.replaceChildren(playerLabel(player));
    if (own) button.append(element("span", "badge", "YOU"));
    if (away && !member.autopilot) button.append(element("span", "badge", "AWAY"));
    if (chat.isMuted(member.id)) button.append(mutedMark());
    if (member.id === room.hostId) button.append(hostMark());
    if (member.ready && !member.bot && isWaiting(room)) button.append(readyMark());
  }

  /** @param {Member} member */
  #choices({ id, bot }) {
    const { state, chat, send } = this.#parts;
    /** @type {Choice[]} */
    const choices = [];
    if (id === state.ownId) return choices;
    if (!bot) {
      const run = () => {
        chat.toggleMute(id);
        this.#described = null;
      };
      choices.push({ label: chat.isMuted(id) ? "Unmute" : "Mute", run });
    }
    if (isHost(state))
      choices.push({ label: "Kick", grave: true, run: () => send({ type: "kick", id }) });
    return choices;
  }

  /** @param {string} id */
  #offer(id) {
    const { state, question } = this.#parts;
    const [member, player] = [memberOf(state, id), state.roster.get(id)];
    if (!member || !player) return;
    const muting = member.bot ? "" : "Muting hides their chat from you alone. ";
    const kicking = member.bot
      ? "Kicking a bot frees its seat."
      : "A kick removes them from the room.";
    question.ask({
      title: playerLabel(player),
      text: muting + (isHost(state) ? kicking : ""),
      cancel: "Cancel",
      choices: this.#choices(member),
      applies: () => memberOf(state, id) !== undefined,
    });
  }
}
