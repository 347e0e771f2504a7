import assert from "node:assert/strict";
import { test } from "node:test";
import { goalOf } from "../src/model/match.js";
import { placesOf, podiumOf } from "../src/model/result.js";
import {
  afterRoundText,
  endingOf,
  headlineOf,
  nextGameText,
  ownResultText,
  ownStandingText,
  roundHeadlineOf,
} from "../src/ui/result/wording.js";
import { room, stateAfter } from "./messages.js";

const line = (id, place, fields) => ({
  id,
  name: id,
  color: "#ff0000",
  place,
  wins: 0,
  points: 0,
  kills: 0,
  ...fields,
});
const result = (players, fields) => ({
  mode: "party",
  scoring: "wins",
  target: 3,
  rounds: 4,
  ending: "target",
  players,
  ...fields,
});
const text = (words) => words.map((word) => word.name ?? word).join("");

const SIDES = [
  { team: 2, place: 1, wins: 3, points: 20 },
  { team: 1, place: 2, wins: 1, points: 9 },
  { team: 3, place: 3, wins: 2, points: 5 },
];
const TEAM_MATCH = result(
  [
    line("ada", 1, { team: 2 }),
    line("me", 1, { team: 2, points: 1, kills: 1 }),
    line("bo", 2, { team: 1 }),
    line("cy", 3, { team: 3, left: true }),
  ],
  { sides: SIDES, winnerId: "ada", winnerTeam: 2 },
);

test("a headline names the winner from the result alone, and says you only to one player", () => {
  const won = result([line("me", 1), line("bo", 2)], { winnerId: "me" });
  const headlines = [["me"], ["bo"], ["me", "bo"], []].map((mine) => text(headlineOf(won, mine)));
  assert.deepEqual(headlines, ["You win the match", ...Array(3).fill("me wins the match")]);
  assert.equal(text(headlineOf(TEAM_MATCH, ["me"])), "Your team wins the match");
  assert.equal(text(headlineOf(TEAM_MATCH, ["bo"])), "Orange wins the match");
});

test("each way that a match can end without a winner has its own words", () => {
  const words = ["walkover", "draws", "ended"].map((ending) => {
    const ended = result([line("me", 1), line("bo", 2, { wins: 2, left: true })], { ending });
    return `${text(headlineOf(ended, ["me"]))}. ${endingOf(ended)}`;
  });
  assert.deepEqual(words, [
    "The match is called off. No rival was left after 4 rounds",
    "The match is a draw. Three rounds in a row had no winner",
    "The match was stopped. The server ended it in round 4",
  ]);
});

test("what the host changes afterwards is the next game, and not the result's goal", () => {
  const after = room(0, "matchOver", undefined, {
    rounds: 5,
    scoring: "points",
    result: TEAM_MATCH,
  });
  assert.equal(endingOf({ ...TEAM_MATCH, ...goalOf(after) }), "First to 3 wins · 4 rounds");
  assert.equal(nextGameText(after, []), "");
  assert.equal(nextGameText({ ...after, mode: "snake" }, []), "Next: Snake");
});

test("the podium has the best three who stayed, or each team that did", () => {
  const steps = (of) =>
    podiumOf(of).map(({ place, who, riders }) => `${place} ${who.name} ${riders.length}`);
  const tied = result([line("a", 1), line("b", 1), line("c", 3), line("d", 4)]);
  assert.deepEqual(steps(tied), ["1 a 1", "1 b 1", "3 c 1"]);
  assert.deepEqual(steps(result([line("a", 1), line("b", 2, { left: true })])), ["1 a 1"]);
  assert.deepEqual(steps(TEAM_MATCH), ["1 Orange 2", "2 Cyan 1"]);
});

test("a player is told their own place, and a newcomer is not ranked", () => {
  assert.equal(ownResultText(TEAM_MATCH, "me"), "You: 1st of 3 teams · 1 point · 1 kill");
  assert.equal(ownResultText(TEAM_MATCH, "new"), "You play in the next match");
});

test("standings that are level share a place", () => {
  const standings = [
    { id: "a", points: 9, wins: 1 },
    { id: "b", points: 4, wins: 0 },
    { id: "me", points: 4, wins: 0 },
    { id: "c", points: 1, wins: 0 },
  ];
  assert.deepEqual(placesOf(standings), [1, 2, 2, 4]);
  assert.equal(ownStandingText({ standings }, "me"), "2nd in the standings, with 4 points");
  assert.equal(ownStandingText({ standings }, "new"), "");
});

test("the deciding round promises no other", () => {
  const after = (decided) => {
    const state = stateAfter(room(0, "roundOver", undefined, { round: 2, endsTick: 180, decided }));
    return afterRoundText(state, state.room);
  };
  assert.equal(after(false), "Round 2 · Next round in 3 s");
  assert.equal(after(true), "Round 2 · The match's result in 3 s");
});

test("a round goes to the winner's team", () => {
  const members = { me: { team: 1 }, bo: { team: 1 }, cy: { team: 2 } };
  const headline = (winnerId) => {
    const state = stateAfter(
      room(0, "roundOver", members, { winnerId, winnerTeam: members[winnerId].team }),
    );
    return text(roundHeadlineOf(state, state.room));
  };
  assert.deepEqual(["bo", "cy"].map(headline), [
    "Your team wins the round",
    "Orange wins the round",
  ]);
});

test("a round that is played again is not shown as a draw", () => {
  const headline = (more) => {
    const state = stateAfter(room(0, "roundOver", {}, more));
    return text(roundHeadlineOf(state, state.room));
  };
  assert.equal(headline({}), "Nobody wins the round");
  assert.equal(headline({ again: true }), "The round is played again");
});
