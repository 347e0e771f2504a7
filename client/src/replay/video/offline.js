// Encodes a film through WebCodecs, frame by frame. It waits on no timer and no animation frame,
// since a background tab throttles those.

/** @import { Film, Format, Job } from "./film.js" */
import { Mp4 } from "./mp4.js";
import { aacEntry, avcEntry, CHANNELS, opusEntry, SAMPLE_RATE } from "./sample_entries.js";
import { SoundTrack } from "./sound_track.js";

/** High, Main and Baseline, at level 4.2, which allows 1080p at 60 frames a second. */
const VIDEO_CODECS = ["avc1.64002a", "avc1.4d002a", "avc1.42002a"];
/** AAC first, as more players and editors know it in an MP4. */
const SOUND_CODECS = ["mp4a.40.2", "opus"];
const SOUND_BITRATE = 128_000;
const KEY_FRAME_SECONDS = 2;
const BLOCK_SECONDS = 5;
/** Frames that may wait for the encoder. Each holds a whole picture. */
const QUEUE = 3;

/** @typedef {{video: VideoEncoderConfig, sound: AudioEncoderConfig}} Codecs */

/**
 * @param {Format} format
 * @returns {Promise<Codecs | null>} Null if this browser, at this address, lacks one of them.
 */
export async function findCodecs({ width, height, fps, bitrate }) {
  if (!globalThis.VideoEncoder || !globalThis.AudioEncoder) return null;
  /**
   * @template C
   * @param {{isConfigSupported: (config: C) => Promise<{supported?: boolean}>}} encoder
   * @param {C[]} configs
   */
  const first = async (encoder, configs) => {
    for (const config of configs) {
      if ((await encoder.isConfigSupported(config).catch(() => null))?.supported) return config;
    }
    return null;
  };
  const picture = { width, height, bitrate, framerate: fps };
  const audio = { sampleRate: SAMPLE_RATE, numberOfChannels: CHANNELS, bitrate: SOUND_BITRATE };
  const video = await first(
    VideoEncoder,
    VIDEO_CODECS.map((codec) => ({ codec, ...picture })),
  );
  const sound = await first(
    AudioEncoder,
    SOUND_CODECS.map((codec) => ({ codec, ...audio })),
  );
  return video && sound && { video, sound };
}

/** Lets the page handle its events. A message is not throttled as a timer is. */
function yieldToPage() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((done) => {
    port1.onmessage = () => done(port1.close());
    port2.postMessage(null);
  });
}

/** @param {EncodedVideoChunk | EncodedAudioChunk} chunk */
function bytesOf(chunk) {
  const bytes = new Uint8Array(chunk.byteLength);
  chunk.copyTo(bytes);
  return bytes;
}

/** @param {{description?: AllowSharedBufferSource} | undefined} config */
function descriptionOf(config) {
  const source = config?.description ?? new ArrayBuffer(0);
  if (!ArrayBuffer.isView(source)) return new Uint8Array(new Uint8Array(source));
  return new Uint8Array(new Uint8Array(source.buffer, source.byteOffset, source.byteLength));
}

/** Two encoders that write one MP4. */
class Encoding {
  /** @type {VideoDecoderConfig | undefined} */
  #videoSetup;
  /** @type {AudioDecoderConfig | undefined} */
  #soundSetup;
  #failure = new AbortController();
  #wake = () => {};
  #mp4;
  #video;
  #sound;
  #format;
  #codecs;

