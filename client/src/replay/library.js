/** @import { Sim } from "../sim/sim.js" */
/** @import { Question } from "../ui/question.js" */
/** @import { Playback } from "./playback.js" */
/** @import { Store } from "./store.js" */
/** @import { Entry, Label } from "./types.js" */
/** @import { Replay } from "./viewer.js" */
import { byId, element, KeyedList, setShown, setText } from "../ui/dom.js";
import { LIVES_KEPT, wouldBeDropped } from "./cap.js";
import { download } from "./download.js";
import { addFile, retitled } from "./files.js";
import { LibraryRow, nameOf } from "./library_row.js";
import { askToPersist, isPersistent } from "./persistence.js";
import { storeFault } from "./store.js";
import { fileName, reasonOf } from "./wording.js";

const RULE = `Matches, and lives that you pin or name, stay until you delete them. Only the latest ${LIVES_KEPT} other lives stay.`;
const PERSISTENT = "This browser has agreed to keep them.";
const NOT_PERSISTENT =
  "This browser has not agreed to keep them, so download any that you would miss.";
const DELETED = "That replay has been deleted in another tab.";

/** The list of recordings in this browser. */
export class Library {
  root = byId("library");
  primary = byId("close-library");
  #list = new KeyedList(byId("recordings"));
  /** The rows by recording ID, in the order shown. @type {Map<string, LibraryRow>} */
  #rows = new Map();
  #fault = byId("library-fault");
  /** Files are imported one at a time, so that each can be compared with all before it. */
  #imports = Promise.resolve();
  #parts;

  /**
   * @param {{store: Store, sim: Sim, simLoaded: Promise<void>, question: Question,
   *   read: (file: Blob) => Promise<Playback>, watch: (replay: Replay) => void,
   *   warn: (text: string) => void}} parts
   */
  constructor(parts) {
    this.#parts = parts;
    setText(byId("library-rule"), RULE);
    const picker = byId("import-files", HTMLInputElement);
    byId("import").addEventListener("click", () => picker.click());
    picker.addEventListener("change", () => {
      this.open();
      this.import([...(picker.files ?? [])]);
      picker.value = ""; // The same file can then be chosen again.
    });
    // Another tab may have recorded or deleted something.
    addEventListener("focus", () => this.refresh());
  }

  open() {
    setText(this.#fault, "");
    setShown(this.root, true);
    this.refresh();
  }

  /** Saves a name that is being typed. */
  close() {
    this.#renaming?.finishRenaming();
    setShown(this.root, false);
  }

  /** @param {KeyboardEvent} event */
  key({ key }) {
    const row = this.#renaming;
    if (key !== "Escape" || !row) return false;
    row.cancelRenaming();
    return true;
  }

  async refresh() {
    if (this.root.hidden) return;
    const listed = await this.#try(() => this.#parts.store.list(), "no replays can be listed");
    setShown(byId("no-recordings"), listed?.length === 0);
    this.#showRows(listed ?? []);
    if (listed?.length) askToPersist().then(() => this.#showPersistence());
    await this.#showPersistence();
  }

  /**
   * Adds files. A single one also plays, even with no store.
   *
   * @param {File[]} files
   */
  import(files) {
    for (const file of files) {
      const next = () => this.#import(file, files.length === 1);
      this.#imports = this.#imports.then(next).catch(reportError);
    }
  }

  get #renaming() {
    return [...this.#rows.values()].find((row) => row.renaming);
  }

  /** @param {Entry[]} entries */
  #showRows(entries) {
    // A name that is being typed stays, even if another tab has just deleted its recording.
    const edited = this.#renaming?.entry;
    const gone = edited && !entries.some(({ id }) => id === edited.id) ? [edited] : [];
    const rows = [...entries, ...gone]
      .sort((a, b) => +b.pinned - +a.pinned || b.summary.recordedAt - a.summary.recordedAt)
      .map((entry) => {
        const row = this.#rows.get(entry.id) ?? this.#newRow(entry);
        row.show(entry);
        return row;
      });
    this.#rows = new Map(rows.map((row) => [row.entry.id, row]));

    const focused = document.activeElement;
    this.#list.show(rows, (row) => row.root);
    if (focused && !focused.isConnected) this.primary.focus();
  }

  async #showPersistence() {
    setText(byId("library-persistence"), (await isPersistent()) ? PERSISTENT : NOT_PERSISTENT);
  }

