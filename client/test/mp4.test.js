import assert from "node:assert/strict";
import { test } from "node:test";
import { Mp4 } from "../src/replay/video/mp4.js";
import { aacEntry, avcEntry, opusEntry } from "../src/replay/video/sample_entries.js";
import { bytes, dice } from "./garbage.js";

const FORMAT = { width: 1280, height: 720, fps: 30 };
const OPUS_HEAD = Uint8Array.from([...Buffer.from("OpusHead"), 1, 2, 0x38, 0x02]);

// The parameter sets of a 720p video from Firefox 153, as its key frames carry them.
const SEQUENCE_SET = "6764002aacd9405005ba10000003001001e84800f1831960";
const PICTURE_SET = "68ebecb22c";
const VALID_RECORD = `0164002affe10018${SEQUENCE_SET}010005${PICTURE_SET}fdf8f800`;
const FIREFOX_RECORD = `0164002a0301001967${SEQUENCE_SET}01000668${PICTURE_SET}`;
const videoEntry = (record = VALID_RECORD) => avcEntry(FORMAT, Buffer.from(record, "hex"));

/** The bodies of the boxes on a path. It fails unless the boxes on the way fill their parents. */
function find(bytes, [type, ...rest]) {
  const found = [];
  let at = 0;
  for (; at < bytes.length; at += bytes.readUInt32BE(at)) {
    if (bytes.toString("latin1", at + 4, at + 8) !== type) continue;
    const body = bytes.subarray(at + 8, at + bytes.readUInt32BE(at));
    found.push(...(rest.length > 0 ? find(body, rest) : [body]));
  }
  assert.equal(at, bytes.length);
  return found;
}

const words = (body) => Array.from({ length: body.length / 4 }, (_, i) => body.readInt32BE(4 * i));
const tables = (file, type) =>
  find(file, ["moov", "trak", "mdia", "minf", "stbl", type]).map(words);

/** Each track's samples, as the index places them. */
function samplesOf(file) {
  return tables(file, "stco").map((offsets, track) => {
    const sizes = tables(file, "stsz")[track].slice(3);
    return offsets.slice(2).map((at, i) => file.subarray(at, at + sizes[i]));
  });
}

async function fileOf(order) {
  const mp4 = new Mp4(FORMAT);
  for (const frame of order) {
    mp4.addFrame(Buffer.from(`frame ${frame}`), frame, frame % 200 === 0);
    if (frame % 2) mp4.addSound(Buffer.from(`sound ${frame}`), frame === 1 ? 480 : 960);
  }
  const blob = mp4.finish(videoEntry(), opusEntry(OPUS_HEAD));
  return Buffer.from(await blob.arrayBuffer());
}

test("the index finds every sample of both tracks", async () => {
  const order = Array.from({ length: 450 }, (_, i) => i);
  const file = await fileOf(order);
  const [frames, sounds] = samplesOf(file).map((track) => track.map(String));
  assert.deepEqual(
    frames,
    order.map((i) => `frame ${i}`),
  );
  assert.deepEqual(
    sounds,
    order.filter((i) => i % 2).map((i) => `sound ${i}`),
  );
  assert.deepEqual(tables(file, "stss"), [[0, 3, 1, 201, 401]]);
  assert.deepEqual(tables(file, "stts"), [
    [0, 1, 450, 1],
    [0, 2, 1, 480, 224, 960],
  ]);
  assert.deepEqual(tables(file, "ctts"), []);
});

test("the sound is cut to the frames, after the encoder's lead-in", async () => {
  const file = await fileOf([0, 1, 2]);
  assert.deepEqual(words(find(file, ["moov", "mvhd"])[0]).slice(3, 5), [30, 3]);
  assert.deepEqual(words(find(file, ["moov", "trak", "edts", "elst"])[0]), [0, 1, 3, 568, 0x10000]);
});

test("frames that an encoder has reordered are shown in order", async () => {
  const [offsets] = tables(await fileOf([0, 3, 1, 2]), "ctts");
  assert.deepEqual(offsets, [1 << 24, 3, 1, 0, 1, 2, 2, -1]);
});

function recordIn(entry) {
  const [body] = find(Buffer.from(entry), ["avc1"]);
  return find(body.subarray(78), ["avcC"])[0].toString("hex");
}

test("Firefox's description of its video is mended, and a valid one is left as it is", () => {
  assert.equal(recordIn(videoEntry(FIREFOX_RECORD)), VALID_RECORD);
  assert.equal(recordIn(videoEntry(VALID_RECORD)), VALID_RECORD);
  // This picture set starts with two equal bytes by right.
  const baseline = "0142002affe100046742002a010003686880";
  assert.equal(recordIn(videoEntry(baseline)), baseline);
});

test("a description that is missing or cut short fails the export", () => {
  for (let length = 0; length < FIREFOX_RECORD.length; length += 2) {
    assert.throws(() => videoEntry(FIREFOX_RECORD.slice(0, length)), /did not describe its video/);
  }
});

test("an AAC entry holds the AudioSpecificConfig of 48 kHz stereo, and nothing more", () => {
  const [entry] = find(Buffer.from(aacEntry().entry), ["mp4a"]);
  const [esds] = find(entry.subarray(28), ["esds"]);
  assert.equal(esds.toString("hex"), `00000000031900000004114015${"00".repeat(11)}05021190060102`);
});

test("whatever the encoders give, the boxes fill the file and the index finds each sample", async () => {
  const roll = dice(3);
  for (let i = 0; i < 200; i++) {
    const mp4 = new Mp4(FORMAT);
    const added = [[], []];
    for (let left = roll(40); left > 0; left--) {
      const [track, sample] = [roll(2), bytes(roll, 50)];
      added[track].push(Buffer.from(sample));
      if (track === 0) mp4.addFrame(sample, roll(40), roll(2) === 0);
      else mp4.addSound(sample, roll(2000));
    }
    const sound = [opusEntry, aacEntry][roll(2)](bytes(roll, 30));
    const blob = mp4.finish(videoEntry(), sound);
    assert.deepEqual(samplesOf(Buffer.from(await blob.arrayBuffer())), added);
  }
});
