// An MP4 with one video and one sound track:  ftyp | moov | mdat.
// The index comes first, so that the file plays while it downloads.

/** @import { Bytes } from "./boxes.js" */
import { ascii, box, join, runs, table, u16, u32, zeros } from "./boxes.js";
import { SAMPLE_RATE } from "./sample_entries.js";

/** Offsets have 32 bits, and the index needs some room. */
const MAX_BYTES = 4e9;
/** Samples are gathered into blobs of this many, which a browser can move to disk. */
const BATCH = 256;
const IDENTITY = u32([0x10000, 0, 0, 0, 0x10000, 0, 0, 0, 0x40000000]);
/** "und", at five bits a letter. */
const NO_LANGUAGE = 0x55c4;

/** @typedef {{offset: number, size: number}} Place In the body of `mdat`. */

export class Mp4 {
  /** In decoding order. @type {(Place & {frame: number, key: boolean})[]} */
  frames = [];
  /** @type {(Place & {samples: number})[]} */
  #packets = [];
  /** @type {Blob[]} */
  #blobs = [];
  /** @type {Bytes[]} */
  #batch = [];
  #size = 0;
  #format;

  /** @param {{width: number, height: number, fps: number}} format */
  constructor(format) {
    this.#format = format;
  }

  /**
   * @param {Bytes} bytes
   * @param {number} frame Its place in the showing, from 0.
   * @param {boolean} key
   */
  addFrame(bytes, frame, key) {
    this.frames.push({ ...this.#store(bytes), frame, key });
  }

  /**
   * @param {Bytes} bytes
   * @param {number} samples Its length in time.
   */
  addSound(bytes, samples) {
    this.#packets.push({ ...this.#store(bytes), samples });
  }

  /**
   * @param {Bytes} video The sample entry.
   * @param {{entry: Bytes, skip: number}} sound
   */
  finish(video, sound) {
    const ftyp = box("ftyp", ascii("isom"), u32([512]), ascii("isomiso2avc1mp41"));
    // The index is as long whatever offsets it holds.
    const start = ftyp.length + this.#index(video, sound, 0).length + 8;
    const head = join([
      ftyp,
      this.#index(video, sound, start),
      u32([8 + this.#size]),
      ascii("mdat"),
    ]);
    return new Blob([head, ...this.#blobs, ...this.#batch], { type: "video/mp4" });
  }

  /** @param {Bytes} bytes */
  #store(bytes) {
    const offset = this.#size;
    this.#size += bytes.length;
    if (this.#size > MAX_BYTES) throw new Error("the video would be over 4 GB");
    this.#batch.push(bytes);
    if (this.#batch.length === BATCH) this.#blobs.push(new Blob(this.#batch.splice(0)));
    return { offset, size: bytes.length };
  }

  /**
   * The movie and its video count time in frames, so every duration is exact.
   *
   * @param {Bytes} video
   * @param {{entry: Bytes, skip: number}} sound
   * @param {number} start Where the body of `mdat` is in the file.
   */
  #index(video, sound, start) {
    const { width, height, fps } = this.#format;
    const { frames } = this;
    const count = frames.length;
    const delays = frames.map(({ frame }, i) => frame - i);
    const keys = frames.flatMap(({ key }, i) => (key ? [[i + 1]] : []));
    const lengths = this.#packets.map(({ samples }) => samples);
    /**
     * @param {number} id
     * @param {number} volume
     * @param {number[]} size
     */
    const header = (id, volume, size) =>
      box("tkhd", u32([3, 0, 0, id, 0, count, 0, 0]), u16([0, 0, volume, 0]), IDENTITY, u32(size));

    return box(
      "moov",
      box(
        "mvhd",
        u32([0, 0, 0, fps, count, 0x10000]),
        u16([0x100]),
        zeros(10),
        IDENTITY,
        zeros(24),
        u32([3]),
      ),
      box(
        "trak",
        header(1, 0, [width << 16, height << 16]),
        media("vide", fps, count, box("vmhd", u32([1, 0, 0])), [
          ...sampleTables(video, [[count, 1]], frames, start),
          table("stss", keys),
          // Only an encoder that reorders frames needs this.
          ...(delays.some(Boolean) ? [table("ctts", runs(delays), 1)] : []),
        ]),
      ),
      box(
        "trak",
        header(2, 0x100, [0, 0]),
        // Cuts the encoder's lead-in and padding, which keeps the sound on its frames.
        box("edts", table("elst", [[count, sound.skip, 0x10000]])),
        media(
          "soun",
          SAMPLE_RATE,
          lengths.reduce((sum, length) => sum + length, 0),
          box("smhd", zeros(8)),
          sampleTables(sound.entry, runs(lengths), this.#packets, start),
        ),
      ),
    );
  }
}

/**
 * @param {string} handler
 * @param {number} timescale Units a second.
 * @param {number} duration In those units.
 * @param {Bytes} header
 * @param {Bytes[]} tables
 */
function media(handler, timescale, duration, header, tables) {
  const inThisFile = box("dinf", box("dref", u32([0, 1]), box("url ", u32([1]))));
  return box(
    "mdia",
    box("mdhd", u32([0, 0, 0, timescale, duration]), u16([NO_LANGUAGE, 0])),
    box("hdlr", zeros(8), ascii(handler), zeros(13)),
    box("minf", header, inThisFile, box("stbl", ...tables)),
  );
}

/**
 * Every sample is a chunk of its own, so the tracks can interleave in any way.
 *
 * @param {Bytes} entry
 * @param {number[][]} durations As runs.
 * @param {Place[]} places
 * @param {number} start
 */
function sampleTables(entry, durations, places, start) {
  return [
    box("stsd", u32([0, 1]), entry),
    table("stts", durations),
    table("stsc", [[1, 1, 1]]),
    box("stsz", u32([0, 0, places.length]), u32(places.map(({ size }) => size))),
    table(
      "stco",
      places.map(({ offset }) => [start + offset]),
    ),
  ];
}
