/** @import { Shader } from "./common.js" */
import { FLOOR } from "../../draw/theme.js";
import { glslColor } from "./common.js";

/** A picture that faces the camera: a token, a bare icon or an orb. @type {Shader} */
export const BADGE = {
  rows: ["centreRadius", "colorAlpha", "kindSlotSharePulse"],
  passed: `
pass vec2 point;
flat pass vec4 color;
flat pass vec4 look;`,
  vertex: `
void main() {
  vec3 centre = centreRadius.xyz;
  float radius = centreRadius.w;
  point = 1.1 * corner.xy;
  // What passes close by the eye fades, so that it never fills the picture.
  float outside = smoothstep(3.0 * radius, 6.0 * radius, depthOf(centre));
  color = vec4(colorAlpha.rgb, colorAlpha.a * clearness(centre) * outside);
  look = kindSlotSharePulse;
  gl_Position = project(centre + radius * (eyeRight * point.x + eyeUp * point.y));
}`,
  fragment: `
const vec3 DARK = ${glslColor(FLOOR)};

vec3 token(float away, float blur, float icon) {
  float pulse = look.w;
  vec3 bright = pulse > 0.0 ? vec3(1.0) : color.rgb;
  vec3 face = mix(mix(DARK, color.rgb, 0.14 + 0.6 * pulse), bright, icon);
  float around = fract(atan(point.x, point.y) / TURN);
  vec3 rim = around <= look.z ? bright : mix(DARK, color.rgb, 0.38);
  return mix(face, rim, above(away - 0.83, blur));
}

vec3 orb(float away) {
  float glint = max(0.0, 1.0 - 2.2 * distance(point, vec2(-0.3, 0.4)));
  return color.rgb * (0.85 + 0.25 * point.y - 0.3 * away * away) + 0.8 * glint * glint;
}

void main() {
  float away = length(point);
  float blur = fwidth(away);
  bool isToken = look.x < 0.5;
  float icon = atlasAt(look.y, isToken ? point / 0.6 : point);
  if (isToken) pixel = vec4(token(away, blur, icon), 1.0) * above(1.0 - away, blur);
  else if (look.x < 1.5) pixel = vec4(color.rgb, 1.0) * icon;
  else pixel = vec4(orb(away), 1.0) * above(1.0 - away, blur);
  pixel *= color.a;
  if (pixel.a < 0.05) discard;
}`,
};
