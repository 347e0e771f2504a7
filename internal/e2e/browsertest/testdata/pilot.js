// Rides the page's own rider through a manoeuvre, for the tests of the moves and pickups.
//
// It reads updates as they arrive and names the tick of each input, so a busy machine does not
// change the path. If a life ends all the same, it tries again in the next. Every length and time
// comes from the arena's settings.

(async () => {
  const { seat, state } = await import(new URL("src/main.js", location));
  const { Renderer } = await import(new URL("src/draw/render.js", location));
  /** Ticks ahead that an input is sent. The protocol allows 30. */
  const LEAD = 28;
  const QUARTER = Math.PI / 2;
  const SPOILED = Symbol("spoiled");

  const ahead = ({ x, y }, angle, far) => ({
    x: x + far * Math.cos(angle),
    y: y + far * Math.sin(angle),
  });
  const distance = (a, b) => Math.hypot(b.x - a.x, b.y - a.y);
  const bearing = (a, b) => Math.atan2(b.y - a.y, b.x - a.x);
  /** How far b is ahead of a, in a direction. */
  const along = (a, b, angle) => distance(a, b) * Math.cos(bearing(a, b) - angle);

  /** The latest to arrive, which the state is yet to show. */
  let [tick, me] = [0, undefined];
  /** Where the rider has been in this attempt. */
  let path = [];
  let wake = () => {};
  probe.socket.addEventListener("message", ({ data }) => {
    const message = JSON.parse(data);
    if (message.type !== "gameUpdate") return;
    tick = message.tick;
    me = message.players.find(({ id }) => id === state.ownId);
    if (me) path.push(me);
    wake();
  });
  const update = () => new Promise((done) => (wake = done));
  const riding = () => me?.state === "alive" && (state.room?.phase ?? "round") === "round";

  async function until(condition) {
    while (!condition()) {
      await update();
      if (!riding()) throw SPOILED;
    }
  }

  async function on(due, act) {
    await until(() => tick >= due - LEAD);
    probe.stamp = Math.round(due);
    act();
    probe.stamp = undefined;
  }

  const steer = (angle) => seat.send({ type: "update", player: { angle } });
  const press = (code) => {
    for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { code }));
  };
  const turningRadius = () => state.settings.playerSpeed / state.settings.maxTurn;

  /** 1 if the middle of the arena is to the right of a course, or else -1. */
  function roomySide(point, angle) {
    const middle = state.settings.arenaSize / 2;
    return along(point, { x: middle, y: middle }, angle + QUARTER) > 0 ? 1 : -1;
  }

  /** Whether there is floor for a loop that starts at a point. */
  function fitsLoop(point, angle) {
    const radius = turningRadius();
    const near = ahead(point, angle, radius);
    const far = ahead(near, angle + roomySide(point, angle) * QUARTER, 5 * radius);
    const coordinates = [near.x, near.y, far.x, far.y];
    return coordinates.every((c) => c > radius && c < state.settings.arenaSize - radius);
  }

  /** Turns three quarters, to face the straight that the rider is on. Says where it will meet it. */
  async function loop(start) {
    const straight = me;
    const { playerSpeed, maxTurn } = state.settings;
    const turn = roomySide(ahead(me, me.angle, (start - tick) * playerSpeed), me.angle) * QUARTER;
    const [turning, side] = [QUARTER / maxTurn, (3 * turningRadius()) / playerSpeed];
    const final = straight.angle + 3 * turn;
    await on(start, () => steer(straight.angle + turn));
    await on(start + turning + side, () => steer(straight.angle + 2 * turn));
    await on(start + 2 * turning + side, () => steer(final));
    await until(() => Math.cos(me.angle - final) > 0.99999);
    const far = along(me, straight, final);
    const crossing = { ...ahead(me, final, far), angle: final, tick: tick + far / playerSpeed };
    // After a stall a turn comes late, and there may be no straight wall on both sides of the way.
    const beside = path
      .filter((point) => Math.abs(along(crossing, point, final)) < 2)
      .map((point) => along(crossing, point, final + QUARTER));
    if (Math.min(Math.max(...beside), -Math.min(...beside)) < 0.8 * turningRadius()) throw SPOILED;
    return crossing;
  }

  /**
   * Rides on until the page shows the rider well past a crossing. Returns whether the picture has
   * a wall at a place, given as so far beyond the crossing and so far to its right.
   */
  async function pass(crossing) {
    await until(() => along(crossing, state.own, crossing.angle) > 12 * state.settings.playerSize);
    const canvas = Object.assign(document.createElement("canvas"), { width: 1200, height: 300 });
    // Sparks would pass for walls.
    Object.assign(state, { effects: [], crashes: [] });
    const { originX, originY, scale } = new Renderer(canvas).draw(state, crossing, { span: 1200 });
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const isCore = (beyond, right) => {
      const { x, y } = ahead(ahead(crossing, crossing.angle, beyond), crossing.angle + QUARTER, right);
      const i = 4 * (Math.floor(originY + y * scale) * canvas.width + Math.floor(originX + x * scale));
      return Math.min(...data.slice(i, i + 3)) > 128; // only a wall's core is nearly white
    };
    // A core is under 3 wide, and the crossing is known to within 2.
    return (beyond, right) => [-2, -1, 0, 1, 2].some((off) => isCore(beyond + off, right));
  }

  const nearest = (items) => items.sort((a, b) => distance(me, a) - distance(me, b))[0];
  const lies = (item) => state.items.detailed.has(item.id);

  /** Lines up on a pickup that has room for a loop after it. Says on which tick it will get there. */
  async function approach(kind) {
    const runUp = 5 * turningRadius();
    const suits = (item) =>
      item.kind === kind && distance(me, item) > 2 * runUp && fitsLoop(item, bearing(me, item));
    for (;;) {
      let pickup;
      await until(() => (pickup = nearest([...state.items.detailed.values()].filter(suits))));
      await until(() => {
        steer(bearing(me, pickup));
        return !lies(pickup) || distance(me, pickup) < runUp;
      });
      if (lies(pickup)) return tick + distance(me, pickup) / state.settings.playerSpeed;
    }
  }

  const manoeuvres = {
    async jump(code) {
      const { playerSpeed, jumpTicks } = state.settings;
      const crossing = await loop(tick + Math.max(LEAD, (3 * turningRadius()) / playerSpeed));
      await on(crossing.tick - jumpTicks / 2, () => press(code));
      return pass(crossing);
    },

    async shoot(code) {
      const crossing = await loop(await approach("gun"));
      press(code);
      return pass(crossing);
    },

    async smash() {
      return pass(await loop(await approach("hammer")));
    },

    /** Rides on into whatever is ahead. Says by how much it has turned once the slide is over. */
    async slide() {
      await approach("anchor");
      await until(() => me.powers?.holds === "anchor");
      const { angle } = me;
      await until(() => me.powers?.slideUntil);
      const { slideUntil } = me.powers;
      await until(() => tick >= slideUntil - 2);
      return { turn: Math.acos(Math.cos(me.angle - angle)) };
    },

    async eat() {
      const { startLength, arenaSize } = state.settings;
      const radius = turningRadius();
      const [near, far] = [4 * radius, arenaSize - 4 * radius];
      const inland = state.items.plainIn("fruit", { left: near, top: near, right: far, bottom: far });
      const fruit = nearest(inland.filter((each) => along(me, each, me.angle) > 3 * radius));
      if (!fruit) return;
      const box = { left: fruit.x, top: fruit.y, right: fruit.x, bottom: fruit.y };
      await until(() => {
        steer(bearing(me, fruit));
        return state.items.plainIn("fruit", box).length === 0 && state.own.score > startLength;
      });
      return fruit;
    },
  };

  /** Repeats a manoeuvre until the rider lives through it, and then sets `outcome`. */
  globalThis.fly = async (name, code) => {
    while (!globalThis.outcome) {
      await update();
      if (me?.state === "dead") seat.send({ type: "respawn" });
      if (!riding() || !state.own?.alive) continue;
      path = [];
      try {
        globalThis.outcome = await manoeuvres[name](code);
      } catch (error) {
        if (error !== SPOILED) throw error;
      }
    }
  };
})();
