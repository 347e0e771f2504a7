// Records a film as it plays, through MediaRecorder, where there is no WebCodecs.

/** @import { Film, Job } from "./film.js" */

const TYPES = [
  "video/mp4;codecs=avc1,mp4a.40.2",
  "video/mp4;codecs=avc1,opus",
  "video/mp4",
  "video/webm",
];

/** A longer gap between frames, in seconds, is a stall. The film waits, and skips no sound. */
const LONGEST_FRAME = 0.4;

/** The best type that this browser can record, if it can record any. */
export function recordableType() {
  return TYPES.find((type) => globalThis.MediaRecorder?.isTypeSupported(type));
}

/**
 * @param {EventTarget} target
 * @param {string} type
 * @param {AbortSignal} [signal] Ends the wait too.
 */
function next(target, type, signal) {
  return new Promise((done) => {
    target.addEventListener(type, done, { once: true });
    signal?.addEventListener("abort", done, { once: true });
  });
}

/**
 * @param {Film} film
 * @param {Job} job
 */
export async function recordInRealTime(film, { signal, progress }) {
  const { fps, bitrate } = film.plan;
  const mimeType = recordableType();
  if (!mimeType) throw new Error("this browser cannot record video");
  const context = new AudioContext();
  const output = new MediaStreamAudioDestinationNode(context);
  const stream = film.canvas.captureStream(fps);
  for (const track of output.stream.getTracks()) stream.addTrack(track);
  try {
    const recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: bitrate });
    /** @type {Blob[]} */
    const parts = [];
    let failed = false;
    recorder.ondataavailable = ({ data }) => parts.push(data);
    recorder.onerror = () => {
      failed = true;
    };
    const stopped = next(recorder, "stop");
    film.sound.connect(output);
    film.show(0);
    recorder.start();

    let frame = 0;
    let last = performance.now();
    while (frame < film.frames && !failed) {
      film.show(Math.floor(frame));
      progress(frame / film.frames);
      await new Promise((done) => setTimeout(done, last + 1000 / fps - performance.now()));
      if (document.hidden) {
        // A hidden tab gets a timer a second, which would make a slide show.
        recorder.pause();
        await next(document, "visibilitychange", signal);
        recorder.resume();
        last = performance.now();
      }
      signal.throwIfAborted();
      const now = performance.now();
      frame += Math.min((now - last) / 1000, LONGEST_FRAME) * fps;
      last = now;
    }
    recorder.stop();
    await stopped;
    const video = new Blob(parts, { type: mimeType.split(";")[0] });
    if (failed || video.size === 0) throw new Error("the browser's recorder failed");
    return video;
  } finally {
    for (const track of stream.getTracks()) track.stop();
    context.close();
  }
}
