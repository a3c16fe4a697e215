import type { Op, PageExchange, Reply, Request } from "../../protocol.ts";
import { versionToPlay } from "../../versions.ts";
import { catalogueFor, type Language } from "../../wording/catalogue.ts";
import { Queue } from "../queue.ts";
import { Engine } from "./engine.ts";
import { sizeOf, type Upload, uploadOf, uploadsOf } from "./files.ts";
import { inferred, isSameVersion, type Version } from "./version.ts";
import { type Entry, type Step, stepsOf, type Work } from "./work.ts";

export interface SessionListener {
  /** The fraction of the files that has been read, or of a long command that has run. */
  progressed(fraction: number): void;
  failed(error: Error): void;
}

/** A cluster and its history. It outlives its worker: the next call replays the history in a new one. */
export class Session {
  files: File[] = [];
  entries: Entry[] = [];
  /** What the core assumed about the files. */
  notes: string[] = [];
  readOnly = false;
  version = inferred;

  readonly #wasm: ArrayBuffer;
  readonly #pageFiles: File[];
  readonly #listener: SessionListener;
  #language: Language;
  #engine?: Engine;
  /** Present during a replay. It becomes `#engine` only if that succeeds. */
  #opening?: Engine;
  readonly #calls = new Queue();

  constructor(wasm: ArrayBuffer, pageFiles: File[], language: Language, listener: SessionListener) {
    this.#wasm = wasm;
    this.#pageFiles = pageFiles;
    this.#language = language;
    this.#listener = listener;
  }

  get work(): Work {
    return { files: this.files, steps: stepsOf(this.entries), version: this.version, readOnly: this.readOnly };
  }

  /** Starts the page's cluster on the version of its scenario, and returns that. `given` is for one that states none. */
  startFor(scenario: string, given?: string): Promise<Version> {
    return this.#calls.add(async () => {
      const engine = new Engine(this.#wasm);
      try {
        const version = versionToPlay(await engine.call("versionOf", { scenario }), given);
        await this.#replay({ files: [], steps: [], version }, engine);
        return version;
      } catch (error) {
        engine.end();
        throw error;
      }
    });
  }

  /** Replaces the cluster. If that fails, nothing has changed. */
  async open(work: Work): Promise<void> {
    await this.#calls.add(() => this.#replay(work));
  }

  /** Replays the history, so that the transcript too is in this language. It tells whether that is another one. */
  speak(language: Language): Promise<boolean> {
    return this.#calls.add(async () => {
      const before = this.#language;
      if (language === before) return false;
      this.#language = language;
      try {
        if (this.#running) await this.#replay(this.work, new Engine(this.#wasm));
        return true;
      } catch (error) {
        this.#language = before;
        throw error;
      }
    });
  }

  /** Puts a newer state in place of a read-only cluster. The transcript stays. */
  refresh(file: File): Promise<void> {
    return this.#calls.add(async () => {
      if (!this.readOnly) return;
      const engine = await this.#live();
      await this.#read(engine, [uploadOf(file)]);
      await engine.call("refresh", {});
      this.files = [file];
    });
  }

  /** A question that may take long. It has the worker's progress to itself. */
  answer(text: string, onProgress: (fraction: number) => void): Promise<Reply<"answer">> {
    return this.#calls.add(async () => {
      const engine = await this.#live();
      const usual = engine.onProgress;
      engine.onProgress = onProgress;
      return engine.call("answer", { text }).finally(() => (engine.onProgress = usual));
    });
  }

  ask<Name extends Op>(op: Name, request: Request<Name>, payload?: Blob): Promise<Reply<Name>> {
    return this.#calls.add(async () => (await this.#live()).call(op, request, payload));
  }

  /** With `replacesLast`, the last command is undone and forgotten first. */
  run(step: Step, replacesLast = false): Promise<(Entry & PageExchange)[]> {
    return this.#calls.add(async () => {
      const engine = await this.#live();
      if (replacesLast) await engine.call("run", { text: "undo" });
      const entries = await play(engine, step, this.#language);
      this.entries = [...(replacesLast ? this.entries.slice(0, -1) : this.entries), ...entries];
      return entries;
    });
  }

  /** Gives up the load or the command that is under way. */
  cancel(): void {
    (this.#opening ?? this.#engine)?.end();
  }

  /** Frees the worker once it is idle. */
  release(): void {
    void this.#calls.add(() => this.#engine?.end());
  }

  get #running(): Engine | undefined {
    return this.#engine?.ended ? undefined : this.#engine;
  }

  async #live(): Promise<Engine> {
    return this.#running ?? this.#replay(this.work);
  }

  async #replay(work: Work, fresh?: Engine): Promise<Engine> {
    const { files, steps, readOnly = false } = work;
    const isBlank = files.length + this.files.length + this.entries.length === 0;
    const unused = isBlank && !fresh && isSameVersion(work.version, this.version) ? this.#running : undefined;
    const engine = unused ?? fresh ?? new Engine(this.#wasm);
    this.#opening = engine;
    try {
      const starting = unused ? this : this.#start(engine, work);
      const [{ notes, version }, catalogue] = await Promise.all([starting, catalogueFor(this.#language)]);
      await engine.call("wording", { catalogue });
      const entries = await Promise.all(steps.map((step) => play(engine, step, this.#language)));
      if (!unused) this.#engine?.end();
      this.#engine = engine;
      this.files = files;
      this.readOnly = readOnly;
      this.version = version;
      this.entries = entries.flat();
      this.notes = notes;
      engine.onProgress = (fraction) => {
        this.#listener.progressed(fraction);
      };
      engine.onFailure = (error) => {
        this.#listener.failed(error);
      };
      return engine;
    } catch (error) {
      engine.end();
      throw error;
    } finally {
      this.#opening = undefined;
    }
  }

  async #start(engine: Engine, work: Work): Promise<{ notes: string[]; version: Version }> {
    const { files, version, readOnly } = work;
    await this.#read(engine, files.length > 0 ? uploadsOf(files) : this.#pageFiles.map(uploadOf));
    const { notes, kubernetesVersion } = await engine.call("start", { ...(!version.isInferred && version), readOnly });
    // A mirror follows its cluster through upgrades.
    if (readOnly) return { notes, version };
    // The default, or the page's cluster, may have changed since the work was stored.
    if (version.isInferred && (version.kubernetesVersion ?? kubernetesVersion) !== kubernetesVersion) {
      return this.#start(engine, { ...work, version: { kubernetesVersion: version.kubernetesVersion } });
    }
    return { notes, version: { ...version, kubernetesVersion } };
  }

  async #read(engine: Engine, uploads: Upload[]): Promise<void> {
    const total = sizeOf(uploads.map(({ bytes }) => bytes));
    let done = 0;
    for (const { input, bytes } of uploads) {
      engine.onProgress = (fraction) => {
        this.#listener.progressed((done + fraction * bytes.size) / total);
      };
      await engine.call("file", input, bytes);
      done += bytes.size;
    }
  }
}

/** A step's text may hold several commands. The seal comes after the last of them. */
async function play(engine: Engine, step: Step, language: Language): Promise<(Entry & PageExchange)[]> {
  const { command, answer, sealed, by, tag } = step;
  const marks = { by, tag, language };
  if (answer && (answer.language ?? "en") === language) return [{ command, ...answer, ...marks, question: true }];
  const { exchanges } = await engine.call("run", { text: command, editor: true, sealed });
  return exchanges.map((exchange) => ({ ...exchange, ...marks, sealed: sealed && exchange === exchanges.at(-1) }));
}
