// The what-if tab: the nodes that are chosen, the action, and the way out that is being tried.
import { html, nothing, type TemplateResult } from "lit/html.js";
import type { WayOut } from "../../answers.ts";
import { button, icon, section, tool } from "../views/parts.ts";
import type { Target, Workbench } from "../workbench.ts";
import { actions, commandOf, type NodeAction, questionOf } from "./actions.ts";
import { groupings } from "./groupings.ts";
import { Inquiry } from "./inquiry.ts";
import { wordsFor } from "./words.ts";

const mostGroups = 24;

export class WhatIf {
  /** The chosen nodes that the picture has. */
  members: ReadonlySet<string> = new Set();
  /** Absent while the reader chooses. */
  inquiry?: Inquiry;
  way?: WayOut;
  /** The same question after `way`. The core cannot be asked that of the live view, or with commands after the action. */
  trial?: Inquiry;

  readonly #bench: Workbench;
  #target: Target = { nodes: [] };
  /** Absent for a question that was typed. */
  #action?: NodeAction;

  constructor(bench: Workbench) {
    this.#bench = bench;
  }

  choose(target: Target): void {
    this.stop();
    this.inquiry = undefined;
    this.#target = target;
    const group = "label" in target ? this.#groups().find(({ label }) => label === target.label) : target;
    this.members = new Set(group?.nodes);
    this.#bench.draw();
  }

  toggle(node: string): void {
    const nodes = "nodes" in this.#target ? this.#target.nodes : [];
    this.choose({ nodes: nodes.includes(node) ? nodes.filter((each) => each !== node) : [...nodes, node] });
  }

  act(action: NodeAction): void {
    this.ask(questionOf(action, this.#target), action);
  }

  ask(command: string, action = command === this.inquiry?.command ? this.#action : undefined): void {
    this.stop();
    if (!action) this.choose({ nodes: [] });
    this.#action = action;
    this.inquiry = new Inquiry(this.#bench, command);
    this.#bench.draw();
  }

  /** Choosing the chosen one lets go of it. */
  tryWay(way: WayOut): void {
    const next = way === this.way ? undefined : way;
    this.stop();
    this.way = next;
    if (next?.after.length === 0 && this.inquiry && !this.#bench.session.readOnly)
      this.trial = new Inquiry(this.#bench, this.inquiry.command, next.before);
    this.#bench.draw();
  }

  stop(): void {
    this.inquiry?.stop();
    this.trial?.stop();
    this.way = undefined;
    this.trial = undefined;
  }

  change(): void {
    this.choose(this.#target);
  }

  /** What carries out the action and its way out. */
  get commands(): string[] {
    const { before = [], after = [] } = this.way ?? {};
    return [...before, ...(this.#action ? [commandOf(this.#action, this.#target), ...after] : [])];
  }

  chooser(): unknown[] {
    const bench = this.#bench;
    const { strings } = bench;
    const words = wordsFor(strings);
    const target = this.#target;
    const nodes = "nodes" in target ? target.nodes : [];
    const isChosen = "label" in target || nodes.length > 0;
    const chip = (node: string) =>
      html`<span class="tag"
        ><span>${node}</span>${tool("close", strings.remove(node), this.toggle.bind(this, node))}</span
      >`;
    const group = ({ label, value, size }: Group) =>
      html`<button
        class="button"
        aria-pressed=${"label" in target && target.label === label}
        @click=${this.choose.bind(this, { label })}
      >
        ${value} <span class="hint">${strings.nodeCount(size)}</span>
      </button>`;
    const action = (name: NodeAction) =>
      html`<button class="offer" ?disabled=${!isChosen} @click=${this.act.bind(this, name)}>
        ${icon("play")}<b>${words.actions[name][0]}</b><span class="hint">${words.actions[name][1]}</span>
      </button>`;
    return [
      section(
        words.whichNodes,
        html`<p>${words.chooseHint}</p>
          ${groupings(bench)}
          <div class="buttons">${this.#groups().slice(0, mostGroups).map(group)}</div>
          <div class="tags">${nodes.map(chip)}</div>`,
      ),
      section(words.whatHappens, html`${actions.map(action)}`),
    ];
  }

  applyBar(onApplied: () => void): TemplateResult | typeof nothing {
    const bench = this.#bench;
    const words = wordsFor(bench.strings);
    const text = this.commands.join("\n");
    if (text === "" || bench.session.readOnly || !this.inquiry?.reading || this.inquiry.isStale) return nothing;
    const apply = () => {
      onApplied();
      this.choose({ nodes: [] });
      bench.click(text);
    };
    return html`<div class="apply">
      <span class="hint">${words.unchanged}</span>${button(words.apply, apply, { title: text, primary: true })}
    </div>`;
  }

  #groups(): Group[] {
    const picture = this.#bench.view?.picture;
    const all =
      picture?.overview?.map(({ value, tiles }) => ({ value, size: tiles.length, nodes: tiles })) ??
      picture?.groups ??
      [];
    return all.flatMap(({ value, size, nodes }) =>
      value === undefined
        ? []
        : [{ value, size, label: `${picture?.groupBy ?? ""}=${value}`, nodes: nodes.map(({ name }) => name) }],
    );
  }
}

interface Group {
  label: string;
  value: string;
  size: number;
  nodes: string[];
}
