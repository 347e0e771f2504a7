/** @import { Answer, Ban, Done, HighScore, ListedRoom, Person, ServerNode } from "./types.js" */
import { capitalised } from "../src/model/catalog.js";
import { request } from "./api.js";
import { Ask } from "./ask.js";
import { choiceField, durationField, reasonField, textField } from "./fields.js";
import { report } from "./report.js";
import { amount, bannedName, isolated, nodeName, roomName } from "./wording.js";

const BARS = {
  ban: { route: "bans", past: "banned", text: "They are removed now, and cannot play or watch." },
  mute: { route: "mutes", past: "muted", text: "They play on, but cannot chat." },
};

/** What the operator can do. Each act asks first, sends one request, and reports how it went. */
export class Acts {
  #ask = new Ask((answer, done) => this.#conclude(answer, done));
  #changed;

  /** @param {() => void} changed Called when an act has been answered. */
  constructor(changed) {
    this.#changed = changed;
  }

  /**
   * @param {Person} person
   * @param {ListedRoom} room
   */
  kick({ id, name }, room) {
    this.#ask.open({
      title: ["Kick ", name, "?"],
      text: `They leave ${roomName(room)}, with everybody at their screen, and may come back.`,
      verb: "Kick",
      fields: [reasonField()],
      send: ({ reason }) => request("POST", ["rooms", room.id, "kick"], { player: id, reason }),
      done: `${isolated(name)} was kicked.`,
    });
  }

  /**
   * @param {"ban" | "mute"} kind
   * @param {Person} person
   */
  bar(kind, person) {
    const verb = capitalised(kind);
    this.#ask.open({
      title: [`${verb} `, person.name, "?"],
      text: BARS[kind].text,
      verb,
      fields: [reasonField(), choiceField("by", "Applies to", reachesOf(person)), durationField()],
      send: (values, force) => barPerson(kind, person, values.by, termsOf(values, force)),
      done: `${isolated(person.name)} is ${BARS[kind].past}.`,
    });
  }

  banAddress() {
    const rules = { maxLength: 64, required: true, placeholder: "203.0.113.7" };
    this.#ask.open({
      title: ["Ban ", "an address", "?"],
      text: "Everybody who is on from it is removed now, and nobody there can play or watch.",
      verb: "Ban",
      fields: [textField("address", "IP address", rules), reasonField(), durationField()],
      send: (values, force) =>
        request("POST", ["bans"], { address: values.address, ...termsOf(values, force) }),
      done: "The address is banned.",
    });
  }

  /** @param {Ban} ban */
  lift(ban) {
    this.#ask.open({
      title: [`Lift the ${ban.kind} on `, bannedName(ban), "?"],
      text: `They can ${ban.kind === "ban" ? "come back" : "chat again"} at once.`,
      verb: "Lift",
      send: () => request("DELETE", ["bans", ban.id]),
      done: `The ${ban.kind} is lifted.`,
    });
  }

  /** @param {ListedRoom} [room] Without one, every room. */
  announce(room) {
    this.#ask.open({
      title: ["Announce to ", room ? roomName(room) : "everybody", ""],
      text: "Players and spectators see it at once.",
      verb: "Announce",
      isHarmless: true,
      fields: [textField("text", "Text", { maxLength: 300, required: true })],
      send: ({ text }) => request("POST", ["announcements"], { text, room: room?.id }),
      done: "The announcement was sent.",
    });
  }

  /** @param {ListedRoom} room */
  closeRoom(room) {
    this.#ask.open({
      title: ["Close ", roomName(room), "?"],
      text: "Everybody in it is sent away, and its game ends. This cannot be undone.",
      verb: "Close it",
      fields: [reasonField()],
      send: ({ reason }) => request("POST", ["rooms", room.id, "close"], { reason }),
      done: `${capitalised(roomName(room))} is closed.`,
    });
  }

  /** @param {ServerNode} node */
  drain(node) {
    const rooms = node.url ? "Its rooms move to other nodes." : "Those who have seats play on.";
    this.#ask.open({
      title: ["Drain ", nodeName(node), "?"],
      text: `It opens no room and takes no newcomer, until you undo this or restart it. ${rooms}`,
      verb: "Drain",
      send: () => request("POST", ["nodes", node.id, "drain"]),
      done: `${capitalised(nodeName(node))} is draining.`,
    });
  }

  /** @param {ServerNode} node */
  async undoDrain(node) {
    const answer = await request("DELETE", ["nodes", node.id, "drain"]);
    this.#conclude(answer, `${capitalised(nodeName(node))} takes newcomers again.`);
  }

  /** @param {HighScore} life */
  removeScore({ id, name, score }) {
    this.#ask.open({
      title: [`Remove the score of ${score.toLocaleString("en")} by `, name, "?"],
      text: "It leaves every table, and the next moves up. This cannot be undone.",
      verb: "Remove",
      send: () => request("DELETE", ["scores", id]),
      done: "The score is removed.",
    });
  }

  /**
   * @param {Answer<Done>} answer
   * @param {string} done
   */
  #conclude({ value, fault }, done) {
    const unreached = value?.unreached?.length ?? 0;
    if (fault) report(fault.message, true);
    else if (unreached > 0)
      report(`${done} But ${amount(unreached, "node")} did not answer.`, true);
    else report(done);
    this.#changed();
  }
}

/**
 * What a ban or a mute of a person can apply to, with the narrowest first.
 *
 * @param {Person} person
 */
function reachesOf({ device, address }) {
  const reaches = [];
  if (device) reaches.push(["device", "Their device"]);
  if (address) reaches.push(["address", `Their address, ${address}`]);
  if (device && address) reaches.push(["both", "Their device and their address"]);
  return reaches;
}

/**
 * @param {Record<string, string>} values
 * @param {boolean} force
 */
function termsOf({ seconds, reason }, force) {
  return { seconds: seconds ? Number(seconds) : undefined, reason, force };
}

/**
 * @param {"ban" | "mute"} kind
 * @param {Person} person
 * @param {string} by
 * @param {object} terms
 * @returns {Promise<Answer<Done>>}
 */
async function barPerson(kind, person, by, terms) {
  const path = [BARS[kind].route];
  /** @type {Answer<Done>} */
  const answer = await request("POST", path, { player: person.id, by, ...terms });
  if (answer.fault?.code !== "not_found") return answer;

  // Leaving while the operator types the reason is no escape.
  const device = by === "address" ? undefined : person.device;
  const address = by === "device" ? undefined : person.address;
  return request("POST", path, { device, address, ...terms });
}
