import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { WallStore } from "../src/draw3d/cycles/wall_store.js";
import { eyeOf, viewFrom } from "../src/draw3d/lens.js";
import { import3d } from "../src/draw3d/on_demand.js";
import { WallIndex } from "../src/model/wall_index.js";

const CANVASES = [
  { width: 1280, height: 720 },
  { width: 390, height: 760 },
];
const STATE = { catalog: {}, settings: { arenaSize: 1600 } };
const FOCUS = { x: 500, y: 700 };

function viewOf(canvas, framing) {
  return viewFrom(canvas, 1, eyeOf(STATE, FOCUS, canvas, framing), { centre: FOCUS, reach: 800 });
}

test("the loader names every module of the 3D view, so that none waits for another", () => {
  const named = [...String(import3d).matchAll(/import\("\.\/(.+?)"\)/g)].map(([, path]) => path);
  const files = readdirSync(new URL("../src/draw3d/", import.meta.url), { recursive: true })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => path.endsWith(".js") && path !== "on_demand.js");
  assert.deepEqual(named.sort(), files.sort());
});

test("an orbit has what is ahead above its focus, and a right turn on the right", () => {
  const view = viewOf(CANVASES[0], { orbit: { yaw: 0, pitch: 0.4 } });
  const focus = view.project(FOCUS);
  assert.equal(focus.x, 640);
  assert.ok(view.project({ x: 600, y: 700 }).y < focus.y);
  assert.ok(view.project({ x: 500, y: 800 }).x > focus.x);
  assert.ok(view.project({ x: 0, y: 700 }).depth < 0);
});

test("floorAt undoes project, and finds no floor in the sky", () => {
  const view = viewOf(CANVASES[0], { orbit: { yaw: 1, pitch: 0.2 } });
  const found = view.floorAt(view.project({ x: 640, y: 910 }));
  assert.ok(Math.hypot(found.x - 640, found.y - 910) < 1e-6);
  assert.equal(view.floorAt({ x: 640, y: 0 }), null);
});

test("the whole shot holds every corner, the same way up as from above", () => {
  for (const canvas of CANVASES) {
    const view = viewOf(canvas, { shot: "whole", orbit: { yaw: 2, pitch: 0.4 } });
    for (const x of [0, 1600]) {
      for (const y of [0, 1600]) {
        const pixel = view.project({ x, y });
        assert.ok(pixel.x > 0 && pixel.x < canvas.width && pixel.y > 0 && pixel.y < canvas.height);
        assert.equal(pixel.x > canvas.width / 2, x > 0);
        assert.equal(pixel.y > canvas.height / 2, y > 0);
      }
    }
  }
});

test("a copy that takes only a store's changes has each wall of the index once", () => {
  const index = new WallIndex(8);
  const store = new WallStore((instances, { id }) => {
    for (let row = 0; row < 4; row++) instances.row(id, id, id, id);
  });
  const copy = new Float32Array(1 << 16);
  let standing = [];
  for (let step = 0; step < 60; step++) {
    for (let i = 0; i < 20; i++) {
      const id = 20 * step + i + 1;
      const from = { x: (id * 137) % 2000, y: (id * 71) % 2000 };
      // Many are long enough to be listed by several cells.
      const wall = { id, from, to: { x: from.x + (id % 600), y: from.y + 90 } };
      standing.push(wall);
      index.add(wall);
    }
    const goes = ({ id }) => step === 40 || (id + step) % 23 === 0;
    index.remove(standing.filter(goes));
    standing = standing.filter((wall) => !goes(wall));

    store.follow(index);
    for (const { from, to } of store.takeChanges()) {
      copy.set(store.instances.numbers.subarray(from, to), from);
    }
    const held = Array.from({ length: store.count }, (_, slot) => copy[16 * slot]);
    held.sort((a, b) => a - b);
    assert.deepEqual(
      held,
      standing.map(({ id }) => id),
    );
  }
  store.follow(index);
  assert.deepEqual(store.takeChanges(), []);
});
