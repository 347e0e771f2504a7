import assert from "node:assert/strict";
import { test } from "node:test";
import { segmentsOf } from "../src/model/geometry.js";
import { CELL_SIZE, cellKey, Painted, WALL_REACH, WallIndex } from "../src/model/wall_index.js";

const WALL_SIZE = 8;
const wallOf = (...flat) => segmentsOf(flat)[0];

test("a wall is listed in every cell that its glow can reach", () => {
  const reach = WALL_SIZE * WALL_REACH;
  const coordinates = [5, 250, 256, 270, 700, 1530];
  const points = coordinates.flatMap((x) => coordinates.map((y) => [x, y]));
  for (const [x1, y1] of points) {
    for (const [x2, y2] of points) {
      const index = new WallIndex(WALL_SIZE);
      index.add(wallOf(x1, y1, x2, y2));
      for (let step = 0; step <= 200; step++) {
        // A spiral around the wall, just inside its reach.
        const x = x1 + ((x2 - x1) * step) / 200 + 0.99 * reach * Math.cos(step);
        const y = y1 + ((y2 - y1) * step) / 200 + 0.99 * reach * Math.sin(step);
        const cell = index.cells.get(cellKey(Math.floor(x / CELL_SIZE), Math.floor(y / CELL_SIZE)));
        if (cell?.walls.length !== 1) assert.fail(`wall ${[x1, y1, x2, y2]} at ${[x, y]}`);
      }
    }
  }
});

test("a long diagonal is listed only along its way", () => {
  const index = new WallIndex(WALL_SIZE);
  index.add(wallOf(100, 100, 3900, 3900));
  assert.ok([...index.cells.values()].every(({ column, row }) => Math.abs(column - row) <= 1));
});

test("a picture gets each wall once, and is erased only when a wall in its cell goes", () => {
  const index = new WallIndex(WALL_SIZE);
  const [stays, goes, elsewhere] = [50, 70, 600].map((at) => wallOf(at, at, at + 10, at + 10));
  const painted = new Painted();
  const catchUp = () => {
    const work = painted.catchUp(index.cells.get(cellKey(0, 0)).walls);
    return work && [work.erase, work.walls.map((wall) => wall.from.x)];
  };

  index.add(stays);
  assert.deepEqual(catchUp(), [true, [50]]);
  index.add(goes);
  assert.deepEqual(catchUp(), [false, [70]]);
  index.add(elsewhere);
  index.remove([elsewhere]);
  assert.equal(catchUp(), null);
  index.remove([goes]);
  assert.deepEqual(catchUp(), [true, [50]]);
});

test("nothing is kept for the floor that walls have left", () => {
  const index = new WallIndex(WALL_SIZE);
  const wall = wallOf(100, 100, 63_000, 63_000);
  index.add(wall);
  index.remove([wall]);
  assert.equal(index.cells.size, 0);
});
