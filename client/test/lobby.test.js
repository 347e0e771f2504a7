import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { ChatLog } from "../src/model/chat_log.js";
import { memberOf } from "../src/model/match.js";
import { PALETTE } from "../src/model/palette.js";
import { botChoices, lacksSeat, seatChoices } from "../src/model/seat_limits.js";
import { offerFor } from "../src/ui/room/member_choices.js";
import { toggleAllReady } from "../src/ui/room/readiness.js";
import { describeGame, ordinal, seatsText, standInText, waitingFor } from "../src/ui/wording.js";
import { room, stateAfter } from "./messages.js";

const BOT = { bot: true };

test("the picker has the server's colours", () => {
  const source = readFileSync(new URL("../../internal/lobby/looks.go", import.meta.url), "utf8");
  assert.deepEqual([...PALETTE.keys()], source.match(/#[0-9a-f]{6}/g));
  assert.equal(new Set(PALETTE.values()).size, PALETTE.size);
});

test("seats stop at the people present, and during play only grow", () => {
  const members = { me: {}, bo: {}, cy: {}, bot: BOT };
  const limits = (phase) => {
    const choices = seatChoices(room(0, phase, members, { maxPlayers: 8 }));
    return [choices[0], choices.at(-1)];
  };
  assert.deepEqual(limits("lobby"), [3, 32]);
  assert.deepEqual(limits("round"), [8, 32]);
});

test("bots stop at the free seats, and with teams keep the sides level", () => {
  const choices = (members, fields) => botChoices(room(0, "lobby", members, fields));
  assert.deepEqual(choices({ me: {}, bo: {}, bot: BOT }, { maxPlayers: 5 }), [0, 1, 2, 3]);
  assert.deepEqual(choices({}, { maxPlayers: 3 }), [0, 1, 2]);
  const uneven = { me: { team: 1 }, bo: { team: 1 }, cy: { team: 2 } };
  assert.deepEqual(choices(uneven, { maxPlayers: 8, teams: 2 }), [1, 3, 5]);
  assert.deepEqual(choices(uneven, { maxPlayers: 4, teams: 3 }), [1]);
});

test("a bot that rides out its round takes no seat", () => {
  const full = room(0, "round", { me: {}, bo: {}, bot: BOT }, { maxPlayers: 2 });
  assert.deepEqual([seatsText(full), lacksSeat(full)], ["2/2", true]);
  assert.equal(lacksSeat({ ...full, maxPlayers: 3 }), false);
});

test("idle people are counted apart from those whom a start waits for", () => {
  const status = (members) => waitingFor(stateAfter(room(0, "lobby", members)));
  const idle = { idle: true };
  assert.equal(
    status({ me: { ready: true }, bo: idle, cy: idle }),
    "1 of 1 ready, 2 idle · Start when you like",
  );
  assert.equal(status({ me: idle, bo: idle }), "0 of 2 ready · Start when you like");
  assert.equal(status({ bot: BOT, other: BOT }), "Waiting for players to join");
});

test("a game's description has a target in points only once a match has fixed it", () => {
  const modes = [{ name: "party", label: "Party", rounds: true }];
  const settings = { scoring: "points", teams: 2, target: 20 };
  const described = (phase) => describeGame(room(0, phase, undefined, settings), modes);
  assert.equal(described("matchOver"), "Party · 2 teams · On points");
  assert.equal(described("round"), "Party · 2 teams · First to 20 points");
});

test("places have their English endings", () => {
  assert.equal(
    [1, 2, 3, 4, 11, 12, 21, 32].map(ordinal).join(),
    "1st,2nd,3rd,4th,11th,12th,21st,32nd",
  );
});

test("everybody is told who stands in for a host, even for a TV", () => {
  const spectators = [{ id: "tv", name: "TV" }];
  const told = (hostId) =>
    standInText(
      stateAfter(room(0, "lobby", { me: {}, bo: {} }, { hostId, ownerId: "tv", spectators })),
    );
  assert.deepEqual(["me", "bo"].map(told), [
    "You are the host until TV is back.",
    "bo is the host until TV is back.",
  ]);
});

test("Ready is for every player at the screen", () => {
  const members = { me: { ready: true }, mate: { seat: 1 }, bo: {} };
  const state = stateAfter(
    { type: "seat", seat: 1, player: { id: "mate" } },
    room(0, "lobby", members),
  );
  const sent = [];
  toggleAllReady(state, ({ ready, seat }) => sent.push(`${ready} ${seat ?? 0}`));
  assert.deepEqual(sent, ["true 0", "true 1"]);
});

/** What "me" may do to "bo", and the messages that those choices send. */
function offer(fields, bo = {}) {
  const members = { me: { person: "me", team: bo.team }, bo: { person: "bo", ...bo } };
  const state = stateAfter(room(0, "lobby", members, fields));
  const sent = [];
  const parts = { state, chat: new ChatLog(), send: (message) => sent.push(message) };
  const { choices, option } = offerFor(parts, memberOf(state, "bo"));
  for (const { run } of choices) run(true);
  return { labels: choices.map(({ label }) => label).join(), option, sent };
}

test("a host can move, crown or kick a person, and block the address", () => {
  const { labels, option, sent } = offer({ teams: 3 }, { team: 2 });
  assert.deepEqual(
    [labels, option],
    ["Mute,To Cyan,To Pink,Make host,Kick", "Also block the address"],
  );
  assert.deepEqual(sent.slice(1), [
    { type: "team", team: 3, id: "bo" },
    { type: "giveHost", id: "bo" },
    { type: "kick", id: "bo", address: true },
  ]);
});

test("nothing is offered that the server would refuse", () => {
  assert.equal(offer({ hostId: "bo" }).labels, "Mute");
  assert.equal(offer({ ownerId: "bo" }).labels, "Mute");
  assert.equal(offer({ ownerId: "cy" }).labels, "Mute,Kick");
  assert.equal(offer({}, { connected: false }).labels, "Mute,Kick");
  assert.equal(offer({ teams: 2 }, { bot: true, team: 1 }).labels, "Kick");
  assert.equal(offer({ hostId: "", votesNeeded: 2 }, { person: "me" }).labels, "");
});

test("a quick match has a vote", () => {
  assert.deepEqual(offer({ hostId: "", votesNeeded: 2 }).sent, [{ type: "vote", id: "bo" }]);
});
