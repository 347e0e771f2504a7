/** @import { Shader } from "./common.js" */
import { FLOOR, VOID } from "../../draw/theme.js";
import { glslColor } from "./common.js";

/** The sky, the horizon, and a grid far below the floor. It fills what nothing else has. @type {Shader} */
export const SKY = {
  rows: [],
  passed: "pass vec3 ray;",
  vertex: `
void main() {
  ray = eyeForward + eyeRight * corner.x / zoomX + eyeUp * corner.y / zoomY;
  gl_Position = vec4(corner.xy, 1.0, 1.0);
}`,
  fragment: `
const float GRID_DEPTH = 900.0;

void main() {
  float rise = ray.z * inversesqrt(dot(ray, ray));
  float haze = 1.0 / (1.0 + 70.0 * rise * rise);
  float line = 1.0 / (1.0 + 90.0 * abs(rise));
  vec3 color = mix(${glslColor(VOID)}, HAZE, haze) + line * ${glslColor("#14577a")};
  color += ${glslColor("#1a0b33")} * smoothstep(0.0, 0.12, rise) / (1.0 + 24.0 * rise * rise);

  vec2 below = eye.xy + ray.xy * max(eye.z + GRID_DEPTH, 1.0) / max(-ray.z, 0.01);
  float grid = gridAt(below, fwidth(below), 400.0, 5.0);
  color += ${glslColor("#12305c")} * grid * smoothstep(0.03, 0.35, -rise);
  pixel = vec4(color, 1.0);
}`,
};

/** @type {Shader} */
export const GRID_FLOOR = {
  rows: ["span"],
  passed: "pass vec2 point;",
  vertex: `
void main() {
  point = mix(span.xx, span.yy, 0.5 + 0.5 * corner.xy);
  gl_Position = project(vec3(point, 0.0));
}`,
  fragment: `
void main() {
  vec2 blur = fwidth(point);
  vec3 color = ${glslColor(FLOOR)};
  color = mix(color, ${glslColor("#16305a")}, gridAt(point, blur, 50.0, 1.0));
  color = mix(color, ${glslColor("#1f5590")}, gridAt(point, blur, 250.0, 1.8));

  // Like glass, the floor mirrors the horizon where it is seen at a low angle.
  vec3 ray = vec3(point, 0.0) - eye;
  float grazing = 1.0 - abs(ray.z) * inversesqrt(dot(ray, ray));
  grazing *= grazing;
  grazing *= grazing;
  pixel = vec4(mix(color, HAZE, grazing * grazing), 1.0);
}`,
};
