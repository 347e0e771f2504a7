// Loads the replay screens when they are first wanted. Each function names every module of its
// group, so that the browser fetches them side by side and not one level of imports at a time.

/** @import { Direction } from "../input/controls.js" */
/** @import { Dialog } from "../ui/focus.js" */
import { byId } from "../ui/dom.js";

export async function importLibraryAndViewer() {
  const [{ Library }, { Viewer }] = await Promise.all([
    import("./library.js"),
    import("./viewer.js"),
    import("./captions.js"),
    import("./director.js"),
    import("./download.js"),
    import("./files.js"),
    import("./flight.js"),
    import("./flight_keys.js"),
    import("./follow_orbit.js"),
    import("./free_space.js"),
    import("./gestures.js"),
    import("./library_row.js"),
    import("./panels.js"),
    import("./picture.js"),
    import("./play_clock.js"),
    import("./result_card.js"),
    import("./scrubber.js"),
    import("./viewer_controls.js"),
    import("./wording.js"),
  ]);
  return { Library, Viewer };
}

export async function importVideoDialog() {
  const [{ VideoDialog }] = await Promise.all([
    import("./video/dialog.js"),
    import("./video/avc_record.js"),
    import("./video/boxes.js"),
    import("./video/film.js"),
    import("./video/mp4.js"),
    import("./video/offline.js"),
    import("./video/real_time.js"),
    import("./video/sample_entries.js"),
    import("./video/sound_track.js"),
  ]);
  return VideoDialog;
}

/**
 * Holds a place in the stack of dialogs for one whose code comes later. Only that code shows the
 * root, so until then the dialog is never on top.
 *
 * @template {Dialog & {close: () => void}} T
 */
export class LateDialog {
  /** @type {T | null} */
  loaded = null;

  /** @param {string} id */
  constructor(id) {
    this.root = byId(id);
  }

  get primary() {
    return this.loaded?.primary ?? this.root;
  }

  get opening() {
    return this.loaded?.opening;
  }

  /** @param {Direction} direction */
  move(direction) {
    return this.loaded?.move?.(direction) ?? false;
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    return this.loaded?.key?.(event) ?? false;
  }

  close() {
    this.loaded?.close();
  }
}
