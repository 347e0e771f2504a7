import assert from "node:assert/strict";
import { test } from "node:test";
import { Bindings } from "../src/input/bindings.js";
import { keysAngle, meaningOf } from "../src/input/keyboard.js";

const meaning = (code, key) => meaningOf({ code, key }, new Bindings());
const angleOf = (...codes) => keysAngle(codes.map((code) => meaning(code)));

test("held keys add up to one of eight directions", () => {
  assert.equal(angleOf("ArrowDown"), Math.PI / 2);
  assert.equal(angleOf("KeyW", "Space", "ArrowRight"), -Math.PI / 4);
  assert.equal(angleOf(), null);
});

test("of two opposite keys the later wins", () => {
  assert.equal(angleOf("ArrowRight", "ArrowLeft"), Math.PI);
  assert.equal(angleOf("ArrowLeft", "ArrowRight"), 0);
});

test("on AZERTY the keys in the place of WASD act, not the letters", () => {
  assert.equal(meaning("KeyW", "z").command, "up");
  assert.equal(meaning("KeyZ", "w").command, undefined);
});

test("M mutes on AZERTY and on a layout without Latin letters", () => {
  assert.equal(meaning("Semicolon", "m").command, "mute");
  assert.equal(meaning("KeyM", "ь").command, "mute");
});

test("Space jumps and confirms, and still confirms once the jump has moved", () => {
  const bindings = new Bindings();
  assert.deepEqual(meaningOf({ code: "Space" }, bindings), { command: "confirm", action: "jump" });
  bindings.bind("jump", { code: "KeyJ" });
  assert.deepEqual(meaningOf({ code: "Space" }, bindings), { command: "confirm" });
});

test("on Colemak the fire key, which prints T, does not open the chat", () => {
  assert.deepEqual(meaning("KeyF", "t"), { command: undefined, action: "fire" });
});
