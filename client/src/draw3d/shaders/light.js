/** @import { Shader } from "./common.js" */

/** @type {Shader} */
export const GLOW = {
  rows: ["centreRadius", "colorAlpha"],
  passed: `
pass vec2 point;
flat pass vec3 color;`,
  vertex: `
void main() {
  float radius = centreRadius.w;
  float depth = depthOf(centreRadius.xyz);
  point = corner.xy;
  // Light about the eye would wash the whole picture out.
  float outside = smoothstep(0.3 * radius, 1.5 * radius, depth);
  color = colorAlpha.rgb * colorAlpha.a * clearness(centreRadius.xyz) * outside;
  vec3 place = centreRadius.xyz + radius * (eyeRight * corner.x + eyeUp * corner.y);
  // It comes forward, so that the floor and the thing that glows do not cut it.
  gl_Position = projectNearer(place, min(0.5, 0.8 * radius / max(depth, 1.0)));
}`,
  fragment: `
void main() {
  float near = max(0.0, 1.0 - length(point));
  pixel = vec4(color * near * near, 0.0);
}`,
};

/** @type {Shader} */
export const STREAK = {
  rows: ["fromAlpha", "toAlpha", "colorWidth"],
  passed: `
pass vec3 place;
pass vec3 offsets; // From the start along the line, from the line across it, and the core's half-width.
pass float alpha;
flat pass vec4 colorLength;`,
  vertex: `
const float HALO = 3.0;

void main() {
  vec4 end = corner.x < 0.0 ? fromAlpha : toAlpha;
  vec3 line = toAlpha.xyz - fromAlpha.xyz;
  float span = max(length(line), 1e-4);
  vec3 along = line / span;
  vec3 across = normalize(cross(along, end.xyz - eye) + 1e-6);
  // A line thinner than a pixel is dimmed instead.
  float core = max(0.5 * colorWidth.w, 0.6 * pixelSize * depthOf(end.xyz));
  place = end.xyz + HALO * core * (along * corner.x + across * corner.y);
  offsets = vec3(span * step(0.0, corner.x) + HALO * core * corner.x, HALO * core * corner.y, core);
  alpha = end.w * sqrt(0.5 * colorWidth.w / core);
  colorLength = vec4(colorWidth.rgb, span);
  gl_Position = projectNearer(place, 0.004);
}`,
  fragment: `
void main() {
  float beyond = max(0.0, max(-offsets.x, offsets.x - colorLength.w));
  float away = length(vec2(beyond, offsets.y)) / offsets.z;
  float halo = max(0.0, 1.0 - away / 3.0);
  float light = max(1.0 - smoothstep(0.5, 1.3, away), 0.5 * halo * halo);
  pixel = vec4(colorLength.rgb * light * alpha * clearness(place), 0.0);
}`,
};
