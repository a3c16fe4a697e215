import type { ResetCause } from "../package/element.d.ts";
import type { Result } from "../package/index.d.ts";
import type { PageExchange, Picture, Subject, View, Viewpoint } from "../protocol.ts";
import { resultOf } from "../result.ts";
import { type Language, languageFor } from "../wording/catalogue.ts";
import { Desk } from "./editor/desk.ts";
import { Keeper } from "./keeping/keeper.ts";
import { keep, type Kept, pageOf } from "./keeping/kept.ts";
import { Player } from "./player.ts";
import { Queue } from "./queue.ts";
import { isCancel } from "./session/engine.ts";
import { LinkError } from "./session/link.ts";
import { Session } from "./session/session.ts";
import { inferred } from "./session/version.ts";
import { isSameWork, type Marks, publicly, type Turn, type Work } from "./session/work.ts";
import { languageOf } from "./strings/language.ts";
import { type Strings, stringsFor } from "./strings/strings.ts";

/** A notice ends with the next command that changes anything. Its words are looked up at each drawing. */
export interface Notice {
  tone: "info" | "warning" | "error";
  text: Words;
  /** The core's own words, or a link to copy. */
  detail?: string;
  actions?: Action[];
  /** It stays true while the host page runs commands, so only the reader's end it. */
  outlivesPage?: boolean;
}

export interface Action {
  label: Words;
  act: () => unknown;
}

export type Words = (strings: Strings) => string;

/** Something that covers the picture until it is closed. */
export interface Sheet {
  title: Words;
  content: () => unknown;
}

export type Tab = "terminal" | "editor" | "events";

/** The mirror of a real cluster. */
export interface Live {
  /** With a `cause`, the picture is the last one that could be had. */
  status: { state: "connecting" | "current" | "stale"; cause?: string };
  /** Shows the cluster, and follows it until other work is opened. */
  watch(): Promise<void>;
  /** Opens a copy that is the user's to change. */
  fork(): Promise<void>;
}

/** What a question is about: nodes by name, or all that have a label. */
export type Target = { nodes: string[] } | { label: string };

/** The views of a large cluster, and of questions about it. They are loaded when they are first used. */
export interface Operator {
  overview(picture: Picture): unknown;
  /** Absent while it is closed. */
  panel(): unknown;
  /** What stands above the picture while that shows a moment of a what-if. */
  banner(): unknown;
  /** The cards as they would be at that moment. */
  previewOf(picture: Picture): Picture;
  /** Whether the panel points to this node. */
  marks(node: string): boolean;
  /** Returns whether it took the click, as it does while nodes are being chosen. */
  choose(node: string): boolean;
  /** Opens the panel, and asks `command` if there is one. */
  open(command?: string): void;
  whatIf(action: "drain" | "fail", target: Target): void;
  /** Closes the panel, and gives up any question that is running. */
  close(): void;
}

/** How long work may take before the page shows that it is busy, in milliseconds. */
const patience = 400;

/** The state of one sandbox, and all that changes it. The views are functions of this. */
export class Workbench {
  readonly session: Session;
  readonly keeper: Keeper;
  readonly desk = new Desk();
  readonly player = new Player(this);
  /** Commands and changes of cluster wait here, so that each sees all that was asked for before it. */
  readonly turns = new Queue();
  /** Present once the address has asked for the live view, and still there after a fork. */
  live?: Live;
  /** The page's scenario. */
  script: string[] = [];
  /** The element's `kubernetes-version`. */
  givenVersion?: string;
  /** What the page's own work starts on. */
  pageVersion = inferred;
  view?: View;
  viewpoint: Viewpoint = { search: "", page: 0, events: false, overview: true };
  operator?: Operator;
  /** A small sandbox shows the field for a search only on request. */
  isSearching = false;
  tab: Tab = "terminal";
  notice?: Notice;
  sheet?: Sheet;
  /** Why the browser does not store the work. It is told once, and shows until it is closed. */
  unsaved?: { cause: string; isRead: boolean };
  /** Present during work that takes a while. */
  busy?: { fraction?: number };
  /** How often the cluster has been replaced. */
  openings = 0;
  /** How often it has changed. */
  changes = 0;
  /** Called when the work is no longer what the page opened with. */
  onChange?: () => void;
  /** Called for a command that has just run, and not for one that is replayed. */
  onExchange?: (exchange: PageExchange) => void;

  #tasks = 0;
  #hasFailed = false;
  #isSearchWaiting = false;
  readonly #searches = new Queue();

  constructor(
    readonly host: HTMLElement,
    readonly linkName: string,
    wasm: ArrayBuffer,
    pageFiles: File[],
    readonly draw: () => void,
  ) {
    const name = host.getAttribute("keep") || `${pageOf(location.pathname)}#${linkName}`;
    this.keeper = new Keeper(this.full || host.hasAttribute("keep") ? name : undefined, (error) => {
      this.unsaved ??= { cause: String(error), isRead: false };
      this.draw();
    });
    this.viewpoint.groupBy = host.getAttribute("group-by") ?? undefined;
    this.session = new Session(wasm, pageFiles, this.#language, {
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
    return stringsFor(this.host);
  }

  get #language(): Language {
    return languageFor(languageOf(this.host));
  }

  get full(): boolean {
    return this.host.hasAttribute("full");
  }

