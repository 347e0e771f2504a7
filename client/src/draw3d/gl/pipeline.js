/** @import { Atlas } from "../atlas.js" */
/** @import { WallStore } from "../cycles/wall_store.js" */
/** @import { Size } from "../lens.js" */
/** @import { Scene } from "../scene.js" */
/** @import { Shader } from "../shaders/common.js" */
/** @import { Spot } from "../vectors.js" */
import { Instances } from "../instances.js";
import { basisOf, focalOf } from "../lens.js";
import { GRID_FLOOR, SKY } from "../shaders/backdrop.js";
import { BADGE } from "../shaders/badge.js";
import { DECAL } from "../shaders/decal.js";
import { GLOW, STREAK } from "../shaders/light.js";
import { BALL, BOX, DRUM } from "../shaders/solid.js";
import { WALL } from "../shaders/wall.js";
import { Batch } from "./batch.js";
import { CUBE, CYLINDER, QUAD, SPHERE, WALL_PARTS } from "./meshes.js";
import { compile } from "./program.js";

/**
 * @typedef {object} Visibility What a frame hides, and what it keeps in sight.
 * @property {{centre: Spot, from: number, to: number}} fog Its distances are along the floor.
 * @property {Spot | null} subject What no wall may hide.
 */

/** All that lives in a WebGL context, and the order in which a scene is drawn. It dies with the context. */
export class Pipeline {
  #gl;
  #batches;
  #frame = new Instances();
  #atlasVersion = -1;
  /**
   * The finished walls on the GPU, least recently drawn first. There are two sets, since the arena
   * and the kill cam are drawn in the same frame.
   *
   * @type {{store: WallStore | null, batch: Batch}[]}
   */
  #wallSets;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    /** @type {Map<Shader, WebGLProgram>} */
    const programs = new Map();
    /**
     * @param {Shader} shader
     * @param {number[]} mesh
     */
    const batchOf = (shader, mesh) => {
      const program = programs.get(shader) ?? compile(gl, shader);
      programs.set(shader, program);
      return new Batch(gl, program, mesh, shader.rows.length);
    };
    this.#batches = {
      boxes: batchOf(BOX, CUBE),
      balls: batchOf(BALL, SPHERE),
      drums: batchOf(DRUM, CYLINDER),
      clearBoxes: batchOf(BOX, CUBE),
      clearBalls: batchOf(BALL, SPHERE),
      clearDrums: batchOf(DRUM, CYLINDER),
      floors: batchOf(GRID_FLOOR, QUAD),
      sky: batchOf(SKY, QUAD),
      decals: batchOf(DECAL, QUAD),
      badges: batchOf(BADGE, QUAD),
      walls: batchOf(WALL, WALL_PARTS),
      streaks: batchOf(STREAK, QUAD),
      glows: batchOf(GLOW, QUAD),
    };
    this.#wallSets = [0, 1].map(() => ({ store: null, batch: batchOf(WALL, WALL_PARTS) }));

    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAX_LEVEL, 4);
    gl.enable(gl.SCISSOR_TEST);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    // The arena's y runs down the screen, which mirrors the meshes.
    gl.frontFace(gl.CW);
  }

  /**
   * @param {Scene} scene
   * @param {WallStore} store The finished walls.
   * @param {Visibility} visibility
   * @param {Size} size The pixels to fill, from the canvas's bottom left corner.
   */
  draw(scene, store, visibility, size) {
    const gl = this.#gl;
    const batches = this.#batches;
    /** @param {(keyof Scene["lists"])[]} names */
    const stream = (...names) => {
      for (const name of names) batches[name].stream(scene.lists[name]);
    };
    this.#sendFrame(scene, visibility, size);
    this.#sendAtlas(scene.atlas);
    const finishedWalls = this.#sendWalls(store);
    gl.viewport(0, 0, size.width, size.height);
    // One more row and column are cleared, since stretching the picture samples them.
    gl.scissor(0, 0, size.width + 1, size.height + 1);

    // What is opaque comes first, so that each pixel of the floor and the sky is shaded once at most.
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.disable(gl.BLEND);
    gl.enable(gl.CULL_FACE);
    stream("balls", "drums", "boxes");
    gl.disable(gl.CULL_FACE);
    stream("floors");
    gl.depthMask(false);
    batches.sky.draw(1);

    gl.enable(gl.BLEND);
    stream("decals");
    gl.depthMask(true);
    stream("badges");
    gl.depthMask(false);
    gl.enable(gl.CULL_FACE);
    stream("clearBoxes", "clearDrums", "clearBalls");

    gl.blendEquation(gl.MAX);
    finishedWalls.draw(store.count);
    stream("walls");
    gl.blendEquation(gl.FUNC_ADD);
    gl.disable(gl.CULL_FACE);
    stream("streaks", "glows");
  }

  /**
   * Fills the `Frame` block of shaders/common.js.
   *
   * @param {Scene} scene
   * @param {Visibility} visibility
   * @param {Size} size
   */
  #sendFrame({ eye }, { fog, subject }, size) {
    const gl = this.#gl;
    const { width, height } = size;
    const focal = focalOf(size);
    const { forward, right, up } = basisOf(eye);
    const frame = this.#frame;
    frame.length = 0;
    frame.spot(eye, 1 / focal);
    frame.spot(right, (2 * focal) / width);
    frame.spot(up, (2 * focal) / height);
    frame.spot(forward, subject ? 1 : 0);
    frame.spot(subject ?? fog.centre, 0);
    frame.row(fog.centre.x, fog.centre.y, fog.from, fog.to);
    gl.bufferData(gl.UNIFORM_BUFFER, frame.numbers, gl.STREAM_DRAW, 0, frame.length);
  }

  /** @param {Atlas} atlas */
  #sendAtlas({ version, canvas }) {
    if (version === this.#atlasVersion) return;
    const gl = this.#gl;
    this.#atlasVersion = version;
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, canvas);
    gl.generateMipmap(gl.TEXTURE_2D);
  }

  /** @param {WallStore} store */
  #sendWalls(store) {
    const sets = this.#wallSets;
    const set = sets.find((held) => held.store === store) ?? sets[0];
    const changes = store.takeChanges();
    const all = [{ from: 0, to: store.instances.numbers.length }];
    set.batch.patch(store.instances, set.store === store ? changes : all);
    set.store = store;
    this.#wallSets = [...sets.filter((held) => held !== set), set];
    return set.batch;
  }
}
