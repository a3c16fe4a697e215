import { computed, type ComputedRef, inject, type InjectionKey, shallowReactive, shallowRef } from "vue";
import type { Attempt } from "./attempt.ts";
import { challengeIndex, holdsAt, startedChallenge, type StepProgress, stepProgress, stepTag } from "./history.ts";
import { type BerthSandboxElement, type HistoryEntry, tagged, type TaggedCommand } from "./sandbox.ts";
import type { Script } from "./script.ts";

/** What the page asks of the sandbox: a step by its index, or something of the challenge. */
export type Action = number | "start" | "continue" | "solve" | "add goals";

/** One reader's way through a lesson. Its buttons change only the sandbox, and the page follows the sandbox's history. */
export class Playthrough {
  /** The actions that run, or wait their turn. */
  readonly pending = shallowReactive(new Set<Action>());

  readonly #sandbox: () => Promise<BerthSandboxElement>;
  readonly #history = shallowRef<readonly HistoryEntry[]>([]);
  readonly #steps: ComputedRef<StepProgress[]>;
  #turn = Promise.resolve();

  constructor(
    readonly script: Script,
    readonly attempt: Attempt,
    sandbox: () => Promise<BerthSandboxElement>,
  ) {
    this.#sandbox = sandbox;
    this.#steps = computed(() => stepProgress(this.#history.value, script));
  }

  get steps(): StepProgress[] {
    return this.#steps.value;
  }

  /** The action to suggest. */
  get due(): Action | undefined {
    if (this.attempt.setAside) return "continue";
    if (this.attempt.current) return this.attempt.current.gaveUp ? "start" : undefined;
    const next = this.steps.findLastIndex(({ state }) => state !== "waiting") + 1;
    return next < this.steps.length ? next : "start";
  }

  /** Call this whenever the sandbox has changed. */
  follow(): void {
    this.#sandbox()
      .then(async (sandbox) => {
        this.#history.value = sandbox.history;
        if (this.#missingStart(sandbox.history) !== undefined) this.request("add goals");
        await this.attempt.judge(sandbox);
      })
      .catch(leaveToSandbox);
  }

  /** For a change that the sandbox sends no event about. It answers a query only after what it is busy with. */
  followWhenIdle(): void {
    this.#sandbox()
      .then((sandbox) => sandbox.query("echo"))
      .then(() => {
        this.follow();
      })
      .catch(leaveToSandbox);
  }

  /** Actions run in the order of their clicks. A second click on one that has not finished is the same click. */
  request(action: Action): void {
    if (this.pending.has(action)) return;
    this.pending.add(action);
    this.#turn = this.#turn
      .then(async () => this.#perform(action, await this.#sandbox()))
      .catch(leaveToSandbox)
      .finally(() => this.pending.delete(action));
  }

  async #perform(action: Action, sandbox: BerthSandboxElement): Promise<void> {
    if (typeof action === "number") return this.#runUpTo(action, sandbox);
    if (action === "add goals") return this.#addGoals(sandbox);
    if (action === "continue") return this.#continue(sandbox);

    // The steps stay in the history, and so keep their ticks.
    const before = this.#beforeChallenge(sandbox.history);
    const { challenge, solution } = this.script;
    await sandbox.open([
      ...before,
      ...tagged([...backToDefaultNamespace(before), ...challenge.slice(0, -1)], "challenge"),
      this.#start,
      ...(action === "solve" ? tagged(["challenge give-up", ...solution], "solution") : []),
    ]);
  }

  async #continue(sandbox: BerthSandboxElement): Promise<void> {
    const { setAside } = this.attempt;
    if (setAside) await sandbox.open(this.#withSetupTagged(setAside.history));
  }

  /** Sealed, so that the terminal folds its checks away. */
  get #start(): TaggedCommand {
    return { command: this.script.challenge.at(-1) ?? "", tag: "challenge", sealed: true };
  }

  /** Brings the cluster to the end of a step. It runs what is missing up to there, or starts over if the step has run. */
  async #runUpTo(step: number, sandbox: BerthSandboxElement): Promise<void> {
    const { setup } = this.script;
    const progress = () => stepProgress(sandbox.history, this.script);
    if (progress()[step]?.state !== "waiting" || !holdsAt(sandbox.history, 0, setup)) {
      await sandbox.open(this.#setup);
    } else if (challengeIndex(sandbox.history, this.script) !== undefined) {
      await sandbox.open(this.#beforeChallenge(sandbox.history));
    }
    for (const [index, { missing }] of progress().entries()) {
      if (index <= step && missing.length > 0) await sandbox.run(missing.join("\n"), { tag: stepTag(index) });
    }
  }

  /** Work that did not begin with the lesson's setup, such as a dump, has no part in the lesson. */
  #beforeChallenge(history: readonly HistoryEntry[]): TaggedCommand[] {
    const isLesson = holdsAt(history, 0, this.script.setup);
    return isLesson ? this.#withSetupTagged(history.slice(0, challengeIndex(history, this.script))) : this.#setup;
  }

  get #setup(): TaggedCommand[] {
    return tagged(this.script.setup, "setup");
  }

  /** The setup has no tag in the history, and without one it would be opened as the reader's own work. */
  #withSetupTagged(history: readonly TaggedCommand[]): TaggedCommand[] {
    const setup = this.#setup;
    return history.map((each, index) => (each.command === setup[index]?.command ? setup[index] : each));
  }

  /** Where `challenge start` belongs, in a history that has the challenge's setup as the page prints it: without that. */
  #missingStart(history: readonly HistoryEntry[]): number | undefined {
    const index = challengeIndex(history, this.script);
    if (index === undefined) return undefined;
    const place = index + this.script.challenge.length - 1;
    const ran = history[place];
    const isThere = ran && (startedChallenge(ran) || ran.command === this.#start.command);
    return isThere ? undefined : place;
  }

  async #addGoals(sandbox: BerthSandboxElement): Promise<void> {
    const history = this.#withSetupTagged(sandbox.history);
    const place = this.#missingStart(sandbox.history);
    const start = this.#start;
    if (place === history.length) await sandbox.run(start.command, start);
    else if (place !== undefined) await sandbox.open(history.toSpliced(place, 0, start));
  }
}

/** `cluster new` keeps the reader's choice of a namespace, which the new cluster lacks. */
function backToDefaultNamespace(history: TaggedCommand[]): string[] {
  const reset = "kubectl config set-context --current --namespace=default";
  const choice = history.findLast(({ command }) => command.includes("set-context"));
  return choice && choice.command !== reset ? [reset] : [];
}

/** The sandbox tells the reader why it could not start, or did not finish a command. */
function leaveToSandbox(error: unknown): void {
  console.warn(error);
}

export const playthroughKey: InjectionKey<Playthrough> = Symbol("playthrough");

/** Undefined outside a lesson's page, as when the search renders a lesson for its excerpts. */
export function usePlaythrough(): Playthrough | undefined {
  return inject(playthroughKey, undefined);
}
