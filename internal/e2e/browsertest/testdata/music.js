// Renders sound with no speakers, and measures it.

globalThis.studio = {
  RATE: 22050,

  /** Calls `start` with the master volume, and what it returns ten times for each second of sound. */
  async record(seconds, start) {
    const { Soundscape } = await import(new URL("src/audio/soundscape.js", location));
    const context = new OfflineAudioContext(1, seconds * this.RATE, this.RATE);
    const frame = start(new Soundscape().connect(context.destination));
    for (let tenth = 0; frame && tenth < 10 * seconds; tenth++) {
      context.suspend(tenth / 10).then(() => {
        frame(context.currentTime);
        context.resume();
      });
    }
    return (await context.startRendering()).getChannelData(0);
  },

  /** `moodAt` is given the time in seconds. */
  async music(seconds, moodAt) {
    const { Music } = await import(new URL("src/audio/music.js", location));
    return this.record(seconds, (output) => {
      const music = new Music(output);
      return (time) => music.play(moodAt(time));
    });
  },

  async effect(name) {
    const synth = await import(new URL("src/audio/synth.js", location));
    return this.record(2, (output) => synth[name](output, true));
  },

  /** The greatest sample between two times. */
  peak(samples, from = 0, to = Infinity) {
    return samples.subarray(from * this.RATE, to * this.RATE).reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  },
};
