import { inject, type InjectionKey, shallowReactive } from "vue";
import type { BerthSandboxElement, Result } from "./sandbox.ts";
import type { Script } from "./script.ts";

/** One reader's way through a lesson: which steps have run, and which goals are met. */
export class Playthrough {
  /** By step, then by command. A step that has not run has no entry. */
  readonly results = shallowReactive(new Map<number, Result[]>());
  readonly met = shallowReactive(new Set<number>());
  readonly state = shallowReactive({ next: 0, busy: false });

  constructor(
    readonly script: Script,
    private readonly sandbox: () => Promise<BerthSandboxElement>,
  ) {}

  get challenge(): number {
    return this.script.steps.length - 2;
  }

  get isChallenged(): boolean {
    return this.state.next > this.challenge;
  }

  get isSolved(): boolean {
    return this.met.size === this.script.goals.length;
  }

  /** Brings the cluster to the end of a step, going back or catching up first if need be. */
  async play(step: number): Promise<void> {
    if (this.state.busy) return;
    this.state.busy = true;
    try {
      const sandbox = await this.sandbox();
      if (step >= this.challenge) this.rewind(this.challenge);
      else if (step < this.state.next) await sandbox.reset();
      while (this.state.next <= step) await this.runNext(sandbox);
      await this.check();
    } finally {
      this.state.busy = false;
    }
  }

  rewind(step: number): void {
    this.state.next = step;
    this.met.clear();
    for (const done of this.results.keys()) if (done >= step) this.results.delete(done);
  }

  /** Each goal is asked of a copy of the cluster, so it may try things out. */
  async check(): Promise<void> {
    if (!this.isChallenged) return;
    const sandbox = await this.sandbox();
    const results = await Promise.all(this.script.goals.map((goal) => sandbox.query(goal)));
    this.met.clear();
    for (const [goal, { status }] of results.entries()) if (status === 0) this.met.add(goal);
  }

  private async runNext(sandbox: BerthSandboxElement): Promise<void> {
    const results: Result[] = [];
    for (const command of this.script.steps[this.state.next] ?? []) results.push(await sandbox.run(command));
    this.results.set(this.state.next++, results);
  }
}

export const playthroughKey: InjectionKey<Playthrough> = Symbol("playthrough");

export function usePlaythrough(): Playthrough {
  const playthrough = inject(playthroughKey);
  if (!playthrough) throw new Error("this component belongs in a lesson");
  return playthrough;
}
