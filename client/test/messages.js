// Builders for server messages, with defaults for whatever a test does not care about.

import { State } from "../src/model/state.js";

export const timeOf = (tick) => (tick * 1000) / 60;

function brief(id, fields) {
  return {
    id,
    name: id,
    color: "#ff0000",
    x: 0,
    y: 0,
    angle: 0,
    state: "alive",
    score: 0,
    ...fields,
  };
}

export const login = (id, token) => ({ type: "login", player: brief(id), token });

/** The settings of a game whose catalog has some fields. */
export const rules = (catalog, fields) =>
  settings({
    catalog: { name: "test", label: "Test", scoreLabel: "Score", ...catalog },
    ...fields,
  });

export const settings = (fields) => ({
  type: "gameSettings",
  gameSettings: {
    arenaSize: 1000,
    playerSize: 10,
    playerSpeed: 5,
    wallSize: 8,
    tickRate: 60,
    ...fields,
  },
});

export function spawn(tick, id, fields) {
  const player = brief(id, fields);
  const full = { walls: [], openX: player.x, openY: player.y, best: 0, kills: 0, ...player };
  return { type: "gamePlayerSpawn", tick, player: full };
}

export const sync = (tick, id, fields) => ({ ...spawn(tick, id, fields), sync: true });

export function death(tick, id, killerId, fields) {
  const player = brief(id, { state: "dead", ...fields });
  return {
    type: "gamePlayerDead",
    tick,
    player,
    killerId,
    contactX: 7,
    contactY: 8,
    best: 9,
    kills: 2,
  };
}

/** `riders` maps each id to its fields. */
export function update(tick, riders) {
  const players = Object.entries(riders).map(([id, fields]) =>
    brief(id, { newSegments: [], ...fields }),
  );
  return { type: "gameUpdate", tick, time: timeOf(tick), players };
}

/** `members` maps each id to its fields. */
export function room(tick, phase, members = { me: {} }, fields = {}) {
  const listed = Object.entries(members).map(([id, own]) => {
    const figures = { wins: 0, kills: 0, roundKills: 0 };
    return { id, name: id, color: "#ff0000", bot: false, connected: true, ...figures, ...own };
  });
  const defaults = { code: "K7QXM", mode: "party", hostId: "me", rounds: 3 };
  return { type: "room", tick, phase, members: listed, ...defaults, ...fields };
}

/** The state of player "me" after some messages. */
export function stateAfter(...messages) {
  const state = new State();
  for (const message of [login("me"), settings(), ...messages]) state.apply(message);
  return state;
}
