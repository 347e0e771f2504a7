import { canvasWipes, offscreen } from "../draw/canvas.js";
import { WHITE } from "../draw/theme.js";
import { ICON_SIZE } from "../model/catalog.js";

/** The slots along each side of the atlas. */
export const ATLAS_SLOTS = 8;
/** How much of a slot's side its picture covers. The margin keeps smaller copies from bleeding. */
export const SLOT_FILL = 0.75;
const SLOT_PIXELS = 128;
/** The side of the square about the origin that holds a trail's mark. */
export const MARK_SIZE = 20;

/** The catalog's icons and the trails' marks, painted white on one canvas for the shaders to tint. */
export class Atlas {
  /** Changes whenever the canvas does. */
  version = 0;
  /** Changes whenever the slots are given out anew. */
  edition = 0;
  #context = offscreen(ATLAS_SLOTS * SLOT_PIXELS);
  /** The slot of each SVG path that has been painted. @type {Map<string, number>} */
  #slots = new Map();
  #wipes = canvasWipes();

  get canvas() {
    return this.#context.canvas;
  }

  /** Starts afresh if it is full, or the browser has wiped it. Slots from before are then void. */
  makeRoom() {
    if (this.#slots.size < ATLAS_SLOTS ** 2 && this.#wipes === canvasWipes()) return;
    this.#wipes = canvasWipes();
    this.edition++;
    this.#slots.clear();
    this.#context.clearRect(0, 0, this.canvas.width, this.canvas.height);
  }

  /**
   * The number of the slot that shows a path, or -1 if there is no path or no room.
   *
   * @param {string | undefined} path
   * @param {"icon" | "mark"} [kind] An icon is stroked, and a mark is filled.
   */
  slotOf(path, kind = "icon") {
    if (!path) return -1;
    const known = this.#slots.get(path);
    if (known !== undefined) return known;
    const slot = this.#slots.size;
    if (slot === ATLAS_SLOTS ** 2) return -1;

    this.#paint(slot, new Path2D(path), kind);
    this.#slots.set(path, slot);
    this.version++;
    return slot;
  }

  /**
   * @param {number} slot
   * @param {Path2D} path
   * @param {"icon" | "mark"} kind
   */
  #paint(slot, path, kind) {
    const context = this.#context;
    const scale = (SLOT_FILL * SLOT_PIXELS) / (kind === "icon" ? ICON_SIZE : MARK_SIZE);
    const x = ((slot % ATLAS_SLOTS) + 0.5) * SLOT_PIXELS;
    const y = (Math.floor(slot / ATLAS_SLOTS) + 0.5) * SLOT_PIXELS;
    context.save();
    context.setTransform(scale, 0, 0, scale, x, y);
    context.fillStyle = WHITE;
    context.strokeStyle = WHITE;
    if (kind === "icon") {
      context.translate(-ICON_SIZE / 2, -ICON_SIZE / 2);
      context.lineCap = "round";
      context.lineJoin = "round";
      context.lineWidth = 2.6;
      context.stroke(path);
    } else {
      context.fill(path);
    }
    context.restore();
  }
}
