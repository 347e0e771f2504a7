import assert from "node:assert/strict";
import { test } from "node:test";
import { ChatLog } from "../src/model/chat_log.js";

const line = (id, text) => ({ player: { id }, text, at: 0 });

test("muting hides what one player has said and says, until it is undone", () => {
  const log = new ChatLog();
  log.add(line("bo", "before"));
  log.add(line("cy", "other"));
  log.toggleMute("bo");
  log.add(line("bo", "during"));
  log.toggleMute("bo");
  log.add(line("bo", "after"));
  assert.deepEqual(
    log.lines.map(({ text }) => text),
    ["other", "after"],
  );
});

test("old lines are forgotten", () => {
  const log = new ChatLog();
  for (let i = 0; i < 500; i++) log.add(line("bo", i));
  assert.deepEqual([log.lines.length, log.lines.at(-1).text], [100, 499]);
});
