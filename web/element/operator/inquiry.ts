import { isCancel } from "../session/engine.ts";
import { nextTask } from "../views/later.ts";
import type { Workbench } from "../workbench.ts";
import { Reading } from "./reading.ts";

/** One question, asked of a copy of the cluster. */
export class Inquiry {
  isRunning = true;
  /** From 0 to 1, if the core can tell. */
  progress?: number;
  /** How long it has been running. */
  seconds = 0;
  reading?: Reading;
  /** Why the core would not answer. */
  refusal?: string;

  readonly #bench: Workbench;
  /** Absent until it has its turn. */
  #changesThen?: number;
  #localeThen?: string;

  /** The commands `before` run on the copy first. */
  constructor(
    bench: Workbench,
    readonly command: string,
    before: string[] = [],
  ) {
    this.#bench = bench;
    bench.player.pause();
    bench.attempt(this.#ask([...before, command].join("\n")));
  }

  get isStale(): boolean {
    return this.reading !== undefined && this.#changesThen !== this.#bench.changes;
  }

  /** The core words an answer once, in the language of that moment. */
  get isInOtherLanguage(): boolean {
    return this.reading !== undefined && this.#localeThen !== this.#bench.strings.locale;
  }

  stop(): void {
    this.reading?.playback?.seek();
    if (this.isRunning && this.#changesThen !== undefined) this.#bench.session.cancel();
    this.isRunning = false;
    this.#bench.draw();
  }

  async #ask(text: string): Promise<void> {
    const bench = this.#bench;
    const onProgress = (fraction: number) => {
      // After the last node of a drain come the other seeds and the ways out, which are not counted.
      this.progress = fraction < 1 ? fraction : undefined;
    };
    const clock = setInterval(() => {
      this.seconds += 0.25;
      bench.draw();
    }, 250);
    try {
      const answer = await bench.turns.add(() => {
        this.#changesThen = bench.changes;
        this.#localeThen = bench.strings.locale;
        return this.isRunning ? bench.session.answer(text, onProgress) : undefined;
      });
      // To take a large answer from the worker, to read it and to draw it are each work enough for one task.
      await nextTask();
      const reading = answer && new Reading(answer, bench.draw);
      await nextTask();
      this.reading = reading;
    } catch (error) {
      // To cancel ends the worker, and the next one may as well start on the dump now.
      if (isCancel(error)) bench.attempt(bench.look());
      else this.refusal = error instanceof Error ? error.message : String(error);
    } finally {
      clearInterval(clock);
      this.isRunning = false;
      bench.draw();
    }
  }
}
