/** @import { Shader } from "./common.js" */
import { MARK_SIZE } from "../atlas.js";

/**
 * A wall of light: two panes, a bright top, and a glow on the floor. Walls only ever lighten a
 * pixel, as they do from above, so they need no sorting and their joints show no beads.
 *
 * The mesh's corner is the end, the side and the level, and its `facing.x` is the part.
 *
 * @type {Shader}
 */
export const WALL = {
  rows: ["ends", "colorStrength", "startWidthHeightLit", "markPeriodFirstCount"],
  passed: `
pass vec3 place;
pass vec3 point; // The distance along the trail, the side from -1 to 1, and the level from 0 to 1.
flat pass vec4 color;
flat pass vec2 partLit;
flat pass vec4 marks;`,
  vertex: `
const float TOP_WIDTH = 0.22;
const float GLOW_WIDTH = 2.6;

void main() {
  float part = facing.x;
  float width = startWidthHeightLit.y;
  vec2 line = ends.zw - ends.xy;
  float span = max(length(line), 1e-4);
  vec2 along = line / span;
  vec2 end = corner.x < 0.0 ? ends.xy : ends.zw;

  float top = max(TOP_WIDTH * width, 0.7 * pixelSize * depthOf(vec3(end, 0.0)));
  float reach = part > 1.5 ? GLOW_WIDTH * width : mix(0.5 * width, top, corner.z);
  // Each wall overlaps the next, which closes the joints on the outside of a curve.
  float overlap = 0.06 * reach * corner.x;
  vec2 spot = end + along * overlap + vec2(-along.y, along.x) * reach * corner.y;
  place = vec3(spot, 0.2 + corner.z * startWidthHeightLit.z);
  point = vec3(startWidthHeightLit.x + span * step(0.0, corner.x) + overlap, corner.yz);
  color = colorStrength;
  partLit = vec2(part, startWidthHeightLit.w);
  marks = markPeriodFirstCount;
  gl_Position = projectNearer(place, 0.002);
}`,
  fragment: `
const float MARK_SIZE = ${MARK_SIZE}.0;

float markAt(float along, float level) {
  float inPeriod = mod(along - marks.z + 0.5 * MARK_SIZE, marks.y) / MARK_SIZE;
  vec2 within = vec2(2.0 * fract(inPeriod) - 1.0, 2.5 * level - 1.2);
  // The jump in "within" between two marks would pick the atlas's smallest copy, so it is left out.
  return atlasAt(marks.x, within) * step(inPeriod, marks.w) * step(abs(within.x), 0.86);
}

// How much of a wall is left where it stands between the eye and the subject.
float sightLine() {
  vec3 sight = subject - eye;
  float share = dot(place - eye, sight) / dot(sight, sight);
  float away = distance(place, eye + share * sight);
  float inFront = 1.0 - smoothstep(0.86, 0.97, share);
  return 1.0 - 0.7 * hasSubject * inFront * (1.0 - smoothstep(12.0, 34.0, away));
}

void main() {
  float lit = partLit.y;
  float level = point.z;
  float side = abs(point.y);
  vec3 pale = mix(color.rgb, vec3(1.0), 0.75 * lit);
  vec3 light;
  if (partLit.x < 0.5) {
    float foot = max(0.0, 1.0 - 7.0 * level);
    light = color.rgb * (0.3 + 0.55 * level * level * level + 0.5 * foot);
    if (marks.x >= 0.0) light = mix(light, pale, markAt(point.x, level));
  } else if (partLit.x < 1.5) {
    light = mix(pale, color.rgb, side * side);
  } else {
    light = color.rgb * 0.36 * lit * (1.0 - side) * (1.0 - side);
  }
  float nearEye = smoothstep(20.0, 110.0, distance(place, eye));
  pixel = vec4(light * color.a * clearness(place) * sightLine() * nearEye, 0.0);
}`,
};
