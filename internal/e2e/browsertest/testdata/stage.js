// Plays the server's part and turns the page's clock by hand, so that a screen stands still with the
// most that it can hold: 32 players, the widest and the tallest names, and large numbers.

globalThis.stage = (() => {
  const SEATS = 32;
  /** More than the lobby has room for. Each further line only makes the checks slower. */
  const STANDINGS = 8;
  const TICK_RATE = 60;
  const LARGE = 888888;
  /** Longer than the picture runs behind the server. */
  const BEAT_MS = 200;
  const NEWS = [{ name: "pay", text: "+888" }, { name: "streak", announce: "Unstoppable" }]
    .map((effect) => ({ ...effect, color: "#ffffff", ms: 1, radius: 1 }));
  const TEAM_COLORS = ["#22e0ff", "#ff8a1f", "#ff3df0", "#4dff5a"];

  // The server keeps 16 characters and 128 bytes of a name, and 200 and 1,600 of a chat line.
  // Combining marks count as bytes only, and pile up above and below their letter.
  const pile = (marks) => `W${"\u0302".repeat(marks)}${"\u0323".repeat(marks)}`;
  const WIDE_NAME = "W".repeat(16);
  const TALL_NAME = pile(28) + "W".repeat(15);
  const WIDE_LINE = "W".repeat(200);
  const TALL_LINE = `${pile(150)} and then some more words that wrap ${pile(150)}`;

  // The page's own player comes last, which gives every table of standings an extra row.
  const players = Array.from({ length: SEATS }, (_, i) => ({
    id: `00000000-0000-4000-8000-${String(i).padStart(12, "0")}`,
    name: i % 2 ? TALL_NAME : WIDE_NAME,
    color: ["#ff4fa3", "#4d6aff", "#8dff4f"][i % 3],
    x: 500 + 100 * i,
    y: 2000,
    angle: 0,
    score: LARGE - i,
  }));
  const own = players.at(-1);
  const rival = players.at(-2);
  const spectator = { ...own, id: "00000000-0000-4000-8000-ffffffffffff" };

  let now = performance.now();
  let tick = 0;
  let socket = null;
  let dead = new Set();
  let ghost = null;

  // The test's push presses this gamepad's buttons.
  globalThis.pad = { reads: 0, axes: [0, 0], buttons: Array.from({ length: 16 }, () => ({ pressed: false })) };
  navigator.getGamepads = () => {
    pad.reads++;
    return [pad];
  };

  performance.now = () => now;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });
  const requestFrame = requestAnimationFrame;
  globalThis.requestAnimationFrame = (draw) => requestFrame(() => draw(now));
  const frame = () => new Promise(requestAnimationFrame);

  // Drawing these is much of what a tour would cost, and axe-core cannot judge text that lies over them.
  const noPictures = new CSSStyleSheet();
  noPictures.replaceSync("#arena, .backdrop { display: none }");
  document.adoptedStyleSheets.push(noPictures);

  // Every table of high scores is full.
  const entries = players.slice(0, 10).map((player) => ({ ...player, at: "2026-03-04T12:00:00Z" }));
  const tables = { scoreLabel: "Length", today: entries, week: entries, allTime: entries };
  const highScores = ["Classic", "Snake", "Crowded house"].map((label) => ({ mode: label.toLowerCase(), label, ...tables }));
  const fetchFromServer = fetch;
  globalThis.fetch = async (path, init) => (path === "api/scores" ? Response.json(highScores) : fetchFromServer(path, init));

  function tell(message) {
    socket.dispatchEvent(new MessageEvent("message", { data: JSON.stringify(message) }));
  }

  globalThis.WebSocket = class extends EventTarget {
    static OPEN = 1;
    readyState = 1;

    constructor() {
      super();
      socket = this;
      for (const type of ["open", "message", "close"]) {
        this.addEventListener(type, (event) => this[`on${type}`]?.(event));
      }
      queueMicrotask(() => this.dispatchEvent(new Event("open")));
      // An event with no text shows nothing, and keeps the page from giving up on a silent line.
      this.heartbeat = setInterval(() => tell({ type: "event", name: "alive" }), 100);
    }

    send() {}

    close() {
      this.readyState = 3;
      clearInterval(this.heartbeat);
    }
  };

  const brief = (player) => ({ ...player, gap: player === ghost, state: dead.has(player) ? "dead" : "alive" });
  const full = (player) => ({ ...brief(player), walls: [], openX: player.x, openY: player.y, best: LARGE, kills: 888 });

  /** Lets time pass, with one update, and waits for the page to show it. */
  async function pass(milliseconds = BEAT_MS, effects = []) {
    if (socket?.readyState === WebSocket.OPEN) {
      const powers = { meter: 888, holds: "gun", holdsUntil: tick + 900, jumpReady: tick + 200 };
      const moved = players.map((player) => ({ ...brief(player), newSegments: [], powers }));
      tell({ type: "gameUpdate", tick, time: (tick * 1000) / TICK_RATE, players: moved, effects });
    }
    now += milliseconds;
    tick += (milliseconds * TICK_RATE) / 1000;
    await frame();
  }

  return {
    players,
    names: [WIDE_NAME, TALL_NAME],
    tell,
    pass,

    /** Answers the page's login with an arena in which everybody rides. */
    async arena(mode, { spectating = false } = {}) {
      while (socket?.readyState !== WebSocket.OPEN) await frame();
      dead = new Set();
      ghost = null;
      const catalog = (await (await fetch("api/modes")).json()).find(({ name }) => name === mode);
      catalog.effects = [...(catalog.effects ?? []), ...NEWS];
      const common = { arenaSize: 4000, playerSize: 10, wallSize: 8, tickRate: TICK_RATE, playerSpeed: 5, respawnDelay: 180, protocol: 1 };
      // A race is over before anybody passes its target.
      for (const [i, player] of players.entries()) player.score = (catalog.target ?? LARGE) - i;
      tell({ type: "login", player: full(spectating ? spectator : own), token: "token" });
      tell({ type: "gameSettings", gameSettings: { mode, ...common, catalog } });
      for (const player of players) tell({ type: "gamePlayerSpawn", player: full(player), tick, sync: true });
      return pass();
    },

    /** Makes it a large arena, whose leaderboard comes from the server. */
    leaders() {
      const leaders = players.slice(0, 5).map((player) => ({ ...player, bot: true }));
      tell({ type: "leaderboard", tick, riders: 10000, rank: 10000, leaders, map: "0".repeat(256) });
      return pass();
    },

    /** `seats` keeps only the last so many players. With `host: "spectator"` a TV hosts. */
    room(code, phase, { host = true, seats = SEATS, ...fields } = {}) {
      const { teams = 0, scoring = "wins" } = fields;
      const members = players.slice(-seats).map((player, i) => ({
        ...player,
        ...(teams > 0 && { team: 1 + (i % teams), color: TEAM_COLORS[i % teams] }),
        shape: ["dart", "tank", "wing"][i % 3],
        person: `person${i}`,
        bot: i % 4 === 1 && player !== own,
        autopilot: i % 4 === 0 && seats === SEATS,
        connected: i % 2 === 1 || seats < SEATS,
        ready: true,
        wins: player === own ? 0 : 8,
        points: player === own ? 0 : 1279 - i,
        kills: 279,
        roundKills: 31,
      }));
      const settings = { mode: "party", maxPlayers: Math.max(seats, 8), bots: 8, botLevel: "normal", rounds: 9, scoring, public: true, locked: false };
      const sides = teams ? Array.from({ length: teams }, (_, i) => ({ team: i + 1, place: i + 1, wins: 9 - i, points: 1288 - i })) : undefined;
      const winner = { winnerId: members[0].id, winnerTeam: members[0].team };
      const match = { phase, round: 188, tick, endsTick: tick + 3 * TICK_RATE, target: scoring === "wins" ? 9 : 1280, sides, ...winner };
      const lines = members.map((member, i) => ({ ...member, place: member.team ?? i + 1, left: i === SEATS - 2 }));
      lines.sort((a, b) => a.left - b.left || a.place - b.place);
      const result = { mode: "party", scoring, target: match.target, rounds: 188, ending: "target", players: lines, sides, ...winner };
      const evening = {
        result: phase === "matchOver" ? result : undefined,
        standings: members.slice(-STANDINGS).map((member, i) => ({ ...member, points: 88888 - i, wins: 88, matches: 188 })),
        spectators: [{ ...spectator, connected: true, tv: true }, { id: "watcher", name: WIDE_NAME, connected: false }],
      };
      const hostId = host === "spectator" ? spectator.id : (host ? own : members[0]).id;
      tell({ type: "room", code, hostId, members, ...settings, ...match, ...evening, ...fields });
      return pass();
    },

    /** Pays for the crashes of a moment ago, and announces a streak. */
    streak() {
      const at = tick - (BEAT_MS * TICK_RATE) / 1000;
      return pass(BEAT_MS, NEWS.map(({ name }) => ({ kind: name, tick: at, playerId: rival.id, x: 0, y: 0 })));
    },

    /** Ends the own life, and goes on as a ghost. */
    async haunt() {
      await this.crashes(true);
      ghost = own;
      return pass();
    },

    /** Fills the kill feed, and with `includingOwn` ends the own life too. */
    crashes(includingOwn = false) {
      const victims = [...players.slice(4, 8), ...(includingOwn ? [own] : [])];
      for (const [i, victim] of victims.entries()) {
        dead.add(victim);
        const killerId = i === 3 ? victim.id : rival.id;
        const contact = { contactX: victim.x, contactY: victim.y, blast: i === 3 };
        tell({ type: "gamePlayerDead", player: brief(victim), tick, killerId, best: LARGE, kills: 888, ...contact });
      }
      return pass();
    },

    /** Gives the page's socket a relay room's figures, and hashes of which one differs. */
    hashes({ predictor }) {
      const stats = predictor.stats();
      const relay = { verified: LARGE, delay: 8.8, rollbacks: LARGE, depth: 88, restores: 88 };
      predictor.stats = () => ({ ...stats, relay });
      const agreed = "8".repeat(16);
      const reports = players.map((player) => ({ ...player, hash: player === rival ? "0".repeat(16) : agreed }));
      tell({ type: "hashes", tick: LARGE, agreed, players: reports });
      return pass(500);
    },

    /** Says that the own life has placed. */
    place() {
      tell({ type: "highScore", id: own.id, score: own.score, today: 10, week: 10, allTime: 10 });
      return pass();
    },

    /** Sends an announcement of the greatest length. */
    announce() {
      const text = "The server restarts in five minutes, and every match goes on. ".repeat(5).slice(0, 300);
      tell({ type: "notice", code: "announcement", text });
      return pass();
    },

    chat() {
      for (const [i, text] of [WIDE_LINE, TALL_LINE, WIDE_LINE, TALL_LINE].entries()) {
        tell({ type: "chat", ...players[i], text });
      }
      return pass();
    },

    /** Breaks the connection. */
    hangUp() {
      socket.close();
      socket.dispatchEvent(new CloseEvent("close"));
      return frame();
    },
  };
})();
