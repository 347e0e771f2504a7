import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Packed, unpackMessages, unpackPoses } from "../src/sim/unpack.js";

// cmd/simwasm's tests write these, with every field of an update and of a pose set.
const samples = readFileSync(new URL("packed_samples.txt", import.meta.url), "utf8");

test("what the sim packs comes out as its JSON would, with no field lost", () => {
  const texts = [];
  for (const line of samples.trim().split("\n")) {
    const { kind, numbers, extras, want } = JSON.parse(line);
    const packed = new Packed(numbers, extras, texts);
    const got = kind === "poses" ? unpackPoses(packed) : unpackMessages(packed).messages;
    assert.deepEqual(got, want);
  }
});
