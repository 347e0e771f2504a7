import assert from "node:assert/strict";
import { test } from "node:test";
import { keyCommand, keysAngle } from "../src/input/keyboard.js";

test("held keys add up to one of eight directions", () => {
  assert.equal(keysAngle(["ArrowDown"]), Math.PI / 2);
  assert.equal(keysAngle(["KeyW", "ArrowRight"]), -Math.PI / 4);
  assert.equal(keysAngle([]), null);
});

test("of two opposite keys the later wins", () => {
  assert.equal(keysAngle(["ArrowRight", "ArrowLeft"]), Math.PI);
  assert.equal(keysAngle(["ArrowLeft", "ArrowRight"]), 0);
});

test("on AZERTY the keys in the place of WASD act, not the letters", () => {
  assert.equal(keyCommand({ code: "KeyW", key: "z" }), "up");
  assert.equal(keyCommand({ code: "KeyZ", key: "w" }), undefined);
});

test("M mutes on AZERTY and on a layout without Latin letters", () => {
  assert.equal(keyCommand({ code: "Semicolon", key: "m" }), "mute");
  assert.equal(keyCommand({ code: "KeyM", key: "ь" }), "mute");
});
