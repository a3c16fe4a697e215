import type { Exchange } from "../../package/index.d.ts";
import type { Op, Reply, Request } from "../../protocol.ts";
import { Engine } from "./engine.ts";

/** All that it takes to make a cluster again, since the core is deterministic. */
export interface Work {
  /** The user's own cluster. With none, the page's is used. */
  files: File[];
  commands: string[];
  /** The files mirror a real cluster, and no command may change it. */
  readOnly?: boolean;
}

export interface SessionListener {
  /** The fraction of the files that has been read. */
  progressed(fraction: number): void;
  failed(error: Error): void;
}

/** A cluster and its history. It outlives its worker: the next call replays the history in a new one. */
export class Session {
  files: File[] = [];
  exchanges: Exchange[] = [];
  readOnly = false;

  readonly #wasm: ArrayBuffer;
  readonly #pageFiles: File[];
  readonly #listener: SessionListener;
  #engine?: Engine;
  #opening?: Engine;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(wasm: ArrayBuffer, pageFiles: File[], listener: SessionListener) {
    this.#wasm = wasm;
    this.#pageFiles = pageFiles;
    this.#listener = listener;
  }

  get work(): Work {
    return { files: this.files, commands: this.exchanges.map(({ command }) => command), readOnly: this.readOnly };
  }

  /** Replaces the cluster, and returns the notes on its files. If that fails, nothing has changed. */
  open(work: Work): Promise<string[]> {
    return this.#inTurn(async () => (await this.#replay(work)).notes);
  }

  /** Puts a newer state in place of a read-only cluster. The transcript stays. */
  refresh(file: File): Promise<void> {
    return this.#inTurn(async () => {
      if (!this.readOnly) return;
      const engine = await this.#live();
      await this.#read(engine, [file]);
      await engine.call("refresh", {});
      this.files = [file];
    });
  }

  ask<Name extends Op>(op: Name, request: Request<Name>): Promise<Reply<Name>> {
    return this.#inTurn(async () => (await this.#live()).call(op, request));
  }

  /** If the last command is `replaced`, it is undone and forgotten first. */
  run(text: string, replaced?: Exchange): Promise<Exchange[]> {
    return this.#inTurn(async () => {
      const engine = await this.#live();
      const replaces = replaced !== undefined && replaced === this.exchanges.at(-1);
      if (replaces) await engine.call("run", { text: "undo" });
      const { exchanges } = await engine.call("run", { text });
      this.exchanges = [...(replaces ? this.exchanges.slice(0, -1) : this.exchanges), ...exchanges];
      return exchanges;
    });
  }

  /** Gives up the load or the command that is under way. */
  cancel(): void {
    (this.#opening ?? this.#engine)?.end();
  }

  /** Frees the worker once it is idle. */
  release(): void {
    void this.#turn.then(() => this.#engine?.end());
  }

  #inTurn<Value>(task: () => Promise<Value>): Promise<Value> {
    const done = this.#turn.then(task);
    this.#turn = done.catch(() => undefined);
    return done;
  }

  get #running(): Engine | undefined {
    return this.#engine?.ended ? undefined : this.#engine;
  }

  async #live(): Promise<Engine> {
    return this.#running ?? (await this.#replay(this.work)).engine;
  }

  async #replay({ files, commands, readOnly = false }: Work): Promise<{ engine: Engine; notes: string[] }> {
    const unused = files.length + this.files.length + this.exchanges.length === 0 ? this.#running : undefined;
    const engine = (this.#opening = unused ?? new Engine(this.#wasm));
    try {
      if (!unused) await this.#read(engine, files.length > 0 ? files : this.#pageFiles);
      const { notes } = unused ? { notes: [] } : await engine.call("start", { readOnly });
      const replies = await Promise.all(commands.map((text) => engine.call("run", { text })));
      if (!unused) this.#engine?.end();
      this.#engine = engine;
      this.files = files;
      this.readOnly = readOnly;
      this.exchanges = replies.flatMap(({ exchanges }) => exchanges);
      engine.onFailure = (error) => {
        this.#listener.failed(error);
      };
      return { engine, notes };
    } catch (error) {
      engine.end();
      throw error;
    } finally {
      this.#opening = undefined;
    }
  }

  async #read(engine: Engine, files: File[]): Promise<void> {
    const total = sizeOf(files);
    let done = 0;
    for (const file of files) {
      engine.onProgress = (fraction) => {
        this.#listener.progressed((done + fraction * file.size) / total);
      };
      await engine.call("file", { name: file.name }, file);
      done += file.size;
    }
  }
}

export function sizeOf(files: Blob[]): number {
  return files.reduce((sum, file) => sum + file.size, 0);
}
