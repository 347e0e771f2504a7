import assert from "node:assert/strict";
import { test } from "node:test";
import { CameraTrack } from "../src/replay/camera_track.js";
import { Director } from "../src/replay/director.js";
import { death, spawn, stateAfter } from "./messages.js";

const KILL = { kind: "kill", tick: 100, playerId: "victim" };

/** A recording by "me", in the run-up to a kill at the other side of the arena. */
function scene(mode) {
  const state = stateAfter(spawn(0, "me", { x: 10 }), spawn(0, "victim", { x: 900 }));
  const info = { me: "me", players: [{ id: "me" }, { id: "victim" }] };
  const playback = { state, info, recordedTargetId: "me", tick: 10, track: new CameraTrack() };
  const director = new Director(playback, mode);
  const xAt = (tick) => {
    playback.tick = tick;
    director.update();
    return director.x;
  };
  director.showKill(KILL);
  return { state, director, xAt };
}

for (const mode of ["recorder", "follow", "free"]) {
  test(`the ${mode} camera shows a kill that was asked for, and then goes on as before`, () => {
    const { state, director, xAt } = scene(mode);
    assert.equal(xAt(10), 900);
    state.apply(death(100, "victim"));
    state.apply(spawn(102, "victim", { x: 500 }));
    const contact = state.crashes[0].x;
    assert.equal(xAt(130), contact);
    assert.equal(xAt(200), mode === "free" ? contact : 10);
    assert.equal(director.mode, mode);
  });
}

test("choosing a camera, or seeking away, ends the showing of a kill", () => {
  const chosen = scene("follow");
  chosen.director.choose("recorder");
  assert.equal(chosen.xAt(20), 10);

  const { xAt } = scene("recorder");
  assert.deepEqual([xAt(20), xAt(0), xAt(20)], [900, 10, 10]);
});
