// Scripted players that act on what the page has just drawn, for the measures of prediction.

(async () => {
  const { seat, state } = await import(new URL("src/main.js", location));
  const QUARTER = Math.PI / 2;
  const GENTLY = 0.314;
  /** Ticks after a late turn within which the border has or has not been hit. */
  const VERDICT = 8;
  /** Ticks after an input by which any turn is over. */
  const SETTLING = 12;
  /** Ticks from the latest update, well within the 48 that prediction reaches. */
  const FRESH = 40;
  const FRAME_MS = 1000 / 60;

  /** Resolves after the page has drawn, since its own callback was asked for first. */
  const frame = () => new Promise(requestAnimationFrame);
  const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
  const steer = (angle, maxTurn) => seat.send({ type: "update", player: { angle, maxTurn } });
  const stats = () => seat.socket.predictor.stats();

  /** From the drawn rider to a side of the arena: 0 is the right one, and on clockwise. */
  function gap(side) {
    const { x, y } = state.own.pose;
    const { arenaSize } = state.settings;
    return [arenaSize - x, arenaSize - y, x, y][side % 4];
  }

  async function alive() {
    while (!state.own.alive) {
      seat.send({ type: "respawn" });
      await sleep(50);
    }
    await frame();
  }

  /** Calls back after each frame for some time, with whether a life has begun. Returns the FPS. */
  async function ride(ms, act) {
    let [life, asked, frames] = [null, 0, 0];
    for (const end = performance.now() + ms; performance.now() < end; frames++) {
      const now = await frame();
      if (state.own.alive) {
        act(life !== state.own.appearedAt);
        life = state.own.appearedAt;
      } else if (now - asked > 50) {
        asked = now;
        seat.send({ type: "respawn" });
      }
    }
    return (1000 * frames) / ms;
  }

  /** Weaves, with a new aim in every frame, so that any input that comes late is a correction. */
  function weaver() {
    let course = 0;
    return (born) => {
      const { x, y, angle } = state.own.pose;
      const middle = state.settings.arenaSize / 2;
      if (born) course = angle;
      if ([0, 1, 2, 3].some((side) => gap(side) < 300)) {
        course += 0.05 * Math.sign(Math.sin(Math.atan2(middle - y, middle - x) - course));
      }
      steer(course + 0.7 * Math.sin(performance.now() / 150), GENTLY);
    };
  }

  /** The arrow that turns the rider toward the middle. Two at a right angle never make a loop. */
  function keyToTurn() {
    const { x, y, angle } = state.own.pose;
    const middle = state.settings.arenaSize / 2;
    const across = Math.abs(Math.cos(angle)) < Math.SQRT1_2;
    const [less, more] = across ? ["ArrowLeft", "ArrowRight"] : ["ArrowUp", "ArrowDown"];
    return (across ? x : y) < middle ? more : less;
  }

  function press(code) {
    for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { code }));
  }

  /** Whether the drawn rider has room to turn, no turn under way, and no backlog of updates. */
  function ridesStraightInTheOpen() {
    const { alive, pose, angle } = state.own;
    const lastInput = probe.sent.findLast(({ type }) => type === "update")?.tick ?? -Infinity;
    const settled = state.tick > lastInput + SETTLING && Math.cos(pose.angle - angle) > 0.9999;
    const fresh = pose.predicted && state.drawnTick - state.tick < FRESH;
    return alive && settled && fresh && [0, 1, 2, 3].every((side) => gap(side) > 50);
  }

  globalThis.netcode = {
    /**
     * Presses a key some share of the way between two frames at 60 Hz, and returns the radians by
     * which the second shows the rider turned. The clock is turned by hand, and all of it is one
     * task, so neither a stall nor a word from the server can come between.
     */
    async turnInOneFrame(phase) {
      let start;
      do {
        await alive();
        start = performance.now();
        probe.drawFrame(start);
      } while (!ridesStraightInTheOpen());

      const before = state.own.pose.angle;
      performance.now = () => start + phase * FRAME_MS;
      press(keyToTurn());
      performance.now = () => start + FRAME_MS;
      probe.drawFrame(start + FRAME_MS);
      delete performance.now;
      return Math.acos(Math.cos(state.own.pose.angle - before));
    },

    /** For each of some key presses, the frames until the drawn rider has begun to turn. */
    async framesToTurn(presses) {
      const counts = [];
      while (counts.length < presses) {
        await alive();
        const { angle } = state.own.pose;
        const code = keyToTurn();
        await sleep(counts.length % 16); // at every phase of a frame

        const before = state.own.pose.predicted ? state.own.pose.angle : angle;
        press(code);
        let frames = 0;
        do {
          await frame();
          frames++;
        } while (state.own.alive && state.own.pose.angle === before);
        if (state.own.alive) counts.push(frames);
        await sleep(200); // until the turn is over
      }
      return counts;
    },

    async corrections(ms) {
      const before = stats();
      const fps = await ride(ms, weaver());
      const { compared, corrected } = stats();
      return { count: corrected - before.corrected, of: compared - before.compared, fps };
    },

    /** Weaves for some time. Returns the milliseconds to the last correction in it. */
    async lastCorrection(ms) {
      const [start, weave] = [performance.now(), weaver()];
      let [last, corrected] = [start, stats().corrected];
      await ride(ms, (born) => {
        weave(born);
        if (stats().corrected > corrected) [last, corrected] = [performance.now(), stats().corrected];
      });
      return last - start;
    },

    /**
     * Zigzags clockwise along the border. It rides at it at 45°, and turns away on the last frame
     * that shows 3 ticks before the crash. A turn has failed if the border is hit even so.
     */
    async lateTurns(ms) {
      const { playerSize, playerSpeed } = state.settings;
      const closing = playerSpeed * Math.SQRT1_2;
      const brink = playerSize + (3 + 1) * closing;
      const corner = 100;
      /** For each life, the drawn tick of each turn, and its death if it had one. */
      const lives = [];
      probe.socket.addEventListener("message", ({ data }) => {
        const message = JSON.parse(data);
        if (message.type === "gamePlayerDead" && lives.length > 0) lives.at(-1).death ??= message;
      });

      let [side, toward] = [0, true];
      const act = (born) => {
        if (born) {
          lives.push({ turns: [] });
          side = [0, 1, 2, 3].sort((a, b) => gap(a) - gap(b))[0];
          if (gap(side + 1) - gap(side) < corner) side++;
          toward = true;
          steer((side + 0.5) * QUARTER, GENTLY);
        } else if (toward && gap(side) < brink) {
          // A rider that has yet to come round to its course is not 3 ticks from anything.
          const onCourse = Math.cos(state.own.pose.angle - (side + 0.5) * QUARTER) > 0.999;
          if (onCourse) lives.at(-1).turns.push(state.drawnTick);
          steer((side + 1.5) * QUARTER);
          if (gap(side + 1) < corner) side++; // away from this side is toward the next
          else toward = false;
        } else if (!toward && gap(side) > brink + 4 * closing) {
          toward = true;
          steer((side + 0.5) * QUARTER);
        }
      };
      while (state.own.alive) await frame(); // a life that is under way may be anywhere
      const fps = await ride(ms, act);

      let [count, of] = [0, 0];
      for (const { turns, death } of lives) {
        // A predicted rider goes on turning until its death arrives, and those turns are no trials.
        const trials = turns.filter((tick) => tick < (death?.tick ?? probe.latestTick - VERDICT));
        const fatal = (tick) => death && !death.killerId && death.tick - tick <= VERDICT;
        count += trials.filter((tick) => !fatal(tick)).length;
        of += trials.length;
      }
      return { count, of, fps };
    },
  };
})();
