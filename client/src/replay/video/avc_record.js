// The body of an `avcC` box: an AVCDecoderConfigurationRecord, as in ISO/IEC 14496-15.

/** @import { Bytes } from "./boxes.js" */
import { join, u16 } from "./boxes.js";

const HIGH_PROFILE = 100;
/** The High profile's record ends with its sampling: 4:2:0, 8 bits, and no further sets. */
const HIGH_PROFILE_ENDING = [0xfd, 0xf8, 0xf8, 0];

/**
 * Writes a valid record from an encoder's. Firefox's has its reserved bits clear, no ending, and the
 * header byte of each parameter set twice, which players that trust the record cannot decode.
 *
 * @param {Bytes} description
 */
export function avcRecord(description) {
  let at = 0;
  /** @param {number} length */
  const take = (length) => {
    if (at + length > description.length) {
      throw new Error("the browser's encoder did not describe its video");
    }
    at += length;
    return description.subarray(at - length, at);
  };
  /** @param {number} count */
  const takeSets = (count) =>
    Array.from({ length: count }, () => {
      const [high, low] = take(2);
      return take((high << 8) | low);
    });

  const [version, profile, compatibility, level, lengthSize] = take(5);
  const sequenceSets = takeSets(take(1)[0] & 0x1f);
  const pictureSets = takeSets(take(1)[0]);

  // A sequence set's second byte is its profile, and no profile has the number of that header.
  const doubled = sequenceSets.some((set) => set[0] === set[1]);
  /** @param {Bytes} set */
  const sized = (set) => {
    const unit = doubled ? set.subarray(1) : set;
    return join([u16([unit.length]), unit]);
  };
  return join([
    [version, profile, compatibility, level, 0xfc | lengthSize],
    [0xe0 | sequenceSets.length],
    ...sequenceSets.map(sized),
    [pictureSets.length],
    ...pictureSets.map(sized),
    profile === HIGH_PROFILE ? HIGH_PROFILE_ENDING : [],
  ]);
}
