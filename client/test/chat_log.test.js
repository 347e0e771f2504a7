import assert from "node:assert/strict";
import { test } from "node:test";
import { ChatLog } from "../src/model/chat_log.js";
import { Roster } from "../src/model/roster.js";

const line = (id, text, fields) => ({ player: { id }, text, at: 0, ...fields });
const texts = (log) => log.lines.map(({ text }) => text);

test("muting hides what one player has said and says, until it is undone", () => {
  const log = new ChatLog();
  log.add(line("bo", "before"));
  log.add(line("cy", "other"));
  log.toggleMute({ id: "bo" });
  log.add(line("bo", "during"));
  log.toggleMute({ id: "bo" });
  log.add(line("bo", "after"));
  assert.deepEqual(texts(log), ["other", "after"]);
});

test("a mute holds for a person who comes back as another player, who can be unmuted", () => {
  const log = new ChatLog();
  log.toggleMute({ id: "bo", person: "p" });
  log.add(line("bo again", "muted", { person: "p" }));
  log.toggleMute({ id: "bo again", person: "p" });
  log.add(line("bo", "heard", { person: "p" }));
  assert.deepEqual(texts(log), ["heard"]);
});

test("earlier lines fill the gaps in order, once, and without those who are muted", () => {
  const log = new ChatLog();
  log.toggleMute({ id: "cy", person: "cy" });
  log.add(line("bo", "two", { number: 2 }));
  log.add(line("bo", "five", { number: 5 }));
  const said = (id, number, text) => ({ id, person: id, name: id, color: "#ff0000", number, text });
  const history = [
    said("gone", 1, "one"),
    said("bo", 2, "two"),
    said("cy", 3, "three"),
    said("bo", 4, "four"),
  ];
  log.recall(history, new Roster());
  assert.deepEqual(texts(log), ["one", "two", "four", "five"]);
  assert.deepEqual([log.lines[0].player.name, log.lines[0].at], ["gone", -Infinity]);
});

test("old lines are forgotten", () => {
  const log = new ChatLog();
  for (let i = 0; i < 500; i++) log.add(line("bo", i));
  assert.deepEqual([log.lines.length, log.lines.at(-1).text], [100, 499]);
});
