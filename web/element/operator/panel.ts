// The panel beside the picture, with a tab for each kind of question.
import { keyed } from "lit/directives/keyed.js";
import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Point } from "../../answers.ts";
import { questions } from "../commands.ts";
import { button, icon, rove, tool } from "../views/parts.ts";
import { goTo } from "../views/search.ts";
import type { Workbench } from "../workbench.ts";
import { answerView } from "./answer.ts";
import { labelKeyOf } from "./groupings.ts";
import { Inquiry } from "./inquiry.ts";
import type { Reading, Scene } from "./reading.ts";
import { WhatIf } from "./what-if.ts";
import { spanOf, wordsFor } from "./words.ts";

const commands = { check: questions.check, survive: questions.survive, autoscale: "autoscale", plan: "plan" };
type Question = keyof typeof commands;
type Tab = "whatIf" | Question;
const tabs = ["whatIf", ...Object.keys(commands)] as Tab[];

/** On a cluster of no more nodes than this, a question is asked as soon as its tab is shown. */
const fewNodes = 24;
const longSeconds = 5;

export class Panel {
  /** Absent while it is closed. */
  tab?: Tab;
  readonly whatIf: WhatIf;

  readonly #bench: Workbench;
  readonly #inquiries = new Map<Question, Inquiry>();

  constructor(bench: Workbench) {
    this.#bench = bench;
    this.whatIf = new WhatIf(bench);
  }

  /** The answer on the screen. */
  get reading(): Reading | undefined {
    return (this.tab === "whatIf" ? this.whatIf.trial?.reading : undefined) ?? this.#inquiry?.reading;
  }

