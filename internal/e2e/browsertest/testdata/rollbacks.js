// Rides a relay room's rounds in a spiral, and rolls back once in each frame late in a round.
// It resolves with the samples of the first round that lasts long enough.

async ({ seat, sim, state }) => {
  const DEPTH = 15;
  /** The ticks of a round that are measured. The floor starts to fall at their end. */
  const [FROM, UNTIL] = [17 * 60, 20 * 60];
  const [FIRST_RADIUS, SPACING] = [62, 20];
  let startTick = Infinity;

  const steer = () => {
    if (!state.own) return;
    const speed = state.settings.playerSpeed;
    const ridden = speed * Math.max(0, state.tick - startTick);
    const radius = Math.sqrt(FIRST_RADIUS ** 2 + (SPACING * ridden) / Math.PI);
    seat.send({ type: "update", player: { angle: state.own.angle + 3, maxTurn: speed / radius } });
  };

  const sample = async () => {
    const { predictor } = seat.socket;
    let before;
    // Nothing arrives between the callbacks of one frame. The benchmark finds the second in a trace, by its name.
    requestAnimationFrame(() => {
      before = predictor.stats().relay;
      sim.use(({ exports }) => exports.rollBack());
    });
    requestAnimationFrame(function timedRollback() {
      predictor.poses(before.verified + DEPTH - 0.5); // A pose between two ticks needs the later one.
    });
    await new Promise(requestAnimationFrame);

    const { rollbacks, depth } = predictor.stats().relay;
    if (rollbacks !== before.rollbacks + 1 || depth !== DEPTH) {
      throw new Error(`${rollbacks - before.rollbacks} rollbacks, of ${depth} ticks`);
    }
    const riders = [...state.riders.values()];
    const walls = riders.reduce((sum, { trail }) => sum + trail.count, 0);
    return { alive: riders.filter(({ alive }) => alive).length, walls };
  };

  const steering = setInterval(steer, 100);
  const samples = [];
  for (;;) {
    if (state.room.phase === "countdown") startTick = state.room.endsTick;
    const played = state.room.phase === "round" ? state.tick - startTick : 0;
    if (played > UNTIL && samples.length > 0) break;
    if (played >= FROM) samples.push(await sample());
    else await new Promise(requestAnimationFrame);
  }
  clearInterval(steering);
  return samples;
};