  /**
   * @param {Format} format
   * @param {Codecs} codecs
   */
  constructor(format, codecs) {
    this.#format = format;
    this.#codecs = codecs;
    this.#mp4 = new Mp4(format);
    /** @param {unknown} reason */
    const error = (reason) => this.close(reason);
    /** @param {() => void} write What a callback throws would reach nobody. */
    const guard = (write) => {
      try {
        write();
      } catch (reason) {
        error(reason);
      }
    };
    this.#video = new VideoEncoder({
      error,
      output: (chunk, meta) => {
        this.#videoSetup ??= meta?.decoderConfig;
        const frame = Math.round((chunk.timestamp * format.fps) / 1e6);
        guard(() => this.#mp4.addFrame(bytesOf(chunk), frame, chunk.type === "key"));
      },
    });
    this.#sound = new AudioEncoder({
      error,
      output: (chunk, meta) => {
        this.#soundSetup ??= meta?.decoderConfig;
        const samples = Math.round(((chunk.duration ?? 0) * SAMPLE_RATE) / 1e6);
        guard(() => this.#mp4.addSound(bytesOf(chunk), samples));
      },
    });
    this.#video.ondequeue = () => this.#wake();
    this.#video.configure(codecs.video);
    this.#sound.configure(codecs.sound);
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {number} frame
   */
  async addFrame(canvas, frame) {
    const { fps } = this.#format;
    const { signal } = this.#failure;
    signal.throwIfAborted();
    const timestamp = Math.round((frame * 1e6) / fps);
    const picture = new VideoFrame(canvas, { timestamp, duration: Math.round(1e6 / fps) });
    this.#video.encode(picture, { keyFrame: frame % (KEY_FRAME_SECONDS * fps) === 0 });
    picture.close();
    await yieldToPage();
    while (!signal.aborted && this.#video.encodeQueueSize > QUEUE) {
      await new Promise((done) => {
        this.#wake = () => done(null);
      });
    }
  }

  /**
   * @param {Float32Array<ArrayBuffer>} data One channel after the other.
   * @param {number} seconds When it starts.
   */
  addSound(data, seconds) {
    this.#failure.signal.throwIfAborted();
    const block = new AudioData({
      format: "f32-planar",
      sampleRate: SAMPLE_RATE,
      numberOfChannels: CHANNELS,
      numberOfFrames: data.length / CHANNELS,
      timestamp: seconds * 1e6,
      data,
    });
    this.#sound.encode(block);
    block.close();
  }

  /** @param {number} frames How many it must hold. */
  async finish(frames) {
    await Promise.allSettled([this.#video.flush(), this.#sound.flush()]);
    this.#failure.signal.throwIfAborted();
    if (this.#mp4.frames.length !== frames) throw new Error("the browser's encoder dropped frames");
    return this.#mp4.finish(
      avcEntry(this.#format, descriptionOf(this.#videoSetup), this.#videoSetup?.colorSpace),
      this.#codecs.sound.codec === "opus" ? opusEntry(descriptionOf(this.#soundSetup)) : aacEntry(),
    );
  }

  /** @param {unknown} [reason] What any further call throws. */
  close(reason) {
    this.#failure.abort(reason);
    for (const encoder of [this.#video, this.#sound]) {
      if (encoder.state !== "closed") encoder.close();
    }
    this.#wake();
  }
}

/**
 * @param {Film} film
 * @param {Codecs} codecs
 * @param {Job} job
 */
export async function encodeOffline(film, codecs, { signal, progress }) {
  const { fps } = film.plan;
  signal.throwIfAborted();
  const encoding = new Encoding(film.plan, codecs);
  signal.addEventListener("abort", () => encoding.close(signal.reason));
  const track = new SoundTrack(film.sound);
  try {
    for (let first = 0; first < film.frames; first += BLOCK_SECONDS * fps) {
      const count = Math.min(BLOCK_SECONDS * fps, film.frames - first);
      const block = await track.render((count * SAMPLE_RATE) / fps, async (setTime) => {
        for (let i = 0; i < count; i++) {
          await film.whenDrawable();
          setTime(i / fps);
          film.show(first + i);
          await encoding.addFrame(film.canvas, first + i);
          progress((first + i + 1) / film.frames);
        }
      });
      encoding.addSound(block, first / fps);
    }
    return await encoding.finish(film.frames);
  } finally {
    encoding.close();
  }
}