  /** @param {Entry} entry */
  #newRow(entry) {
    return new LibraryRow(entry, {
      watch: (entry) => this.#watch(entry),
      relabel: (entry, change) => this.#relabel(entry, change),
      startRenaming: () => this.#renaming?.finishRenaming(),
      download: (entry) => this.#download(entry),
      delete: (entry) => this.#askToDelete(entry),
    });
  }

  /**
   * @param {File} file
   * @param {boolean} plays
   */
  async #import(file, plays) {
    const playback = await this.#read(file, file.name);
    if (!playback) return;
    let { title } = playback.info;
    let notice = "";
    try {
      const added = await addFile(this.#parts, file, playback.info);
      title = added.title;
      if (!added.isNew) notice = `${file.name} is in the library already.`;
    } catch (error) {
      notice = `${storeFault(error)}, so ${file.name} was not saved.`;
    }
    if (notice) this.#say(notice);
    await this.refresh();
    // The viewer covers the library, so it repeats the notice.
    if (plays && !this.root.hidden) this.#parts.watch({ playback, file, title, notice });
  }

  /** @param {Entry} entry */
  async #watch(entry) {
    const file = await this.#fileOf(entry);
    const title = nameOf(entry);
    const playback = file && (await this.#read(file, title));
    if (playback && !this.root.hidden) this.#parts.watch({ playback, file, title });
  }

  /** @param {Entry} entry */
  async #download(entry) {
    const { sim, simLoaded } = this.#parts;
    const file = await this.#fileOf(entry);
    if (!file) return;
    await simLoaded;
    const titled = await retitled(sim, file, entry.title);
    if (!titled && entry.title) {
      this.#say(
        "The game's WebAssembly file did not load, so the download does not hold its name.",
      );
    }
    const name = fileName(nameOf(entry), entry.summary.recordedAt, "tron");
    download(new Blob([titled ?? file]), name);
  }

  /**
   * @param {Entry} entry
   * @param {Partial<Label>} change
   */
  #relabel(entry, change) {
    const { store } = this.#parts;
    return this.#change(async () => {
      if (wouldBeDropped(await store.list(), entry.id, change)) {
        const lost = "pinned" in change ? "pin" : "name";
        const why = `It is older than your latest ${LIVES_KEPT} lives, so only its ${lost} keeps it. `;
        this.#askToDelete(entry, why);
      } else if (!(await store.relabel(entry.id, change))) {
        this.#say(DELETED);
      }
    });
  }

  /**
   * @param {Entry} entry
   * @param {string} [why]
   */
  #askToDelete(entry, why = "") {
    const { store, question } = this.#parts;
    const run = () => this.#change(() => store.delete(entry.id));
    question.ask({
      title: element("span", "", "Delete ", element("bdi", "", nameOf(entry)), "?"),
      text: `${why}It cannot be brought back, unless you have downloaded it.`,
      cancel: "Keep",
      choices: [{ label: "Delete", grave: true, run }],
    });
  }

  /** @param {() => Promise<void>} change Made in the store. */
  async #change(change) {
    setText(this.#fault, "");
    await this.#try(change, "nothing was changed");
    await this.refresh();
  }

  /** @param {Entry} entry */
  async #fileOf({ id }) {
    setText(this.#fault, "");
    const file = await this.#try(() => this.#parts.store.read(id), "the replay cannot be read");
    if (file === null) {
      this.#say(DELETED);
      await this.refresh();
    }
    return file;
  }

  /**
   * @param {Blob} file
   * @param {string} name
   */
  #read(file, name) {
    return this.#parts
      .read(file)
      .catch((error) => this.#say(`Cannot open ${name}: ${reasonOf(error)}.`));
  }

  /**
   * @template T
   * @param {() => Promise<T>} work With the store.
   * @param {string} consequence If it fails.
   */
  #try(work, consequence) {
    return work().catch((error) => this.#say(`${storeFault(error)}, so ${consequence}.`));
  }

  /**
   * @param {string} text A line to add to what has gone wrong.
   * @returns {undefined}
   */
  #say(text) {
    // Work can outlast the library: a long import, or the name that Done saves.
    if (this.root.hidden) this.#parts.warn(text);
    const lines = new Set([...(this.#fault.textContent ?? "").split("\n"), text]);
    setText(this.#fault, [...lines].join("\n").trim());
  }
}
