import assert from "node:assert/strict";
import { test } from "node:test";
import { drawCaptions } from "../src/replay/captions.js";
import { FreeSpace } from "../src/replay/free_space.js";
import { room, rules, spawn, stateAfter } from "./messages.js";

const IDS = Array.from({ length: 12 }, (_, i) => `${i}`.padEnd(16, "W"));
const SIDES = [
  { team: 2, place: 1, wins: 2, points: 41 },
  { team: 1, place: 2, wins: 0, points: 17 },
];

/** A context that notes the box of each text. Every character is as wide as a broad letter. */
function textRecorder() {
  const nothing = () => {};
  const context = {
    boxes: [],
    size: () => Number(/(\d+)px/.exec(context.font)[1]),
    measureText: (text) => ({ width: 0.65 * context.size() * text.length }),
    fillText(text, x, y) {
      const { width } = context.measureText(text);
      const left = context.textAlign === "right" ? x - width : x;
      const half = context.size() / 2;
      context.boxes.push({ text, left, right: left + width, top: y - half, bottom: y + half });
    },
  };
  for (const name of ["beginPath", "roundRect", "fill", "stroke", "fillRect", "strokeText"]) {
    context[name] = nothing;
  }
  return context;
}

/** A moment of a crowded game, just after four kills. */
function moment(score, ...messages) {
  const state = stateAfter(...IDS.map((id) => spawn(0, id, { score })), ...messages);
  state.ownId = IDS.at(-1);
  const markers = [0, 1, 2, 3].map((i) => ({
    kind: "kill",
    tick: 5,
    playerId: IDS[i],
    killerId: IDS[i + 1],
  }));
  return { state, tick: 10, info: { rounds: [], markers } };
}

function inMatch(phase, target, more) {
  const members = Object.fromEntries(IDS.map((id) => [id, {}]));
  const fields = { round: 1, endsTick: 120, winnerId: IDS[0], ...more };
  return moment(499, rules({ rounds: true, target }), room(0, phase, members, fields));
}

const overlap = (a, b) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.01 &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.01;

// In the captions' units: the viewer on phones upright and on their sides, and a video.
const SIZES = [
  [400, 380],
  [487, 700],
  [490, 490],
  [710, 190],
  [800, 290],
  [1138, 640],
];

for (const [name, playback, expected] of [
  ["endless play", moment(9_999_999), /^9999999$/],
  ["a countdown", inMatch("countdown"), /^2$/],
  ["a race for points", inMatch("round", 500), /^\/500$/],
  ["a team match", inMatch("round", undefined, { scoring: "points", sides: SIDES }), /^41$/],
  ["a team's round", inMatch("roundOver", undefined, { sides: SIDES, winnerTeam: 2 }), /^Orange$/],
  ["a result", inMatch("matchOver"), /wins the match/],
]) {
  test(`in ${name}, no caption covers another or the rider, or leaves the picture`, () => {
    for (const [width, height] of SIZES) {
      const context = textRecorder();
      const space = new FreeSpace(width, height);
      const map = 0.22 * Math.min(width, height);
      space.take({ left: width - map - 14, top: height - map - 14, width: map, height: map });
      const [x, y] = [width / 2, height / 2];
      drawCaptions(context, playback, space, { x, y });
      const rider = { text: "the rider", left: x - 12, right: x + 12, top: y - 12, bottom: y + 12 };
      const boxes = [...context.boxes, rider];
      for (const [i, box] of boxes.entries()) {
        const where = `"${box.text}" at ${width} × ${height}`;
        assert.equal(
          boxes.slice(i + 1).find((other) => overlap(box, other))?.text,
          undefined,
          where,
        );
        assert.ok(box.left >= 0 && box.right <= width && box.bottom <= height, where);
      }
      assert.ok(
        boxes.some(({ text }) => expected.test(text)),
        `${expected} at ${width} × ${height}`,
      );
      // A banner goes first, and can leave the kills no room.
      if (name === "endless play")
        assert.ok(
          boxes.some(({ text }) => text === " cut off "),
          `no kill at ${width}`,
        );
    }
  });
}
