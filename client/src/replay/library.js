/** @import { Question } from "../ui/question.js" */
/** @import { Playback } from "./playback.js" */
/** @import { Store } from "./store.js" */
/** @import { Entry } from "./types.js" */
import { byId, element, KeyedList, setShown, setText } from "../ui/dom.js";
import { LIVES_KEPT } from "./cap.js";
import { download } from "./download.js";
import { libraryRow, nameOf } from "./library_row.js";
import { newId, storeFault } from "./store.js";
import { fileName, reasonOf, titleOf } from "./wording.js";

/** The list of recordings in this browser. */
export class Library {
  root = byId("library");
  primary = byId("close-library");
  #list = byId("recordings");
  #rows = new KeyedList(this.#list);
  #fault = byId("library-fault");
  #parts;

  /**
   * @param {{store: Store, question: Question, read: (file: Blob) => Promise<Playback>,
   *   watch: (playback: Playback, file: Blob, title: string) => void}} parts
   */
  constructor(parts) {
    this.#parts = parts;
    setText(
      byId("library-rule"),
      `Kept in this browser only. Matches stay until you delete them. Only the latest ${LIVES_KEPT} unpinned lives are kept: pin one to keep it.`,
    );
    const picker = byId("import-files", HTMLInputElement);
    byId("import").addEventListener("click", () => picker.click());
    picker.addEventListener("change", () => {
      this.import([...(picker.files ?? [])]);
      picker.value = ""; // so that the same file can be chosen again
    });
    // Another tab may have recorded or deleted something.
    addEventListener("focus", () => this.refresh());
  }

  open() {
    setText(this.#fault, "");
    setShown(this.root, true);
    this.refresh();
  }

  close() {
    setShown(this.root, false);
  }

  async refresh() {
    if (this.root.hidden) return;
    const entries = await this.#try(() => this.#parts.store.list(), "no replays can be listed");
    entries?.sort((a, b) => +b.pinned - +a.pinned || b.summary.recordedAt - a.summary.recordedAt);
    setShown(byId("no-recordings"), entries?.length === 0);

    // A row that has changed is made anew, and the focus goes to the same button in it.
    const focused = document.activeElement;
    const id = focused?.closest("li")?.dataset.id;
    const byKey = new Map(entries?.map((entry) => [JSON.stringify(entry), entry]));
    const rows = this.#rows.show([...byKey.keys()], (key) => this.#row(JSON.parse(key)));
    if (!focused || focused.isConnected) return;
    const twins = rows.find((row) => row.dataset.id === id)?.querySelectorAll("button") ?? [];
    ([...twins].find(({ className }) => className === focused.className) ?? this.primary).focus();
  }

  /**
   * Adds files, pinned so that the cap spares them. A single one also plays, even with no store.
   *
   * @param {File[]} files
   */
  async import(files) {
    this.open();
    for (const file of files) {
      const playback = await this.#read(file, file.name);
      if (!playback) continue;
      const { kind, recordedAt, me, mode, seconds, name, score, winner, playerCount } =
        playback.info;
      const summary = { kind, recordedAt, me, mode, seconds, name, score, winner, playerCount };
      await this.#try(async () => {
        const pieces = [new Uint8Array(await file.arrayBuffer())];
        await this.#parts.store.write({ id: newId(), summary, pieces }, 0, {
          title: "",
          pinned: true,
        });
      }, `${file.name} was not saved`);
      await this.refresh();
      if (files.length === 1 && !this.root.hidden)
        this.#parts.watch(playback, file, titleOf(summary));
    }
  }

  /** @param {Entry} entry */
  #row(entry) {
    const { store, question, watch } = this.#parts;
    const { id, summary, pinned } = entry;
    const name = nameOf(entry);
    /** @param {() => Promise<void>} change */
    const make = async (change) => {
      setText(this.#fault, "");
      await this.#try(change, "nothing was changed");
      await this.refresh();
    };
    /** @param {(file: Blob) => unknown} use */
    const withFile = async (use) => {
      setText(this.#fault, "");
      const file = await this.#try(() => store.read(id), "the replay cannot be read");
      if (file) use(file);
      if (file !== null) return;
      this.#say("That replay has been deleted in another tab.");
      await this.refresh();
    };
    return libraryRow(entry, {
      watch: () =>
        withFile(async (file) => {
          const playback = await this.#read(file, name);
          if (playback && !this.root.hidden) watch(playback, file, name);
        }),
      pin: () => make(() => store.relabel(id, { pinned: !pinned })),
      rename: (title) => make(() => store.relabel(id, { title })),
      download: () =>
        withFile((file) => download(file, fileName(name, summary.recordedAt, "tron"))),
      delete: () =>
        question.ask({
          title: element("span", "", "Delete ", element("bdi", "", name), "?"),
          text: "It cannot be brought back, unless you have downloaded it.",
          cancel: "Keep",
          choices: [{ label: "Delete", grave: true, run: () => make(() => store.delete(id)) }],
        }),
    });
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
    const lines = new Set([...(this.#fault.textContent ?? "").split("\n"), text]);
    setText(this.#fault, [...lines].join("\n").trim());
  }
}
