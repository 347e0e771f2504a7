import assert from "node:assert/strict";
import { test } from "node:test";
import { State } from "../src/model/state.js";
import { explainCrash, nameObstacle, reportCrash } from "../src/ui/crash_wording.js";

/** What the victim, the kill feed and the kill cam say when Ada dies. */
function said(killerId, blast) {
  const state = new State();
  for (const id of ["Ada", "Bo"]) {
    const player = { id, name: id, state: "alive", walls: [] };
    state.apply({ type: "gamePlayerSpawn", tick: 0, player });
  }
  const player = { id: "Ada", state: "dead" };
  state.apply({ type: "gamePlayerDead", tick: 1, player, killerId, blast });
  return [explainCrash, reportCrash, nameObstacle]
    .map((wordsOf) =>
      wordsOf(state.crashes[0])
        .map((word) => word.name ?? word)
        .join(""),
    )
    .join(" | ");
}

test("a crash names whose trail it was", () => {
  assert.deepEqual(
    [undefined, "Ada", "Bo", "gone"].map((id) => said(id, false)),
    [
      "You hit the border | Ada hit the border | The border",
      "You hit your own trail | Ada hit their own trail | Your own trail",
      "You hit the trail of Bo | Bo cut off Ada | Trail of Bo",
      "You hit the trail of another rider | Ada crashed | Trail of another rider",
    ],
  );
});

test("a death by a blast is worded as such", () => {
  assert.deepEqual(
    ["Ada", "Bo", "gone"].map((id) => said(id, true)),
    [
      "You were caught by your own blast | Ada blew themselves up | Your own blast",
      "Bo blew you up | Bo blew up Ada | Blast of Bo",
      "You were blown up | Ada was blown up | Blast of another rider",
    ],
  );
});
