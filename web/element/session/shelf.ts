import type { Work } from "./session.ts";

/** A later format takes a higher version, and converts what it finds in `onupgradeneeded`. */
const version = 1;
const store = "work";

/** Keeps a page's work in the browser. It is IndexedDB because a dump may be hundreds of megabytes. */
export class Shelf {
  readonly #key: string;
  #database?: Promise<IDBDatabase>;
  #savedFiles?: File[];

  constructor(key: string) {
    this.#key = key;
  }

  async load(): Promise<Work | undefined> {
    const saved = (await this.#open()).transaction(store).objectStore(store);
    const [commands, files = []] = await Promise.all([
      outcome(saved.get([this.#key, "commands"]) as IDBRequest<string[] | undefined>),
      outcome(saved.get([this.#key, "files"]) as IDBRequest<File[] | undefined>),
    ]);
    return commands && { commands, files };
  }

  async save({ commands, files }: Work): Promise<void> {
    const transaction = (await this.#open()).transaction(store, "readwrite");
    transaction.objectStore(store).put(commands, [this.#key, "commands"]);
    // Another tab may have saved other files, so only large ones are spared being written again.
    if (files !== this.#savedFiles || files.every((file) => file.size < 1 << 20)) {
      transaction.objectStore(store).put(files, [this.#key, "files"]);
    }
    transaction.commit();
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => {
        reject(transaction.error ?? new Error("aborted"));
      };
    });
    this.#savedFiles = files;
  }

  /** The editor's text. */
  async loadDraft(): Promise<string | undefined> {
    const saved = (await this.#open()).transaction(store).objectStore(store);
    return outcome(saved.get([this.#key, "draft"]) as IDBRequest<string | undefined>);
  }

  async saveDraft(text: string): Promise<void> {
    const saved = (await this.#open()).transaction(store, "readwrite").objectStore(store);
    await outcome(saved.put(text, [this.#key, "draft"]));
  }

  #open(): Promise<IDBDatabase> {
    if (this.#database) return this.#database;
    const request = indexedDB.open("berth", version);
    request.onupgradeneeded = () => request.result.createObjectStore(store);
    return (this.#database = outcome(request));
  }
}

function outcome<Value>(request: IDBRequest<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => {
      resolve(request.result);
    };
    request.onerror = () => {
      reject(request.error ?? new Error("failed"));
    };
  });
}
