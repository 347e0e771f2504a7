/** @import { Shader } from "../shaders/common.js" */
import { COMMON, FRAGMENT_COMMON } from "../shaders/common.js";

/** The attribute that holds an instance's first row. Those before it come from the mesh. */
export const FIRST_ROW = 2;

/**
 * Compiles a shader's two stages. The frame's uniforms and the atlas are at binding 0, the default.
 *
 * @param {WebGL2RenderingContext} gl
 * @param {Shader} shader
 * @throws If the driver refuses it.
 */
export function compile(gl, { rows, passed, vertex, fragment }) {
  const inputs = [
    "layout(location = 0) in vec3 corner;",
    "layout(location = 1) in vec3 facing;",
    ...rows.map((name, i) => `layout(location = ${FIRST_ROW + i}) in vec4 ${name};`),
  ];
  const program = gl.createProgram();
  const stages = [
    attach(gl, program, gl.VERTEX_SHADER, ["#define pass out", ...inputs, passed, vertex]),
    attach(gl, program, gl.FRAGMENT_SHADER, ["#define pass in", FRAGMENT_COMMON, passed, fragment]),
  ];
  gl.linkProgram(program);
  if (gl.getProgramParameter(program, gl.LINK_STATUS) || gl.isContextLost()) return program;

  const logs = stages.map((stage) => stage && gl.getShaderInfoLog(stage));
  throw new Error(`a shader does not compile: ${logs.join("")}${gl.getProgramInfoLog(program)}`);
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {WebGLProgram} program
 * @param {number} type
 * @param {string[]} parts
 */
function attach(gl, program, type, parts) {
  const stage = gl.createShader(type);
  if (!stage) return null;
  gl.shaderSource(stage, [COMMON, ...parts].join("\n"));
  gl.compileShader(stage);
  gl.attachShader(program, stage);
  return stage;
}
