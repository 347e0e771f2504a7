/** @import { Shader } from "./common.js" */

/**
 * A lit body with neon on it.
 *
 * @param {string} neon GLSL that sets `neon`, the share of a pixel that has the edge's colour.
 * @returns {Shader}
 */
function solid(neon) {
  return {
    rows: ["centreGlow", "forwardLine", "sideAlpha", "upTaper", "bodyColor", "edgeColor"],
    passed: `
pass vec3 local;
pass vec3 halves;
pass vec3 normal;
pass vec3 toEye;
pass float clear;
flat pass vec3 body;
flat pass vec4 edge;
flat pass vec3 glowLineAlpha;`,
    vertex: `
void main() {
  float size = mix(1.0, upTaper.w, 0.5 + 0.5 * corner.x);
  mat3 axes = mat3(forwardLine.xyz, sideAlpha.xyz * size, upTaper.xyz * size);
  vec3 place = centreGlow.xyz + axes * corner;
  local = corner;
  halves = max(vec3(length(axes[0]), length(axes[1]), length(axes[2])), 1e-3);
  normal = normalize(axes * (facing / (halves * halves)));
  toEye = eye - place;
  clear = clearness(place);
  body = bodyColor.rgb;
  edge = edgeColor;
  glowLineAlpha = vec3(centreGlow.w, forwardLine.w, sideAlpha.w);
  gl_Position = project(place);
}`,
    fragment: `
const vec3 LIGHT = vec3(-0.35, 0.45, 0.82);

// A line along an edge, with a faint halo. One thinner than a pixel is dimmed instead.
float lineAt(float away) {
  float width = glowLineAlpha.y;
  float blur = max(fwidth(away), 1e-4);
  float drawn = max(width, blur);
  float halo = max(0.0, 1.0 - away / (4.0 * width));
  return max(above(drawn - away, blur) * sqrt(width / drawn), 0.3 * halo * halo);
}

void main() {
  vec3 outward = normalize(normal);
  float headOn = abs(dot(outward, normalize(toEye)));
  float lit = 0.3 + 0.5 * max(dot(outward, LIGHT), 0.0) + 0.25 * headOn;
  vec3 color = body * mix(lit, 1.0, glowLineAlpha.x);

  float neon;
  ${neon}
  color = mix(color, edge.rgb, neon * edge.a);
  pixel = vec4(mix(HAZE, color, clear), 1.0) * glowLineAlpha.z;
}`,
  };
}

// On a face, the least of the three distances to the box's sides is 0, and the middle one is to an edge.
export const BOX = solid(`
  vec3 away = (1.0 - abs(local)) * halves;
  neon = lineAt(max(min(away.x, away.y), min(max(away.x, away.y), away.z)));`);

export const BALL = solid(`
  neon = smoothstep(0.35, 0.9, 1.0 - headOn);`);

export const DRUM = solid(`
  float toRim = (1.0 - length(local.xy)) * min(halves.x, halves.y);
  neon = lineAt(max(toRim, (1.0 - abs(local.z)) * halves.z));`);
