import type { Exchange, Result } from "../package/index.d.ts";
import type { Subject, View, Viewpoint } from "../protocol.ts";
import { resultOf } from "../result.ts";
import type { LiveFeed } from "./live.ts";
import { Player } from "./player.ts";
import { LinkError } from "./session/link.ts";
import { Session, type Work } from "./session/session.ts";
import { Shelf } from "./session/shelf.ts";
import { type Strings, stringsFor } from "./strings/strings.ts";

export interface Notice {
  tone: "info" | "warning" | "error";
  text: string;
  /** The core's own words, or a link to copy. */
  detail?: string;
  actions?: { label: string; act: () => unknown }[];
}

export type Tab = "terminal" | "editor" | "events";

/** How long work may take before the page shows that it is busy, in milliseconds. */
const patience = 400;

/** The state of one sandbox, and all that changes it. The views are functions of this. */
export class Workbench {
  readonly session: Session;
  /** Only the full page keeps its work. */
  readonly shelf?: Shelf;
  readonly player = new Player(this);
  /** Present once the address has asked for the live view, and still there after a fork. */
  live?: LiveFeed;
  /** The page's scenario. */
  script: string[] = [];
  view?: View;
  viewpoint: Viewpoint = { search: "", page: 0, events: false };
  tab: Tab = "terminal";
  notice?: Notice;
  /** Present during work that takes a while. */
  busy?: { fraction?: number };
  onChange?: (work: Work) => Promise<void>;

  #tasks = 0;
  #hasFailed = false;

  constructor(
    readonly host: HTMLElement,
    readonly linkName: string,
    wasm: ArrayBuffer,
    pageFiles: File[],
    readonly draw: () => void,
  ) {
    if (this.full) this.shelf = new Shelf(`${location.pathname}#${linkName}`);
    this.viewpoint.groupBy = host.getAttribute("group-by") ?? undefined;
    this.session = new Session(wasm, pageFiles, {
      progressed: (fraction) => {
        if (this.busy) this.busy = { fraction };
        this.draw();
      },
      failed: (error) => {
        this.#recover(error);
      },
    });
  }

  get strings(): Strings {
    return stringsFor(this.host.closest("[lang]")?.getAttribute("lang") ?? "");
  }

  get full(): boolean {
    return this.host.hasAttribute("full");
  }

  get #stepwise(): boolean {
    return this.host.hasAttribute("stepwise");
  }

  /** The work that the page starts with. */
  get beginning(): Work {
    return { files: [], commands: this.#stepwise ? [] : this.script };
  }

  /** How many of the script's commands have run, in their order, when the reader steps through it. */
  get stepsTaken(): number {
    if (!this.#stepwise) return this.script.length;
    return this.session.exchanges.reduce((taken, { command }) => taken + Number(command === this.script[taken]), 0);
  }

  async run(text: string, replaced?: Exchange): Promise<Result> {
    const exchanges = await this.#busyWith(this.session.run(text, replaced));
    this.#hasFailed = false;
    await this.#changed();
    for (const exchange of exchanges)
      this.host.dispatchEvent(new CustomEvent("berth-command", { detail: { ...exchange }, ...outward }));
    return resultOf(exchanges);
  }

  async query(text: string): Promise<Result> {
    return resultOf((await this.session.ask("query", { text })).exchanges);
  }

  /** Runs the command that a click stands for, where the user sees it. */
  click(command: string): void {
    this.show("terminal");
    this.attempt(this.run(command));
  }

  /** An event handler that runs a command. */
  clicker(command: string): () => void {
    return () => {
      this.click(command);
    };
  }

  /** An event handler that attempts a task. */
  handler(task: () => unknown): () => void {
    return () => {
      this.attempt(task());
    };
  }

  /** Returns the notes on the work's files. */
  async open(work: Work): Promise<string[]> {
    this.player.pause();
    const notes = await this.#busyWith(this.session.open(work));
    this.viewpoint = { ...this.viewpoint, search: "", page: 0, selected: undefined };
    this.notice = undefined;
    await this.#changed();
    this.host.dispatchEvent(new Event("berth-reset", outward));
    return notes;
  }

  /** Opens other work, and offers the way back. */
  async replace(work: Work, text: string): Promise<void> {
    const earlier = this.session.work;
    const notes = await this.open(work);
    const actions = [
      { label: this.strings.goBack, act: () => (earlier.readOnly ? this.live?.watch() : this.open(earlier)) },
    ];
    this.tell({ tone: "info", text, detail: notes.join("\n"), actions });
  }

  /** The work that a reset leads to. A user's own cluster stays. */
  get afterReset(): Work {
    const { work } = this.session;
    return work.files.length > 0 ? { ...work, commands: [] } : this.beginning;
  }

  async reset(): Promise<void> {
    await this.open(this.afterReset);
  }

  async look(change: Partial<Viewpoint> = {}): Promise<void> {
    this.viewpoint = { ...this.viewpoint, ...change };
    this.view = await this.#busyWith(this.session.ask("view", this.viewpoint));
    this.draw();
  }

  /** Selecting what is selected lets go of it. */
  select(subject?: Subject): void {
    this.attempt(this.look({ selected: subject && this.isSelected(subject) ? undefined : subject }));
  }

  isSelected(subject: Subject): boolean {
    return this.viewpoint.selected !== undefined && isSame(this.viewpoint.selected, subject);
  }

  show(tab: Tab): void {
    this.tab = tab;
    this.draw();
    if (tab === "events") this.attempt(this.look({ events: true }));
  }

  tell(notice?: Notice): void {
    this.notice = notice;
    this.draw();
  }

  /** Lets a task that nobody awaits run, and shows its error. */
  attempt(task: unknown): void {
    Promise.resolve(task).catch((error: unknown) => {
      this.report(error);
    });
  }

  report(error: unknown): void {
    this.player.pause();
    if (error instanceof LinkError) this.tell({ tone: "error", text: this.strings[error.fault] });
    else if (!(error instanceof Error) || error.message === this.notice?.detail) return;
    else if (error.name === "AbortError") this.tell({ tone: "info", text: this.strings.cancelled });
    else this.tell({ tone: "error", text: this.strings.refused, detail: error.message });
  }

  /** For a sandbox that has left its page. Any later use wakes it. */
  suspend(): void {
    this.player.pause();
    this.session.release();
  }

  async #changed(): Promise<void> {
    await Promise.all([this.onChange?.(this.session.work), this.look({ events: this.tab === "events" })]);
  }

  /** A second failure in a row waits for the user, since drawing may be what causes it. */
  #recover(error: Error): void {
    this.player.pause();
    this.tell({ tone: "warning", text: this.strings.recovered, detail: error.message });
    if (!this.#hasFailed) this.attempt(this.look({ selected: undefined }));
    this.#hasFailed = true;
  }

  async #busyWith<Value>(task: Promise<Value>): Promise<Value> {
    this.#tasks++;
    const timer = setTimeout(() => {
      this.busy ??= {};
      this.draw();
    }, patience);
    try {
      return await task;
    } finally {
      clearTimeout(timer);
      if (--this.#tasks === 0) this.busy = undefined;
    }
  }
}

const outward = { bubbles: true, composed: true };

export function isSame(left: Subject, right: Subject): boolean {
  return left.kind === right.kind && left.name === right.name && (left.ns ?? "") === (right.ns ?? "");
}