  get #inquiry(): Inquiry | undefined {
    return this.tab === "whatIf" ? this.whatIf.inquiry : this.tab && this.#inquiries.get(this.tab);
  }

  show(tab: Tab): void {
    this.reading?.playback?.seek();
    this.tab = tab;
    const isQuick = (this.#bench.view?.picture.nodeCount ?? 0) <= fewNodes;
    if (tab !== "whatIf" && isQuick && (this.#inquiry?.isStale ?? true)) this.ask(commands[tab]);
    this.#bench.draw();
  }

  ask(command: string): void {
    this.reading?.playback?.seek();
    const question = (Object.keys(commands) as Question[]).find((each) => command.startsWith(commands[each]));
    this.tab = question ?? "whatIf";
    if (question) {
      this.#inquiry?.stop();
      this.#inquiries.set(question, new Inquiry(this.#bench, command));
    } else {
      this.whatIf.ask(command);
    }
    this.#bench.draw();
  }

  close(): void {
    this.whatIf.stop();
    for (const inquiry of this.#inquiries.values()) inquiry.stop();
    this.tab = undefined;
    this.#bench.draw();
  }

  view(tab: Tab): TemplateResult {
    const bench = this.#bench;
    const words = wordsFor(bench.strings);
    const close = () => {
      this.close();
      bench.focus(".controls > .button:last-child");
    };
    // In a field, Escape clears the text.
    const onKey = (event: KeyboardEvent) => {
      if (event.key === "Escape" && !(event.target as Element).matches("[type=search]")) close();
    };
    const tabButton = (each: Tab) =>
      html`<button aria-pressed=${each === tab} tabindex=${each === tab ? 0 : -1} @click=${this.show.bind(this, each)}>
        ${words.tabs[each]}
      </button>`;
    return html`<div
      class="inspector panel"
      role="group"
      aria-label=${words.questions}
      tabindex="-1"
      @click=${this.#keepFocus}
      @keydown=${onKey}
    >
      <div class="panel-head">
        <div class="switch" @keydown=${rove}>${tabs.map(tabButton)}</div>
        ${tool("close", bench.strings.close, close)}
      </div>
      ${keyed(this.reading ?? tab, html`<div class="panel-body" tabindex="0" role="group" aria-label=${words.tabs[tab]}>${this.#body(tab)}</div>`)}
      ${tab === "whatIf" ? this.whatIf.applyBar(this.close.bind(this)) : nothing}
    </div>`;
  }

  /** Most buttons here go once they are clicked, and would leave the keyboard nowhere. */
  readonly #keepFocus = (event: Event) => {
    if (!(event.composedPath()[0] as Node).isConnected) this.#bench.focus(".panel");
  };

  #body(tab: Tab): unknown[] {
    const inquiry = this.#inquiry;
    const words = wordsFor(this.#bench.strings);
    if (!inquiry)
      return tab === "whatIf" ? this.whatIf.chooser() : [html`<p>${words.purposes[tab]}</p>`, this.#askers(tab)];
    const { reading } = this;
    const { way, trial } = tab === "whatIf" ? this.whatIf : {};
    return [
      html`<div class="question">
        <code title=${inquiry.command}>${inquiry.command}</code>
        ${tab === "whatIf" && !inquiry.isRunning ? button(words.change, this.whatIf.change.bind(this.whatIf)) : nothing}
      </div>`,
      this.#status(trial ?? inquiry, inquiry),
      way && trial?.reading ? html`<p><b>${words.withWayOut(way.description)}</b></p>` : nothing,
      reading ? answerView(this.#scene(reading, inquiry)) : nothing,
      tab === "plan" && !inquiry.isRunning ? this.#askers(tab) : nothing,
    ];
  }

  #askers(question: Question): TemplateResult {
    const words = wordsFor(this.#bench.strings);
    const surviving = (what: "node" | "zone") =>
      button(words.surviving[what], this.ask.bind(this, `plan --survive ${what}`));
    return html`<div class="buttons">
      ${button([icon("play"), words.ask], this.ask.bind(this, commands[question]), { primary: true })}
      ${question === "plan" ? [surviving("node"), surviving("zone")] : nothing}
    </div>`;
  }

  #status(latest: Inquiry, first: Inquiry): TemplateResult | typeof nothing {
    const { strings } = this.#bench;
    const words = wordsFor(strings);
    if (latest.isRunning) {
      return html`<div class="state" role="status">
        <p>${words.onACopy} <span class="hint" aria-hidden="true">${spanOf(words, latest.seconds)}</span></p>
        <progress aria-label=${strings.working} value=${latest.progress ?? nothing}></progress>
        ${button(strings.cancel, latest.stop.bind(latest))}
        ${latest.seconds > longSeconds ? html`<p class="hint">${words.takesLong}</p>` : nothing}
      </div>`;
    }
    if (latest.reading && !first.isStale && !first.isInOtherLanguage) return nothing;
    const outdated = first.isStale ? words.stale : words.inOtherLanguage;
    return html`<div class="state" role="status">
      <p class="lines">${latest.refusal ?? (latest.reading ? outdated : strings.cancelled)}</p>
      ${button(words.askAgain, this.ask.bind(this, first.command))}
    </div>`;
  }

  #scene(reading: Reading, first: Inquiry): Scene {
    const bench = this.#bench;
    const { strings } = bench;
    const { whatIf } = this;
    const answer = first.reading?.answer;
    const play = ({ name, nodes }: Point) => {
      const key = name.startsWith("zone ") ? labelKeyOf(bench, "zone") : undefined;
      this.show("whatIf");
      whatIf.choose(key === undefined ? { nodes } : { label: `${key}=${name.slice("zone ".length)}` });
      whatIf.act("fail");
    };
    const sandbox = {
      goTo: goTo.bind(undefined, bench),
      run: bench.session.readOnly ? undefined : bench.click.bind(bench),
      play,
      ways: answer && "waysOut" in answer ? answer.waysOut : undefined,
      chosenWay: whatIf.way,
      tryWay: whatIf.tryWay.bind(whatIf),
    };
    return { reading, strings, words: wordsFor(strings), sandbox };
  }
}
