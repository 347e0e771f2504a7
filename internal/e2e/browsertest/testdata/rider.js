// Keeps the page's own rider steering, asks for a new life when it dies, and counts frames.
// It is a function of the page's exports, and uses only what every release has had.

({ seat, state }) => {
  const STEER_MS = 50;
  const tally = { frames: 0, unfit: 0 };
  globalThis.tally = tally;

  const count = () => {
    requestAnimationFrame(count);
    tally.frames++;
    const fits = state.own?.alive && state.riders.size === 32 && seat.socket?.binary && state.lead > 0;
    if (!fits) tally.unfit++;
  };
  count();

  /** Positive on one side of the line from a to b, and negative on the other. */
  const sideOf = (a, b, point) => (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
  const cross = (a, b, c, d) => sideOf(a, b, c) * sideOf(a, b, d) < 0 && sideOf(c, d, a) * sideOf(c, d, b) < 0;
  const wallsAround = ({ x, y }) => state.walls.cells.get((y >> 8) * 65536 + (x >> 8))?.walls ?? [];

  function isClear(pose, angle) {
    const along = (far) => ({ x: pose.x + far * Math.cos(angle), y: pose.y + far * Math.sin(angle) });
    const [near, far] = [along(5), along(170)];
    if (Math.min(far.x, far.y) < 0 || Math.max(far.x, far.y) > state.settings.arenaSize) return false;
    for (const rider of state.riders.values()) {
      if (cross(near, far, rider.trail.open, rider.pose)) return false;
    }
    const blocks = ({ from, to }) => cross(near, far, from, to);
    return !wallsAround(near).some(blocks) && !wallsAround(far).some(blocks);
  }

  setInterval(() => {
    const { own, settings } = state;
    if (!own?.alive) return seat.send({ type: "respawn" });
    // It weaves along a wide circle around the middle.
    const middle = settings.arenaSize / 2;
    const outward = Math.atan2(own.y - middle, own.x - middle);
    const tooFar = Math.hypot(own.x - middle, own.y - middle) / middle - 0.6;
    const weave = 0.5 * Math.sin(performance.now() / 300);
    const wanted = outward + Math.PI / 2 + 2 * tooFar + weave;
    const { pose } = own;
    const toward = Math.max(-0.5, Math.min(0.5, Math.sin(wanted - pose.angle)));
    const ways = [toward, 0, 0.7, -0.7, 1.4, -1.4].map((turn) => pose.angle + turn);
    const angle = ways.find((way) => isClear(pose, way)) ?? pose.angle + 2;
    seat.send({ type: "update", player: { angle } });
  }, STEER_MS);
};
