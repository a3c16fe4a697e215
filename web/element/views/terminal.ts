import { guard } from "lit/directives/guard.js";
import { createRef, ref } from "lit/directives/ref.js";
import { repeat } from "lit/directives/repeat.js";
import { html, nothing, type TemplateResult } from "lit/html.js";
import { answerStatus } from "../../protocol.ts";
import { mostManifestBytes } from "../intake.ts";
import { startsAsManifests, takePaste } from "../pasting.ts";
import { Queue } from "../queue.ts";
import type { Entry } from "../session/work.ts";
import type { Workbench } from "../workbench.ts";
import { asker } from "./asking.ts";
import { button } from "./parts.ts";
import { unknown } from "./unknown.ts";

const mostShown = 200;
const mostCandidates = 60;
/** A command of more lines than this is folded. */
const mostLines = 16;
/** A question whose answer is prose, with the verdict on its first line, and has a view. */
const withView = /^(what-if (?!fit|version)|(check|autoscale|plan)\b)(?!.* (-o|--output|-h|--help))[^|;&<>#\n]*$/;

/** No monospaced font here has Chinese, so its characters are spaced out to the two columns that tables give them. */
function onGrid(text: string): unknown[] {
  const parts = text.split(/([\u3000-\u9fff\uff01-\uff60]+)/);
  return parts.map((part, at) => (at % 2 === 0 ? part : html`<span class="wide">${part}</span>`));
}

/** A transcript above a plain text field, so that input methods, selection and screen readers all work. */
export class Terminal {
  readonly #bench: Workbench;
  readonly #screen = createRef<HTMLElement>();
  readonly #field = createRef<HTMLTextAreaElement>();
  #candidates: string[] = [];
  /** While the history is walked: how far back, and what had been typed. */
  #recalled?: { back: number; draft: string };
  /** The last command that was scrolled to. The clock's never is. */
  #followed?: Entry;
  #wasAtEnd = false;
  /** While pasted text is at the prompt and is still being read: whether it turns out to be more than commands. */
  #reading?: Promise<boolean>;
  /** Entered lines wait here, since what a line means depends on whether those before it finished a command. */
  readonly #lines = new Queue();
  #linesWaiting = 0;
  /** The start of a command whose next line is already waiting. With no line waiting, it is in the field instead. */
  #opening = "";

  constructor(bench: Workbench) {
    this.#bench = bench;
  }

  view(): TemplateResult {
    const { strings, session, player } = this.#bench;
    this.#wasAtEnd = player.playing && this.#isAtEnd();
    const entry = (exchange: Entry) => guard([exchange, strings], () => this.#entry(exchange));
    return html`<div class="terminal" ${ref(this.#screen)} @click=${this.#focusOnBlank}>
      <div role="log" aria-label=${strings.output} aria-live=${player.playing ? "off" : "polite"}>
        ${repeat(session.entries.slice(-mostShown), (exchange) => exchange, entry)}
      </div>
      <div class="prompt">
        <textarea
          ${ref(this.#field)}
          rows="1"
          aria-label=${strings.command}
          placeholder=${strings.terminalHint}
          autocomplete="off"
          autocapitalize="off"
          autocorrect="off"
          spellcheck="false"
          enterkeyhint="send"
          @keydown=${this.#onKey}
          @input=${this.#onInput}
        ></textarea>
      </div>
      <p class="candidates" aria-live="polite">${this.#candidates.map((word) => html`<span>${word} </span>`)}</p>
    </div>`;
  }

  /** Puts back what was at the prompt when the page was left. Call this once the prompt is drawn. */
  restore(): void {
    const { promptText } = this.#bench.keeper;
    if (promptText !== "") this.#set(promptText);
  }

  /** Scrolls to a new command. A long answer to a click or to a question is shown from its start, where the verdict is. */
  follow(): void {
    if (this.#bench.tab !== "terminal" || !this.#screen.value) return;
    if (this.#wasAtEnd) this.#scrollToEnd();
    const last = this.#bench.session.entries.findLast(({ by }) => by !== "clock");
    if (last === this.#followed) return;
    this.#followed = last;
    this.#scrollToEnd();
    const screen = this.#screen.value;
    const entry = screen.querySelector(".exchange:last-of-type");
    if (!entry || (screen.matches(":focus-within") && !entry.hasAttribute("data-answer"))) return;
    screen.scrollBy(0, Math.min(0, entry.getBoundingClientRect().top - screen.getBoundingClientRect().top));
  }

  /** Commands stay at the prompt, to be run by Enter. They show at once, since Enter may be the very next key. */
  paste(pasted: string): void {
    const bench = this.#bench;
    const text = pasted.replace(/\r\n?/g, "\n");
    const typed = () => this.#field.value?.value ?? "";
    const toPrompt = () => {
      bench.prompt();
      this.#set(typed() + text);
    };
    bench.sheet = undefined;
    const isShown = text.length <= mostManifestBytes && !startsAsManifests(text);
    if (isShown) toPrompt();
    const read = async () => {
      try {
        const isTaken = await takePaste(bench, { text, toPrompt });
        if (isTaken && isShown) this.#set(typed().replace(text, ""));
        if (!isTaken && !isShown) toPrompt();
        return isTaken;
      } finally {
        this.#reading = undefined;
      }
    };
    const reading = read();
    this.#reading = isShown ? reading : undefined;
    bench.attempt(reading);
  }

  #entry({ command, output, status, sealed, gaps }: Entry): TemplateResult {
    const { strings } = this.#bench;
    const [first, ...rest] = command.split("\n");
    const folded = rest.length > (sealed ? 0 : mostLines);
    const isUnknown = status === answerStatus.unknown;
    const isFailed = status !== 0 && status !== answerStatus.no && !isUnknown;
    const isAnswer = !isFailed && withView.test(command);
    return html`<div class="exchange" ?data-failed=${isFailed} ?data-unknown=${isUnknown} ?data-answer=${isAnswer}>
      ${isAnswer ? button(strings.showInPanel, asker(this.#bench, command)) : nothing}
      <pre class="command">${folded ? first : command}</pre>
      ${
        folded
          ? html`<details>
              <summary>${strings.lines(rest.length)}</summary>
              <pre>${rest.join("\n")}</pre>
            </details>`
          : nothing
      }
      ${output === "" ? nothing : html`<pre class="output">${onGrid(output)}</pre>`}
      ${isUnknown && gaps ? unknown(strings, gaps) : nothing}
      ${status === 0 ? nothing : html`<span class="exit">${strings.exitStatus(status)}</span>`}
    </div>`;
  }

  readonly #focusOnBlank = (event: Event) => {
    if (!(event.target as Element).closest(".exchange")) this.#field.value?.focus();
  };

  readonly #onInput = () => {
    this.#recalled = undefined;
    this.#bench.keeper.promptText = this.#field.value?.value ?? "";
    this.#fit();
  };

  readonly #onKey = (event: KeyboardEvent) => {
    // Safari reports the Enter that ends a composition only by this code.
    // eslint-disable-next-line @typescript-eslint/no-deprecated
    if (event.isComposing || event.keyCode === 229 || event.shiftKey || event.altKey || event.metaKey) return;
    const act = this.#actionOf(
      event.ctrlKey ? `^${event.key.toLowerCase()}` : event.key,
      event.target as HTMLTextAreaElement,
    );
    if (!act) return;
    event.preventDefault();
    this.#bench.attempt(act());
  };

  #actionOf(key: string, { value, selectionStart, selectionEnd }: HTMLTextAreaElement): (() => unknown) | undefined {
    const [before, after] = [value.slice(0, selectionStart), value.slice(selectionEnd)];
    if (key === "Enter") return () => this.#enter(value);
    // On an empty line Tab moves on, so that the keyboard is not trapped.
    if (key === "Tab" && value !== "") return () => this.#complete(before, after);
    if (key === "ArrowUp" && !before.includes("\n"))
      return () => {
        this.#recall(1, value);
      };
    if (key === "ArrowDown" && !after.includes("\n"))
      return () => {
        this.#recall(-1, value);
      };
    const hasInput = value !== "" || this.#linesWaiting > 0;
    if (key === "^c" && hasInput && selectionStart === selectionEnd) return () => this.#abandon();
    return undefined;
  }

  /** The field is cleared at once, so that what is typed next is not mixed with it. */
  #enter(line: string): Promise<void> {
    const reading = this.#reading;
    this.#recalled = undefined;
    this.#set("");
    return this.#afterEarlierLines(async () => {
      if (await reading) return;
      const text = this.#opening + line;
      if (text.trim() === "") return;
      this.#opening = `${text}\n`;
      if ((await this.#bench.session.ask("unfinished", { text })).unfinished) return;
      this.#opening = "";
      this.#bench.attempt(this.#bench.run(text));
    });
  }

  #abandon(): Promise<void> {
    this.#set("");
    return this.#afterEarlierLines(() => {
      this.#opening = "";
    });
  }

  /** Once no line waits, a command that is still unfinished goes back to the field, before what has been typed since. */
  #afterEarlierLines(task: () => Promise<void> | void): Promise<void> {
    this.#linesWaiting++;
    return this.#lines.add(async () => {
      try {
        await task();
      } finally {
        this.#linesWaiting--;
        if (this.#linesWaiting === 0 && this.#opening !== "") {
          this.#set(this.#opening + (this.#field.value?.value ?? ""));
          this.#opening = "";
        }
      }
    });
  }

  async #complete(before: string, after: string): Promise<void> {
    const { word, candidates } = await this.#bench.session.ask("complete", { line: before });
    const [first] = candidates;
    if (first === undefined || this.#field.value?.value !== before + after) return;
    let shared = first;
    while (!candidates.every((candidate) => candidate.startsWith(shared))) shared = shared.slice(0, -1);
    const isWhole = candidates.length === 1 && !/[=/]$/.test(first);
    const line =
      before.slice(0, before.length - word.length) +
      (shared.length < word.length ? word : shared) +
      (isWhole ? " " : "");
    this.#set(line + after, candidates.length > 1 ? candidates.slice(0, mostCandidates) : []);
    this.#field.value.setSelectionRange(line.length, line.length);
  }

  #recall(step: number, typed: string): void {
    const exchanges = this.#bench.session.entries.filter(({ by, sealed }) => by !== "clock" && !sealed);
    const { back, draft } = this.#recalled ?? { back: 0, draft: typed };
    const next = Math.max(0, Math.min(back + step, exchanges.length));
    this.#recalled = { back: next, draft };
    this.#set(exchanges[exchanges.length - next]?.command ?? draft);
  }

  #set(text: string, candidates: string[] = []): void {
    if (this.#field.value) this.#field.value.value = text;
    this.#bench.keeper.promptText = text;
    this.#candidates = candidates;
    this.#bench.draw();
    this.#fit();
    this.#scrollToEnd();
  }

  #fit(): void {
    const field = this.#field.value;
    if (!field) return;
    field.style.height = "";
    field.style.height = `${field.scrollHeight}px`;
  }

  #isAtEnd(): boolean {
    const screen = this.#screen.value;
    return screen !== undefined && screen.scrollHeight - screen.scrollTop - screen.clientHeight < 2;
  }

  #scrollToEnd(): void {
    this.#screen.value?.scrollTo(0, this.#screen.value.scrollHeight);
  }
}
