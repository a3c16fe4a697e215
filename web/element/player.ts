import type { Exchange } from "../package/index.d.ts";
import { sleep } from "./commands.ts";
import type { Workbench } from "./workbench.ts";

/** Ten simulated seconds pass in a real one. */
const tick = { real: 200, simulated: 2 };
/** Each tick sleeps anew from the start, so one sleep is kept short. */
const longestSleep = 600;

/** Lets time pass. The history gets one `sleep` that grows, so it stays short and replays exactly. */
export class Player {
  readonly #bench: Workbench;
  #timer?: ReturnType<typeof setInterval>;
  #slept?: { exchange: Exchange | undefined; seconds: number };
  #ticking = false;

  constructor(bench: Workbench) {
    this.#bench = bench;
  }

  get playing(): boolean {
    return this.#timer !== undefined;
  }

  play(): void {
    this.#timer ??= setInterval(() => {
      if (!this.#ticking) this.#bench.attempt(this.#tick());
    }, tick.real);
  }

  pause(): void {
    clearInterval(this.#timer);
    this.#timer = this.#slept = undefined;
  }

  async #tick(): Promise<void> {
    const { session } = this.#bench;
    const slept = this.#slept;
    const grows = slept && slept.exchange === session.exchanges.at(-1) && slept.seconds < longestSleep;
    const seconds = tick.simulated + (grows ? slept.seconds : 0);
    this.#ticking = true;
    try {
      await this.#bench.run(sleep(seconds), grows ? slept.exchange : undefined);
      const exchange = session.exchanges.at(-1);
      this.#slept = exchange?.command === sleep(seconds) ? { exchange, seconds } : undefined;
    } finally {
      this.#ticking = false;
    }
  }
}
