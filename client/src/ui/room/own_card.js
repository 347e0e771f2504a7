/** @import { Direction } from "../../input/controls.js" */
/** @import { Look, Member, Room } from "../../net/protocol.js" */
/** @import { RoomParts } from "./screen.js" */
import { TEAMS } from "../../model/looks.js";
import { isWaiting, ownMembers, peopleOf } from "../../model/match.js";
import { modeNamed } from "../../model/modes.js";
import { teamPlayer, teamsOf } from "../../model/teams.js";
import { writeLook } from "../../tab/look.js";
import { byId, element, KeyedList, setAttribute, setShown, setText } from "../dom.js";
import { playerLabel } from "../label.js";
import { LookPicker } from "../look_picker.js";
import { RadioGroup } from "../radio_group.js";
import { ownStandingText } from "../result/wording.js";

/** What a player chooses between games: team, shape and colour. A shared screen has a tab for each. */
export class OwnCard {
  #root = byId("own-card");
  #tabRow = byId("own-seats");
  #tabs = new KeyedList(this.#tabRow);
  #ready = byId("own-ready");
  #picker = new LookPicker((look) => this.#restyle(look));
  /** @type {RadioGroup<number>} */
  #teams = new RadioGroup("teams", "Team", (team) =>
    this.#parts.send({ type: "team", team, seat: this.#member?.seat }),
  );
  /** The player whose tab was chosen last. */
  #chosenId = "";
  #parts;

  /** @param {RoomParts} parts */
  constructor(parts) {
    this.#parts = parts;
    for (const team of Object.keys(TEAMS).map(Number)) {
      const player = teamPlayer(team);
      const button = this.#teams.add(team, player.name);
      button.style.setProperty("--player", player.color);
      button.append(playerLabel(player));
    }
    this.#root.append(this.#teams.root, this.#picker.root);
    this.#ready.addEventListener("click", () =>
      parts.send({ type: "ready", ready: !this.#member?.ready, seat: this.#member?.seat }),
    );
  }

  /** @returns {Member | undefined} */
  get #member() {
    const members = ownMembers(this.#parts.state);
    return members.find(({ id }) => id === this.#chosenId) ?? members[0];
  }

  /** @param {Direction} direction */
  move(direction) {
    return this.#teams.move(direction) || this.#picker.move(direction);
  }

  /** @param {Room} room */
  show(room) {
    const member = this.#member;
    setShown(this.#root, member !== undefined && isWaiting(room));
    if (!member) return;
    this.#showTabs(member);
    setText(byId("own-standing"), ownStandingText(room, member.id));

    const teams = teamsOf(room);
    const unused = [...this.#teams.buttons.keys()].filter((team) => !teams.includes(team));
    setShown(this.#teams.root, teams.length > 0);
    this.#teams.show(member.team, unused);
    const taken = peopleOf(room).map(({ color }) => color);
    const { onFoot } = modeNamed(room.mode);
    this.#picker.show(member, { taken, teamed: teams.length > 0, onFoot });
  }

  /** @param {Member} chosen */
  #showTabs(chosen) {
    const { mine, roster } = this.#parts.state;
    const shared = mine.length > 1;
    const player = roster.get(chosen.id);
    byId("own-name").replaceChildren(player && !shared ? playerLabel(player) : "");
    setShown(this.#ready, shared);
    setAttribute(this.#ready, "aria-pressed", chosen.ready);
    setShown(this.#tabRow, shared);

    const tabs = this.#tabs.show(mine, (id) => this.#tab(id));
    for (const [i, id] of mine.entries()) {
      const seated = roster.get(id);
      tabs[i].replaceChildren(seated ? playerLabel(seated) : "…");
      setAttribute(tabs[i], "aria-pressed", id === chosen.id);
    }
  }

  /** @param {string} id */
  #tab(id) {
    const tab = element("button", "tab");
    tab.addEventListener("click", () => {
      this.#chosenId = id;
      const { room } = this.#parts.state;
      if (room) this.show(room);
    });
    return tab;
  }

  /** @param {Look} look */
  #restyle(look) {
    const seat = this.#member?.seat;
    // The other seats are for whoever sits there tonight.
    if (!seat) writeLook(look);
    this.#parts.send({ type: "look", ...look, seat });
  }
}
