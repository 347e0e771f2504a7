import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as turn } from "node:timers/promises";
import { PATIENCE_MS, ScreenLock } from "../src/tab/wake_lock.js";

/** A browser's locks, and a function that runs two frames and counts those that are then held. */
function device() {
  const browser = { granted: [], requests: 0, refuses: false };
  const lock = new ScreenLock({
    async request() {
      browser.requests++;
      if (browser.refuses) throw new DOMException("", "NotAllowedError");
      const sentinel = { released: false, release: () => (sentinel.released = true) };
      browser.granted.push(sentinel);
      return sentinel;
    },
  });
  const heldAfter = async (activity, now) => {
    lock.update(activity, now);
    lock.update(activity, now);
    await turn();
    return browser.granted.filter(({ released }) => !released).length;
  };
  return { browser, heldAfter };
}

test("the screen stays on while watching, and not in the menu", async () => {
  const { heldAfter } = device();
  assert.equal(await heldAfter("idle", 0), 0);
  assert.equal(await heldAfter("active", 10), 1);
  assert.equal(await heldAfter("active", 10 * PATIENCE_MS), 1);
  assert.equal(await heldAfter("idle", 10 * PATIENCE_MS + 10), 0);
});

test("a player who has walked away does not keep the screen on for ever", async () => {
  const { heldAfter } = device();
  await heldAfter("active", 1000);
  assert.equal(await heldAfter("waiting", 999 + PATIENCE_MS), 1);
  assert.equal(await heldAfter("waiting", 1000 + PATIENCE_MS), 0);
  assert.equal(await heldAfter("active", 1010 + PATIENCE_MS), 1);
});

test("a lock that a hidden tab has lost is taken again", async () => {
  const { browser, heldAfter } = device();
  await heldAfter("active", 0);
  browser.granted[0].released = true;
  assert.equal(await heldAfter("active", 10), 1);
});

test("a refusal is not asked again on every frame", async () => {
  const { browser, heldAfter } = device();
  browser.refuses = true;
  await heldAfter("active", 0);
  await heldAfter("active", 16);
  assert.equal(browser.requests, 1);
  browser.refuses = false;
  assert.equal(await heldAfter("active", 5000), 1);
});
