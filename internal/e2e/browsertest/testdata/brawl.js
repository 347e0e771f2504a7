// A still moment of Knockout, made from the server's own catalog, for tests of either picture.
// Eight figures are in different moves. The outer ring has just fallen and the next one flashes.

(async () => {
  const { State } = await import(new URL("src/model/state.js", location));
  const modes = await (await fetch("api/modes")).json();

  const TICK_RATE = 60;
  const METRE = 40;
  /** Heights and velocities are sent in 32nds of an arena unit. */
  const FINE_METRE = 32 * METRE;
  const NOW = 2000;
  const COLORS = ["#22e0ff", "#ff8a1f", "#ff3df0", "#4dff5a", "#ffe14d", "#8f7bff", "#ff5d5d", "#3dffd0"];

  const catalog = modes.find(({ name }) => name === "knockout");
  const moveOn = (button) => catalog.rules.find(({ move }) => move?.button === button).move;
  /** The power of a move that began some ticks ago. */
  const making = (button, ago) => ({ [moveOn(button).until]: NOW - ago + moveOn(button).ticks });
  const holding = (holds) => ({ holds, holdsUntil: NOW + 300 });
  const running = (angle, speed = 8) => ({
    velocityX: Math.round((Math.cos(angle) * speed * FINE_METRE) / TICK_RATE),
    velocityY: Math.round((Math.sin(angle) * speed * FINE_METRE) / TICK_RATE),
  });

  const FIGURES = [
    { id: "own", name: "Ada", x: 760, y: 840, angle: -0.5, powers: { meter: 36, ...making("heavy", 13), ...holding("hammer") } },
    { id: "jabs", name: "Flynn", x: 640, y: 700, angle: 3, powers: { meter: 12, ...making("fire", 7) } },
    { id: "tumbles", name: "Quorra", x: 545, y: 720, angle: 0, powers: { meter: 164, height: FINE_METRE, velocityUp: 80, stunUntil: NOW + 25, ...running(3, 21) } },
    { id: "slams", name: "Sark", x: 960, y: 660, angle: 2, powers: { meter: 72, height: 3 * FINE_METRE, plungeFrom: NOW + 5 } },
    { id: "dashes", name: "Yori", x: 940, y: 980, angle: 0.4, powers: { meter: 108, ...making("dash", 5), ...running(0.4, 22), ...holding("anchor") } },
    { id: "shoots", name: "Ram", x: 600, y: 1000, angle: -0.1, powers: { ...making("fire", 14), ...holding("gun") } },
    { id: "falls", name: "Clu", x: 1230, y: 850, angle: 3, powers: { meter: 96, height: -3 * FINE_METRE, velocityUp: -240 } },
    { id: "runs", name: "Dumont", x: 790, y: 560, angle: 2.6, powers: { meter: 24, ...running(2.6), ...holding("bomb") } },
  ];
  const lying = { tick: NOW - 100, untilTick: NOW + 380 };
  const ITEMS = [
    { kind: "platform", x: 800, y: 800, tick: 1000 },
    { kind: "hammer", x: 240, y: 240, ...lying },
    { kind: "anchor", x: 1360, y: 240, ...lying },
    { kind: "gun", x: 240, y: 1360, ...lying },
    { kind: "bomb", x: 1360, y: 1360, ...lying },
    { kind: "shot", fromX: 600, fromY: 1000, x: 1316, y: 928, tick: NOW - 9, untilTick: NOW + 27 },
    { kind: "charge", fromX: 850, fromY: 560, x: 620, y: 520, tick: NOW - 20, untilTick: NOW + 25 },
  ];
  const EFFECTS = [
    { kind: "bigHit", tick: NOW - 4, x: 585, y: 712, playerId: "jabs" },
    { kind: "rush", tick: NOW - 5, x: 875, y: 950, playerId: "dashes" },
  ];

  /**
   * Returns the State, whose own player is "own". Add to its `time` to see the moves go on.
   * `figures` replaces the eight. With `whole` no tile has flashed yet.
   */
  globalThis.brawl = ({ figures = FIGURES, items = ITEMS, effects = EFFECTS, teams = 0, whole = false } = {}) => {
    // In a real round two rings never go so soon after each other.
    const staged = structuredClone(catalog);
    const floor = staged.items.find(({ tiles }) => tiles).tiles;
    if (!whole) floor.falls.splice(0, 2, 1000 - 24, 1000 + 40);

    const players = figures.map((figure, i) => ({
      color: COLORS[teams ? i % teams : i],
      team: teams ? 1 + (i % teams) : undefined,
      ...{ state: "alive", gap: true, score: 0, best: 0, kills: 0, wins: 0, walls: [], newSegments: [] },
      ...figure,
    }));
    const gameSettings = { arenaSize: 1600, playerSize: 18, wallSize: 8, playerSpeed: 5, tickRate: TICK_RATE, catalog: staged };
    const time = (NOW * 1000) / TICK_RATE;
    const messages = [
      { type: "login", player: { id: "own" } },
      { type: "gameSettings", gameSettings },
      { type: "room", mode: "knockout", phase: "round", round: 1, rounds: 3, teams, tick: 1180, members: players },
      ...players.map((player) => ({ type: "gamePlayerSpawn", tick: 1000, player })),
      { type: "gameUpdate", tick: NOW, time, players, effects, items: items.map((item, i) => ({ id: i + 1, ...item })) },
    ];
    const state = new State();
    for (const message of messages) state.apply(message);
    state.time = time;
    return state;
  };
})();
