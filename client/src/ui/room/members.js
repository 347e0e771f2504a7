/** @import { Member, Room, Spectator } from "../../net/protocol.js" */
/** @import { Player } from "../../model/roster.js" */
/** @import { RoomParts } from "./screen.js" */
import { isHost, isWaiting, memberOf } from "../../model/match.js";
import { recordedPlayer } from "../../model/recorded_player.js";
import { lacksSeat } from "../../model/seat_limits.js";
import { teamPlayer, teamsOf } from "../../model/teams.js";
import { byId, element, KeyedList, setShown, setText } from "../dom.js";
import { playerLabel } from "../label.js";
import { hostMark, mutedMark, readyMark } from "../marks.js";
import { seatsText, standInText } from "../wording.js";
import { offerFor } from "./member_choices.js";
import { addSeat } from "./news.js";

/** Above this many seats the list is set smaller. */
const CROWD = 12;
const SPECTATOR_COLOR = "#b9c9e4";

/**
 * What the list has in order: a person or a bot by ID, a team's heading, or an open seat by number.
 *
 * @param {Room} room
 * @returns {(string | Player | number)[]}
 */
function entriesOf(room) {
  const { members, maxPlayers } = room;
  const teams = teamsOf(room);
  if (teams.length === 0) {
    const seats = Math.max(maxPlayers, members.length);
    return Array.from({ length: seats }, (_, i) => members[i]?.id ?? i);
  }
  return teams.flatMap((team) => {
    const ids = members.filter((member) => member.team === team).map(({ id }) => id);
    return [teamPlayer(team), ...ids];
  });
}

/**
 * @param {Member} member
 * @param {Room} room
 */
function conditionOf({ bot, connected, autopilot, idle, votes }, { votesNeeded }) {
  if (votes) return `${votes}/${votesNeeded} VOTES`;
  if (!connected && !bot && !autopilot) return "AWAY";
  return idle ? "IDLE" : "";
}

/** Who is in the room, riding or watching. Choosing someone offers what the player may do to them. */
export class MemberList {
  root = byId("members");
  #seats = new KeyedList(this.root);
  #spectators = new KeyedList(byId("spectators"));
  #shuffle = byId("shuffle");
  #addSeat = byId("add-seat");
  #parts;

  /** @param {RoomParts} parts */
  constructor(parts) {
    this.#parts = parts;
    this.#shuffle.addEventListener("click", () => parts.send({ type: "team", shuffle: true }));
    this.#addSeat.addEventListener("click", () => addSeat(parts));
  }

  /** @param {Room} room */
  show(room) {
    const { state } = this.#parts;
    const { members, spectators = [] } = room;
    const host = isHost(state);
    const teamed = teamsOf(room).length > 0;
    setText(byId("member-count"), seatsText(room));
    setText(byId("member-tip"), this.#tip(room));
    setText(byId("stand-in"), standInText(state));
    setShown(this.#shuffle, host && teamed && isWaiting(room));
    setShown(this.#addSeat, host && lacksSeat(room));
    this.root.classList.toggle("crowded", (teamed ? members.length : room.maxPlayers) > CROWD);
    this.root.classList.toggle("sided", teamed);

    const entries = entriesOf(room);
    const items = this.#seats.show(entries, (entry) => this.#item(entry));
    for (const member of members) {
      const item = items[entries.indexOf(member.id)];
      if (item) this.#describe(item, member, room);
    }

    setShown(byId("spectators-part"), spectators.length > 0);
    const ids = spectators.map(({ id }) => id);
    const watching = this.#spectators.show(ids, (id) => this.#item(id));
    for (const [i, spectator] of spectators.entries()) this.#describe(watching[i], spectator, room);
  }

  /** @param {Room} room */
  #tip({ members, spectators = [], quick }) {
    const hasChoices = (/** @type {Member | Spectator} */ other) =>
      offerFor(this.#parts, other).choices.length > 0;
    if (![...members, ...spectators].some(hasChoices)) return "";
    if (isHost(this.#parts.state)) return "Choose one for options";
    return quick ? "Choose one to mute or vote" : "Choose one to mute";
  }

  /** @param {string | Player | number} entry */
  #item(entry) {
    if (typeof entry === "number") return element("li", "open-seat", "Open seat");
    if (typeof entry !== "string") {
      const heading = element("li", "team-heading", playerLabel(entry));
      heading.dataset.team = String(entry.team);
      heading.style.setProperty("--player", entry.color);
      return heading;
    }
    const button = element("button", "row");
    button.addEventListener("click", () => this.#offer(entry));
    return element("li", "", button);
  }

  /** @param {Member | Spectator} someone */
  #playerOf(someone) {
    const known = "color" in someone && this.#parts.state.roster.get(someone.id);
    return known || recordedPlayer({ color: SPECTATOR_COLOR, ...someone });
  }

  /**
   * @param {HTMLElement} item
   * @param {Member | Spectator} someone
   * @param {Room} room
   */
  #describe(item, someone, room) {
    const { state, chat } = this.#parts;
    const button = /** @type {HTMLButtonElement} */ (item.firstChild);
    const player = this.#playerOf(someone);
    const member = "color" in someone ? someone : undefined;
    const own = someone.id === state.ownId || state.isMine(someone.id);
    button.style.setProperty("--player", player.color);
    item.dataset.team = String(player.team);
    button.classList.toggle("followed", own);
    button.classList.toggle("away", !someone.connected && !player.bot);
    button.disabled = offerFor(this.#parts, someone).choices.length === 0;

    const absence = someone.connected ? "" : "AWAY";
    const condition = member ? conditionOf(member, room) : absence;
    const badge = condition || (own ? "YOU" : "");
    const isTv = "tv" in someone && someone.tv === true;
    button.replaceChildren(playerLabel(player, isTv && player.name !== "TV" ? "TV" : ""));
    if (badge) button.append(element("span", "badge", badge));
    if (member && chat.isMuted(member)) button.append(mutedMark());
    if (someone.id === room.hostId) button.append(hostMark(Boolean(room.ownerId)));
    if (member?.ready && !member.bot && isWaiting(room)) button.append(readyMark());
  }

  /** @param {string} id */
  #offer(id) {
    const { state, question } = this.#parts;
    const find = () => memberOf(state, id) ?? state.room?.spectators?.find((one) => one.id === id);
    const someone = find();
    if (!someone) return;
    question.ask({
      ...offerFor(this.#parts, someone),
      title: playerLabel(this.#playerOf(someone)),
      cancel: "Cancel",
      applies: () => find() !== undefined,
    });
  }
}
