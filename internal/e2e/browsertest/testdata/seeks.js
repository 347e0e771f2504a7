// Seeks in replays: whether they land on the right state, and how long they take.

globalThis.seeks = {
  /** Steps of the golden ratio spread evenly over a recording, and jump both ways. */
  ticks: ({ firstTick, lastTick }, count) =>
    Array.from({ length: count }, (_, i) => firstTick + ((i * 0.618034) % 1) * (lastTick - firstTick)),

  /** The first difference between seeking and playing through, or "". */
  async compare(sim, file) {
    const load = (path) => import(new URL(`src/${path}.js`, location));
    const [{ Playback }, { Director }, { openWalls, tailWalls }, { countdown }, { floorOf }] = await Promise.all(
      ["replay/playback", "replay/director", "model/live_walls", "model/match", "model/floor"].map(load),
    );
    const rounded = (_, value) => (typeof value === "number" ? Math.round(value * 50) / 50 : value);
    const sorted = (values) => values.map((value) => JSON.stringify(value, rounded)).sort();
    const without = (values, others) => values.filter((value) => !others.has(value));
    const describe = (playback) => {
      const follower = Object.assign(new Director(playback, "follow"), { view: "3d" });
      follower.update();
      const director = new Director(playback);
      director.update();
      const { state } = playback;
      const riders = [...state.riders.values()];
      const finished = new Set([...state.walls.cells.values()].flatMap((cell) => cell.walls));
      const walls = [...finished, ...riders.flatMap((r) => [...tailWalls(r), ...openWalls(r)])];
      const showing = (events) => events.filter(({ time }) => state.time - time < 900);
      const side = state.settings.arenaSize;
      return {
        riders: sorted(riders.map((r) => [r.player, r.alive, r.score, r.powers, r.pose.x, r.pose.y, r.pose.angle, r.pose.height])),
        walls: sorted(walls.map(({ from, to, trail }) => [from.x, from.y, to.x, to.y, trail.color])),
        items: sorted([...state.items.detailed.values(), ...state.items.plainIn("fruit", { left: 0, top: 0, right: side, bottom: side })]),
        floor: sorted((floorOf(state)?.steps ?? []).map((step, i) => [i, step])),
        events: sorted([...showing(state.crashes), ...showing(state.effects)]),
        rest: sorted([state.tick, state.room, state.edge, state.summary, countdown(state), state.ownId, director.x, director.y]),
        camera: sorted([director.orbit, director.height, follower.orbit]),
      };
    };

    const [played, sought] = [await Playback.open(sim, file), await Playback.open(sim, file)];
    const { info } = played;
    const goals = [...this.ticks(info, 25), ...info.markers.slice(0, 15).map(({ tick }) => tick + 5), info.lastTick - 3, info.lastTick];
    const wanted = new Map();
    played.goTo(info.firstTick);
    const { state } = played;
    for (const goal of goals.toSorted((a, b) => a - b)) {
      while (played.tick < goal) played.goTo(Math.min(goal, played.tick + 7));
      wanted.set(goal, describe(played));
    }
    if (played.state !== state) return "playing through made a seek";
    if (![...wanted.values()].some(({ walls, floor }) => walls.length > 20 || floor.length > 0)) return "there was nothing to compare";

    for (const goal of goals) {
      sought.goTo(goal);
      for (const [part, got] of Object.entries(describe(sought))) {
        const want = wanted.get(goal)[part];
        const [extra, missing] = [without(got, new Set(want)), without(want, new Set(got))];
        if (extra.length + missing.length > 0) return `${part} at tick ${goal}: got ${extra}, want ${missing}`;
      }
    }
    return "";
  },

  /** The milliseconds that the nth seek takes: until the state is there, and until it is drawn. */
  time(viewer, n) {
    const { clock, playback } = viewer.showing;
    this.pixel ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    clock.playing = false;
    clock.seek(this.ticks(playback.info, n + 1)[n]);
    const start = performance.now();
    playback.goTo(clock.tick);
    const state = performance.now() - start;
    viewer.update(start, { ratio: 1, calm: false, patterned: false });
    // A canvas draws nothing until it is read.
    this.pixel.drawImage(document.getElementById("viewer-picture"), 0, 0);
    this.pixel.getImageData(0, 0, 1, 1);
    return { state, picture: performance.now() - start };
  },
};
