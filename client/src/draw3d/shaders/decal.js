/** @import { Shader } from "./common.js" */

/** @type {Shader} */
export const DECAL = {
  rows: ["centreRadius", "colorAlpha", "bounds", "innerSoftSquareDark", "fromSweepDashes"],
  passed: `
pass vec3 place;
flat pass vec3 circle;
flat pass vec4 color;
flat pass vec4 shape;
flat pass vec3 arc;`,
  vertex: `
void main() {
  place = vec3(mix(bounds.xy, bounds.zw, 0.5 + 0.5 * corner.xy), centreRadius.z + 0.2);
  circle = centreRadius.xyw;
  color = colorAlpha;
  shape = innerSoftSquareDark;
  arc = fromSweepDashes.xyz;
  gl_Position = projectNearer(place, 0.002);
}`,
  fragment: `
void main() {
  vec2 point = place.xy - circle.xy;
  float away = shape.z > 0.5 ? max(abs(point.x), abs(point.y)) : length(point);
  float blur = fwidth(away);
  float sideBlur = length(fwidth(point));
  float soft = shape.y;
  float cover = above(circle.z - away - 0.5 * soft, blur + soft);
  if (shape.x > 0.0) cover *= above(away - shape.x - 0.5 * soft, blur + soft);

  if (arc.y < TURN - 1e-3 || arc.z > 0.0) {
    float angle = atan(point.y, point.x) - arc.x;
    float fromMiddle = abs(mod(angle - 0.5 * arc.y + 0.5 * TURN, TURN) - 0.5 * TURN);
    if (arc.y < TURN - 1e-3) cover *= above((0.5 * arc.y - fromMiddle) * away, sideBlur);
    float fromDash = abs(fract(angle / TURN * arc.z) - 0.5);
    if (arc.z > 0.0) cover *= above((0.3 - fromDash) * TURN * away / arc.z, sideBlur);
  }
  pixel = vec4(color.rgb, shape.w) * cover * color.a * clearness(place);
}`,
};
