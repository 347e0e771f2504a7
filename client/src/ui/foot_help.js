/** @import { Control } from "../input/bindings.js" */
import { element } from "./dom.js";

/**
 * How to play's words on moving and looking on foot.
 *
 * @param {(control: Control) => HTMLElement} cap Makes a picture of a control's key.
 */
export function footControls(cap) {
  const withKeys = element(
    "span",
    "without-touch",
    " Move with ",
    cap("up"),
    cap("left"),
    cap("down"),
    cap("right"),
    " or the left stick. Aim the camera with the mouse, the arrows or the right stick; ",
    cap("behind"),
    " puts it behind you, and ",
    cap("view"),
    " looks from above.",
  );
  const withTouch = element(
    "span",
    "with-touch",
    " Drag on the left to move and on the right to look, and tap the round buttons.",
  );
  return element("span", "", withKeys, withTouch);
}