  get #stepwise(): boolean {
    return this.host.hasAttribute("stepwise");
  }

  /** The work that the page starts with. */
  get beginning(): Work {
    const played = this.#stepwise ? [] : this.script;
    return { files: [], steps: played.map((command) => ({ command, by: "page" })), version: this.pageVersion };
  }

  /** How many of the script's commands have run, in their order, when the reader steps through it. */
  get stepsTaken(): number {
    if (!this.#stepwise) return this.script.length;
    return this.session.entries.reduce((taken, { command }) => taken + Number(command === this.script[taken]), 0);
  }

  async run(command: string, marks: Marks = {}): Promise<Result> {
    return resultOf(await this.runInTurn(() => ({ step: { command, ...marks } })));
  }

  /** Runs what `choose` gives once all earlier commands are done, for a command that depends on them. */
  runInTurn(choose: () => Turn | undefined): Promise<PageExchange[]> {
    return this.turns.add(() => {
      const turn = choose();
      return turn ? this.#run(turn) : [];
    });
  }

  async query(text: string): Promise<Result> {
    return resultOf((await this.turns.add(() => this.session.ask("query", { text }))).exchanges);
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

  /**
   * Replaces the cluster, and lets `keepIt` tell the keeper. If the work cannot be opened, nothing has changed.
   * The caller has the turn.
   */
  async open(work: Work, cause: ResetCause, keepIt: () => unknown): Promise<void> {
    this.player.pause();
    await this.#busyWith(this.session.open(work));
    // Its answers are about the cluster that has gone.
    this.operator?.close();
    this.operator = undefined;
    this.viewpoint = {
      ...this.viewpoint,
      search: "",
      page: 0,
      selected: undefined,
      workload: undefined,
      colourBy: undefined,
    };
    this.notice = undefined;
    this.sheet = undefined;
    this.openings++;
    this.onChange?.();
    // What shows should survive a reload, but the picture does not wait for a large dump to be stored.
    const kept = Promise.resolve(keepIt());
    await Promise.race([kept, new Promise((resolve) => setTimeout(resolve, patience))]);
    await Promise.all([kept, this.#lookAtChange()]);
    this.host.dispatchEvent(new CustomEvent("berth-reset", { detail: { cause }, ...outward }));
  }

  /** The work and the editor's texts, just after other work was opened. */
  opened(): Kept {
    const { work } = this.session;
    return keep(work, this.desk.drafts, isSameWork(work, this.beginning));
  }

  /** Keeps the work and the editor's texts as they are now. */
  save(): void {
    this.onChange?.();
    void this.keeper.save(keep(this.session.work, this.desk.drafts), this.keeper.current);
  }

  async look(change: Partial<Viewpoint> = {}): Promise<void> {
    this.viewpoint = { ...this.viewpoint, ...change };
    this.view = await this.#busyWith(this.session.ask("view", this.viewpoint));
    this.draw();
  }

  /** Draws everything in the language that the element now has. */
  async followLanguage(): Promise<void> {
    // Drawing may ask the core for words, so the core is told first.
    const speaking = this.#busyWith(this.session.speak(this.#language));
    this.draw();
    const isChanged = await speaking;
    if (isChanged && this.view) await this.look();
  }

  /** Keys that come while the core is searching are taken together. */
  search(search: string): Promise<void> {
    this.viewpoint = { ...this.viewpoint, search, page: 0, selected: undefined };
    const isQueued = this.#isSearchWaiting;
    this.#isSearchWaiting = true;
    return this.#searches.add(async () => {
      if (isQueued) return;
      this.#isSearchWaiting = false;
      await this.look();
    });
  }

  /** Selecting what is selected lets go of it. */
  select(subject?: Subject): void {
    this.attempt(this.look({ selected: subject && this.isSelected(subject) ? undefined : subject }));
  }

  clickNode(name: string): void {
    if (!this.operator?.choose(name)) this.select({ kind: "Node", name });
  }

  isSelected(subject: Subject): boolean {
    return this.viewpoint.selected !== undefined && isSame(this.viewpoint.selected, subject);
  }

  show(tab: Tab): void {
    this.tab = tab;
    this.draw();
    if (tab === "events") this.attempt(this.look({ events: true }));
  }

  /** Puts the focus on a part of the sandbox that is drawn. */
  focus(selector: string): void {
    this.host.shadowRoot?.querySelector<HTMLElement>(selector)?.focus({ preventScroll: true });
  }

  /** Shows the terminal, ready for the next command. */
  prompt(): void {
    this.show("terminal");
    this.focus(".prompt textarea");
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
    if (error instanceof LinkError) this.tell({ tone: "error", text: (strings) => strings[error.fault] });
    else if (!(error instanceof Error) || error.message === this.notice?.detail) return;
    else if (isCancel(error)) this.tell({ tone: "info", text: (strings) => strings.cancelled });
    else this.tell({ tone: "error", text: (strings) => strings.refused, detail: error.message });
  }

  async #run({ step, replacesLast }: Turn): Promise<PageExchange[]> {
    const { notice } = this;
    const entries = await this.#busyWith(this.session.run(step, replacesLast));
    this.#hasFailed = false;
    const isOutlived = step.by === "clock" || (step.by === "page" && notice?.outlivesPage);
    if (this.notice === notice && !isOutlived && entries.some(({ question }) => !question)) this.notice = undefined;
    if (entries.some(({ question }) => !question)) this.changes++;
    for (const entry of entries) this.onExchange?.(entry);
    this.save();
    await this.#lookAtChange();
    for (const entry of entries) {
      this.host.dispatchEvent(new CustomEvent("berth-command", { detail: publicly(entry), ...outward }));
    }
    return entries;
  }

  /** It is too late to cancel the change. Cancel gives up only the selection, whose details may be what is slow. */
  async #lookAtChange(): Promise<void> {
    try {
      await this.look({ events: this.tab === "events" });
    } catch (error) {
      if (!isCancel(error)) throw error;
      await this.look({ selected: undefined });
    }
  }

  /** A second failure in a row waits for the user, since drawing may be what causes it. */
  #recover(error: Error): void {
    this.player.pause();
    this.tell({ tone: "warning", text: (strings) => strings.recovered, detail: error.message });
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
