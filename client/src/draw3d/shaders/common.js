// What every shader starts with. Positions are arena units, with z as the height. Colours leave a
// fragment shader premultiplied, so an alpha of 0 adds light and an alpha of 1 covers.

import { ATLAS_SLOTS, SLOT_FILL } from "../atlas.js";
import { channelsOf } from "../instances.js";

/**
 * @typedef {object} Shader
 * @property {string[]} rows The names of the `vec4`s that describe one instance, in their order.
 * @property {string} passed The declarations of what the vertex stage hands on, each `pass`.
 * @property {string} vertex It may read `corner` and `facing`, which come from the mesh.
 * @property {string} fragment It writes `pixel`.
 */

/**
 * A colour as GLSL.
 *
 * @param {string} color `#rrggbb`.
 */
export function glslColor(color) {
  return `vec3(${channelsOf(color).join(", ")})`;
}

export const COMMON = `#version 300 es
precision highp float;

layout(std140) uniform Frame {
  vec3 eye;
  float pixelSize; // The arena units that a pixel covers at a depth of 1.
  vec3 eyeRight;
  float zoomX;
  vec3 eyeUp;
  float zoomY;
  vec3 eyeForward;
  float hasSubject;
  vec3 subject; // Walls in front of this point fade.
  vec4 fog; // Its centre on the floor, and the distances at which it begins and is complete.
};

const float NEAR = 6.0;
const float FAR = 40000.0;
const float TURN = 6.2831853;
const vec3 HAZE = ${glslColor("#0b1b38")};

float depthOf(vec3 place) {
  return dot(place - eye, eyeForward);
}

vec4 project(vec3 place) {
  vec3 ray = place - eye;
  float depth = dot(ray, eyeForward);
  float z = (depth * (FAR + NEAR) - 2.0 * FAR * NEAR) / (FAR - NEAR);
  return vec4(dot(ray, eyeRight) * zoomX, dot(ray, eyeUp) * zoomY, z, depth);
}

// Projects a place to the same pixel, but nearer by a share of its distance.
vec4 projectNearer(vec3 place, float share) {
  return project(mix(place, eye, share));
}

// How much of a thing at a place shows through the fog.
float clearness(vec3 place) {
  return 1.0 - smoothstep(fog.z, fog.w, distance(place.xy, fog.xy));
}
`;

export const FRAGMENT_COMMON = `
uniform sampler2D atlas;
out vec4 pixel;

// How much of a pixel lies where a value is above 0, given how much the value changes in a pixel.
float above(float value, float blur) {
  return clamp(value / max(blur, 1e-5) + 0.5, 0.0, 1.0);
}

// The coverage of an atlas slot at a point from -1 to 1, with y up.
float atlasAt(float slot, vec2 point) {
  const float SLOTS = ${ATLAS_SLOTS}.0;
  vec2 middle = vec2(mod(slot + 0.5, SLOTS), floor((slot + 0.5) / SLOTS) + 0.5);
  vec2 within = clamp(vec2(0.5, -0.5) * ${SLOT_FILL} * point, -0.48, 0.48);
  return texture(atlas, (middle + within) / SLOTS).a * step(-0.5, slot);
}

// The coverage of a square grid's lines. They fade where they would be too dense to draw.
float gridAt(vec2 point, vec2 blur, float spacing, float width) {
  vec2 away = abs(fract(point / spacing + 0.5) - 0.5) * spacing;
  vec2 drawn = max(vec2(width), blur);
  vec2 lines = clamp((0.5 * drawn - away) / blur + 0.5, 0.0, 1.0) * sqrt(width / drawn);
  lines *= clamp(1.5 - 4.0 * blur / spacing, 0.0, 1.0);
  return max(lines.x, lines.y);
}
`;
