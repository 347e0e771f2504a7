// The box that tells a player how to decode a track, for each codec.

/** @import { Bytes } from "./boxes.js" */
import { avcRecord } from "./avc_record.js";
import { ascii, box, join, u16, u32, zeros } from "./boxes.js";

export const SAMPLE_RATE = 48_000;
export const CHANNELS = 2;

/** What libopus puts ahead of the sound, in samples, should an encoder not say. */
const OPUS_PRE_SKIP = 312;

/** The numbers of ITU-T H.273, by WebCodecs' names. @type {Record<string, number | undefined>} */
const COLORS = { bt709: 1, bt470bg: 5, smpte170m: 6, "iec61966-2-1": 13 };
const UNSPECIFIED = 2;

/**
 * @param {{width: number, height: number}} size
 * @param {Bytes} description The encoder's.
 * @param {VideoColorSpaceInit} [colorSpace] Without it a player guesses, and shifts every colour.
 */
export function avcEntry({ width, height }, description, colorSpace = {}) {
  const { primaries, transfer, matrix, fullRange } = colorSpace;
  const colors = [primaries, transfer, matrix].map((name) => COLORS[name ?? ""] ?? UNSPECIFIED);
  const dotsPerInch = 72 << 16;
  return box(
    "avc1",
    u16([0, 0, 0, 1]),
    zeros(16),
    u16([width, height]),
    u32([dotsPerInch, dotsPerInch, 0]),
    u16([1]),
    zeros(32),
    u16([24, -1]),
    box("avcC", avcRecord(description)),
    box("colr", ascii("nclx"), u16(colors), [fullRange ? 0x80 : 0]),
  );
}

/**
 * @param {string} type
 * @param {Bytes} setup
 */
function soundEntry(type, setup) {
  return box(type, u16([0, 0, 0, 1]), zeros(8), u16([CHANNELS, 16, 0, 0, SAMPLE_RATE, 0]), setup);
}

/**
 * @param {Bytes} head The encoder's description: an Ogg "OpusHead", which is little-endian.
 * @returns {{entry: Bytes, skip: number}} `skip` is the samples to drop from the start.
 */
export function opusEntry(head) {
  const skip = head.length >= 12 ? head[10] | (head[11] << 8) : OPUS_PRE_SKIP;
  const setup = box("dOps", [0, CHANNELS], u16([skip]), u32([SAMPLE_RATE]), zeros(3));
  return { entry: soundEntry("Opus", setup), skip };
}

/**
 * The encoder's description is not used, since Safari's is a whole ES descriptor where an
 * AudioSpecificConfig is due. That config follows from what the encoder was asked for.
 *
 * @returns {{entry: Bytes, skip: number}} WebCodecs does not say how much an AAC encoder adds.
 */
export function aacEntry() {
  const lowComplexity = 2;
  const at48kHz = 3;
  const config = u16([(lowComplexity << 11) | (at48kHz << 7) | (CHANNELS << 3)]);
  /**
   * @param {number} tag
   * @param {...ArrayLike<number>} parts Under 128 bytes in all.
   */
  const descriptor = (tag, ...parts) => join([[tag, join(parts).length], ...parts]);
  const mpeg4Audio = 0x40;
  const audioStream = 0x15;
  const decoder = descriptor(4, [mpeg4Audio, audioStream], zeros(11), descriptor(5, config));
  const setup = box("esds", zeros(4), descriptor(3, zeros(3), decoder, descriptor(6, [2])));
  return { entry: soundEntry("mp4a", setup), skip: 0 };
}
