// One answer on the screen, and the pieces that its views share. They know of no sandbox, so a report has them too.
import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Answer, Point, Severity, WayOut } from "../../answers.ts";
import type { Subject } from "../../protocol.ts";
import type { Strings } from "../strings/strings.ts";
import { icon, type Icon, section } from "../views/parts.ts";
import { withCode } from "../views/unknown.ts";
import { Playback } from "./playback.ts";
import { subjectOf } from "./timeline.ts";
import type { OperatorWords } from "./words.ts";

export class Reading {
  readonly playback?: Playback;
  /** The nodes that it points to in the picture, and the button that did so. */
  marked: { nodes: ReadonlySet<string>; by?: unknown } = { nodes: new Set() };
  /** Of the charts. */
  filter = "";
  /** How many rows of each list the reader has asked to see. */
  readonly lengths = new Map<unknown, number>();

  constructor(
    readonly answer: Answer,
    readonly draw: () => void,
  ) {
    if ("timeline" in answer) this.playback = new Playback(answer.timeline, draw);
  }
}

export interface Scene {
  reading: Reading;
  strings: Strings;
  words: OperatorWords;
  /** Absent in a report. */
  sandbox?: {
    goTo(subject: Subject): void;
    /** Absent where the cluster cannot be changed. */
    run?: (command: string) => void;
    play(point: Point): void;
    /** Those of the first answer, which stay while one of them is tried. */
    ways?: WayOut[];
    chosenWay?: WayOut;
    tryWay(way: WayOut): void;
  };
}

/** The first few rows, and a button for more. `key` names the list. `total` counts rows that the core left out too. */
export function some<Item>(
  { reading, words, strings }: Scene,
  key: unknown,
  items: Item[],
  row: (item: Item) => unknown,
  { first = 4, total = items.length } = {},
): unknown[] {
  const length = reading.lengths.get(key) ?? first;
  const showMore = () => {
    reading.lengths.set(key, length + 20);
    reading.draw();
  };
  const rest = total > items.length ? html`<p class="hint">${strings.more(total - items.length)}</p>` : nothing;
  return [
    items.slice(0, length).map(row),
    length < items.length
      ? html`<button class="link more" @click=${showMore}>${words.showMore(total - length)}</button>`
      : rest,
  ];
}

/** A section of `some` rows, or nothing if there are none. */
export function listing<Item>(
  scene: Scene,
  title: string,
  items: Item[],
  row: (item: Item) => unknown,
  options?: { first?: number; total?: number },
): TemplateResult | typeof nothing {
  return items.length === 0 ? nothing : section(title, html`${some(scene, title, items, row, options)}`);
}

/** Some answers speak of "the control plane" where others have an object's title. */
function isObject(title: string): boolean {
  return /^[A-Z]/.test(title);
}

/** `title` is as in "Deployment default/web". */
export function objectLink({ sandbox }: Scene, title: string): TemplateResult {
  const subject = subjectOf(title);
  const text = title.slice(subject.kind.length + 1);
  if (!isObject(title)) return html`<span>${title}</span>`;
  const goTo = () => {
    sandbox?.goTo(subject);
  };
  return sandbox
    ? html`<button class="link" title=${title} @click=${goTo}>${text}</button>`
    : html`<span title=${title}>${text}</span>`;
}

/** `text` with a link where it names the object, or else before it. */
export function withLink(scene: Scene, text: string, title: string): unknown[] {
  const id = title.slice(title.indexOf(" ") + 1);
  if (!isObject(title)) return [text];
  // A pod's name starts with its workload's.
  const at = `${text} `.replace(/[,:;，：；。]/g, " ").indexOf(` ${id} `) + 1;
  const link = objectLink(scene, title);
  return at > 0 ? [text.slice(0, at), link, text.slice(at + id.length)] : [link, " ", text];
}

export function objectLinks(scene: Scene, key: unknown, titles: string[], total = titles.length): TemplateResult {
  return html`<div class="links">
    ${some(scene, key, titles, (title) => objectLink(scene, title), { first: 3, total })}
  </div>`;
}

/** Pods of which the same is said. The first names the list. */
export function podLinks(scene: Scene, pods: NonEmpty<{ pod: string }>): TemplateResult {
  const titles = pods.map(({ pod }) => `Pod ${pod}`);
  return objectLinks(scene, pods[0], titles);
}

/** Marks nodes in the picture. */
export function marker({ reading, words }: Scene, by: unknown, nodes: string[] = []): TemplateResult | typeof nothing {
  if (nodes.length === 0) return nothing;
  const isOn = reading.marked.by === by;
  const toggle = () => {
    reading.marked = isOn ? { nodes: new Set() } : { nodes: new Set(nodes), by };
    reading.draw();
  };
  return html`<button class="button" aria-pressed=${isOn} @click=${toggle}>${words.showNodes(nodes.length)}</button>`;
}

type Tone = "good" | "warn" | "bad" | "plain";

const toneIcons: Record<Tone, Icon> = { good: "check", warn: "help", bad: "alert", plain: "tag" };

export function toneOf(verdict: string): Tone {
  if (verdict === "unknown") return "warn";
  return verdict === "safe" || verdict === "yes" ? "good" : "bad";
}

export function severityBadge({ words }: Scene, severity: Severity): TemplateResult {
  return badge(({ error: "bad", warning: "warn", note: "plain" } as const)[severity], words.severities[severity]);
}

export function remark(text: string): TemplateResult {
  return html`<p class="hint lines">${withCode(text)}</p>`;
}

export function badge(tone: Tone, text: string): TemplateResult {
  return html`<b class="badge" data-tone=${tone}>${icon(toneIcons[tone])}${text}</b>`;
}

export type NonEmpty<Item> = [Item, ...Item[]];

/** Groups in the order of their size. */
export function groupsOf<Item>(items: Item[], keyOf: (item: Item) => string): NonEmpty<Item>[] {
  const groups = new Map<string, NonEmpty<Item>>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()].sort((left, right) => right.length - left.length);
}
