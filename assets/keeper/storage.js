// Work in the browser's own database: a record for each tab, and its files as [tab, digest].

const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

export async function openStorage() {
  const opening = indexedDB.open("gi-explorer");
  opening.onupgradeneeded = () => ["tabs", "files"].forEach((name) => opening.result.createObjectStore(name));
  const database = await finished(opening);
  const read = (name) => database.transaction(name).objectStore(name);

  function write(change) {
    const transaction = database.transaction(["tabs", "files"], "readwrite");
    change(transaction.objectStore("tabs"), transaction.objectStore("files"));
    transaction.commit();
    return finished(transaction);
  }

  return {
    records: () => finished(read("tabs").getAll()),
    file: (tab, digest) => finished(read("files").get([tab, digest])),
    /** All at once or not at all: the record, its `added` files, and the removal of those `dropped`. */
    save: (record, added, dropped) =>
      write((tabs, files) => {
        tabs.put(record, record.tab);
        for (const [digest, blob] of added) files.put(blob, [record.tab, digest]);
        for (const digest of dropped) files.delete([record.tab, digest]);
      }),
    erase: () => write((...stores) => stores.forEach((store) => store.clear())),
  };
}

export const newName = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/**
 * This tab's name, and the name under which its work was last kept. A duplicated tab gets a copy of
 * sessionStorage, but without the mark that a page leaves as it goes, and so takes a name of its own.
 */
export function tabNames() {
  const before = sessionStorage.getItem("gi tab");
  const now = before && sessionStorage.getItem("gi left") ? before : newName();
  sessionStorage.setItem("gi tab", now);
  sessionStorage.removeItem("gi left");
  addEventListener("pagehide", () => sessionStorage.setItem("gi left", "yes"));
  addEventListener("pageshow", () => sessionStorage.removeItem("gi left"));
  return { now, before };
}
