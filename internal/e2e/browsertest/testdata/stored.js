// Fills and reads the browser's storage without the page's code, as the first release laid it out.

globalThis.stored = {
  done: (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = request.oncomplete = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    }),

  /** `files` has each recording's file in base64, in the order of `sample.recordings`. */
  async fill(sample, files) {
    Object.assign(localStorage, sample.localStorage);
    const request = indexedDB.open("tronio.replays", 1);
    request.onupgradeneeded = () => {
      const recordings = request.result.createObjectStore("recordings", { keyPath: "id" });
      const labels = request.result.createObjectStore("labels", { keyPath: "id" });
      const pieces = request.result.createObjectStore("pieces");
      for (const recording of sample.recordings) recordings.put(recording);
      for (const label of sample.labels) labels.put(label);
      for (const [i, file] of files.entries()) {
        const bytes = Uint8Array.from(atob(file), (c) => c.charCodeAt(0));
        for (let n = 0; 1000 * n < bytes.length; n++) {
          pieces.put(bytes.slice(1000 * n, 1000 * (n + 1)), [sample.recordings[i].id, n]);
        }
      }
    };
    (await this.done(request)).close();
  },

  /** All that is stored, as text. */
  async dump() {
    const database = await this.done(indexedDB.open("tronio.replays"));
    const names = ["recordings", "labels", "pieces"];
    const transaction = database.transaction(names);
    const rows = await Promise.all(names.map((name) => this.done(transaction.objectStore(name).getAll())));
    database.close();
    return JSON.stringify([Object.entries(localStorage).sort(), rows]);
  },
};
