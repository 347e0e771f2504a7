/** @import { Instances } from "../instances.js" */
import { FIRST_ROW } from "./program.js";

const FLOAT_BYTES = 4;
const VERTEX_FLOATS = 6;

/** A mesh and its instances on the GPU, which one call draws. */
export class Batch {
  #gl;
  #program;
  #layout;
  #buffer;
  #vertices;
  #instanceFloats;
  /** How many numbers the GPU's buffer has room for. */
  #capacity = 0;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {WebGLProgram} program
   * @param {number[]} mesh
   * @param {number} rows In each instance.
   */
  constructor(gl, program, mesh, rows) {
    this.#gl = gl;
    this.#program = program;
    this.#vertices = mesh.length / VERTEX_FLOATS;
    this.#instanceFloats = 4 * rows;
    this.#layout = gl.createVertexArray();
    gl.bindVertexArray(this.#layout);

    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(mesh), gl.STATIC_DRAW);
    for (let i = 0; i < FIRST_ROW; i++) this.#point(i, 3, VERTEX_FLOATS, 3 * i);

    this.#buffer = gl.createBuffer();
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffer);
    for (let i = 0; i < rows; i++) {
      this.#point(FIRST_ROW + i, 4, this.#instanceFloats, 4 * i);
      gl.vertexAttribDivisor(FIRST_ROW + i, 1);
    }
  }

  /**
   * Replaces all instances, and draws them.
   *
   * @param {Instances} instances
   */
  stream({ numbers, length }) {
    if (length === 0) return;
    const gl = this.#gl;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffer);
    gl.bufferData(gl.ARRAY_BUFFER, numbers, gl.STREAM_DRAW, 0, length);
    this.draw(length / this.#instanceFloats);
  }

  /**
   * Sends the stretches that have changed, or everything if the list has outgrown the buffer.
   *
   * @param {Instances} instances
   * @param {{from: number, to: number}[]} changes Places in the list's numbers.
   */
  patch({ numbers }, changes) {
    const gl = this.#gl;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffer);
    if (this.#capacity !== numbers.length) {
      this.#capacity = numbers.length;
      gl.bufferData(gl.ARRAY_BUFFER, numbers, gl.DYNAMIC_DRAW);
      return;
    }
    for (const { from, to } of changes) {
      gl.bufferSubData(gl.ARRAY_BUFFER, from * FLOAT_BYTES, numbers, from, to - from);
    }
  }

  /** @param {number} count Of instances. */
  draw(count) {
    if (count === 0) return;
    const gl = this.#gl;
    gl.useProgram(this.#program);
    gl.bindVertexArray(this.#layout);
    gl.drawArraysInstanced(gl.TRIANGLES, 0, this.#vertices, count);
  }

  /**
   * Points an attribute into the bound buffer. Sizes are in numbers.
   *
   * @param {number} attribute
   * @param {number} size
   * @param {number} stride
   * @param {number} offset
   */
  #point(attribute, size, stride, offset) {
    const gl = this.#gl;
    gl.enableVertexAttribArray(attribute);
    gl.vertexAttribPointer(
      attribute,
      size,
      gl.FLOAT,
      false,
      stride * FLOAT_BYTES,
      offset * FLOAT_BYTES,
    );
  }
}
