/** @import { Keys } from "../input/keys.js" */
/** @import { Options } from "./options.js" */
import { fault3d } from "../draw/painter.js";
import { element, setAttribute, setShown, setText } from "./dom.js";
import { Sheet } from "./sheet.js";

/** The screen on which the view is chosen, and what aims it. */
export class CameraSheet extends Sheet {
  #chase = element("button", "switch", "Chase a cycle in 3D");
  #orbit = element("button", "switch", "3D on foot");
  #aimName = element("b", "");
  #aim = element("button", "choice without-touch", "Aim on foot ", this.#aimName);
  #viewCap = element("kbd", "");
  #fault = element("p", "tip warning");
  opening = this.#chase;
  #options;
  #keys;

  /** @param {{options: Options, keys: Keys}} parts */
  constructor({ options, keys }) {
    super("camera", "Camera");
    this.#options = options;
    this.#keys = keys;
    this.#chase.id = "camera-chase";
    this.#orbit.id = "camera-orbit";
    this.#aim.id = "camera-aim";
    this.#chase.addEventListener("click", () => options.toggleView({ onFoot: false }));
    this.#orbit.addEventListener("click", () => options.toggleView({ onFoot: true }));
    this.#aim.addEventListener("click", () =>
      options.aimCameraWith(options.cameraAim === "keys" ? "mouse" : "keys"),
    );

    const key = element("span", "without-touch", " ", this.#viewCap, " switches in play.");
    const advice = "Otherwise the view is from above. Behind a cycle, you steer left and right.";
    const tip = element("p", "tip", advice, key);
    this.body.append(this.#chase, this.#orbit, this.#aim, tip, this.#fault);
  }

  update() {
    if (this.root.hidden) return;
    const { chase, orbit, cameraAim } = this.#options;
    const { bindings, labels } = this.#keys;
    setAttribute(this.#chase, "aria-pressed", chase);
    setAttribute(this.#orbit, "aria-pressed", orbit);
    setText(this.#aimName, cameraAim === "keys" ? "Arrow keys" : "Mouse");
    setText(this.#viewCap, labels.of(bindings.codeOf("view")));

    const fault = fault3d();
    setText(this.#fault, fault ?? "");
    setShown(this.#fault, fault !== null);
  }
}
