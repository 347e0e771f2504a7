// Times the arena and the minimap at 1280 by 720, for each of some wall counts.

(async (counts) => {
  const { Renderer } = await import(new URL("src/draw/render.js", location));
  const { Minimap } = await import(new URL("src/draw/minimap.js", location));
  const { State } = await import(new URL("src/model/state.js", location));
  const [RIDERS, SIDE, FRAMES] = [32, 4000, 600];
  const canvas = (width, height) =>
    Object.assign(document.createElement("canvas"), { width, height });

  /** Each rider's walls are steps of 5, in 4 wavy rows across a band of the arena. */
  function scene(count) {
    const state = new State();
    const gameSettings = { arenaSize: SIDE, playerSize: 10, wallSize: 8, tickRate: 60 };
    state.apply({ type: "login", player: { id: "r0" } });
    state.apply({ type: "gameSettings", gameSettings });
    const players = Array.from({ length: RIDERS }, (_, n) => {
      const y = 15 + n * 124;
      const at = (i, row) => [20 + 5 * i, y + 30 * row + 6 * Math.sin(i / 9)];
      const own = Math.floor((count + n) / RIDERS);
      const walls = Array.from({ length: own }, (_, i) => {
        const [column, row] = [i % 790, Math.floor(i / 790)];
        return [...at(column, row), ...at(column + 1, row)];
      }).flat();
      const color = `#${(0x4080ff + n * 0x050300).toString(16)}`;
      const place = { x: 1500, y, openX: 1500, openY: y, angle: 0 };
      const player = { id: `r${n}`, name: `r${n}`, color, state: "alive", score: 0, ...place };
      state.apply({ type: "gamePlayerSpawn", tick: 0, player: { ...player, walls } });
      return player;
    });

    const screens = [canvas(1280, 720), canvas(160, 160)];
    const [renderer, minimap] = [new Renderer(screens[0]), new Minimap(screens[1])];
    return (tick) => {
      const began = performance.now();
      const moved = players.map((p) => ({ ...p, x: p.x + tick, newSegments: [] }));
      state.apply({ type: "gameUpdate", tick, time: tick / 0.06, players: moved });
      // The camera rides a diagonal at a rider's speed, so new tiles keep coming into view.
      const view = renderer.draw(state, { x: 900 + 3.54 * tick, y: 900 + 3.54 * tick });
      minimap.draw(state, view, "r0");
      // Reading a pixel makes the browser finish the drawing that it has queued.
      for (const screen of screens) screen.getContext("2d").getImageData(0, 0, 1, 1);
      return performance.now() - began;
    };
  }

  const scenes = counts.map(scene);
  const results = scenes.map((frame) => ({ first: frame(0), mean: 0, worst: 0 }));
  for (let tick = 1; tick <= FRAMES; tick++) {
    for (const [i, frame] of scenes.entries()) {
      const took = frame(tick);
      results[i].mean += took / FRAMES;
      results[i].worst = Math.max(results[i].worst, took);
    }
  }
  return results;
})([100, 100_000]);
