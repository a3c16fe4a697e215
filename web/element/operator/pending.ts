import { html, nothing, type TemplateResult } from "lit/html.js";
import type { PendingCause, Pods } from "../../protocol.ts";
import { icon } from "../views/parts.ts";
import { pods } from "../views/pods.ts";
import type { Workbench } from "../workbench.ts";
import { wordsFor } from "./words.ts";

const firstCauses = 6;

/** The Pending pods of a large cluster, by cause. Finding the causes takes a moment, so the picture does not wait. */
export class PendingCauses {
  readonly #bench: Workbench;
  #causes: PendingCause[] = [];
  #shown = firstCauses;
  #opened?: string;
  /** What the cluster was like when the core was last asked. */
  #askedOf?: string;
  #isAsking = false;

  constructor(bench: Workbench) {
    this.#bench = bench;
  }

  view({ count }: Pods): TemplateResult | typeof nothing {
    if (count === 0) return nothing;
    const bench = this.#bench;
    const words = wordsFor(bench.strings);
    // A running clock changes the cluster five times a second.
    const state = `${bench.player.playing ? count : bench.changes} ${bench.strings.locale}`;
    if (state !== this.#askedOf && !this.#isAsking) bench.attempt(this.#ask(state));
    const opened = this.#causes.find(({ why }) => why === this.#opened);
    const left = this.#causes.length - this.#shown;
    const showMore = () => {
      this.#shown += 20;
      bench.draw();
    };
    return html`<div class="causes" role="group" aria-label=${bench.strings.pending}>
      <p class="caption">${icon("clock")}${words.pendingByCause(count)}</p>
      <div class="cause-list">
        ${this.#causes.slice(0, this.#shown).map((cause) => this.#row(cause))}
        ${left > 0 ? html`<button class="link more" @click=${showMore}>${words.showMore(left)}</button>` : nothing}
      </div>
      ${
        opened
          ? html`<p>${opened.why}</p>
              ${pods(bench, opened.pods, "", Infinity)}`
          : nothing
      }
    </div>`;
  }

  #row({ why, pods: { count } }: PendingCause): TemplateResult {
    const toggle = () => {
      this.#opened = this.#opened === why ? undefined : why;
      this.#bench.draw();
    };
    return html`<button title=${why} aria-expanded=${why === this.#opened} @click=${toggle}>
      ${icon("right")}<b class="count">${wordsFor(this.#bench.strings).count(count)}</b><span>${why}</span>
    </button>`;
  }

  async #ask(state: string): Promise<void> {
    this.#askedOf = state;
    this.#isAsking = true;
    try {
      this.#causes = (await this.#bench.session.ask("pending", {})).causes;
    } finally {
      this.#isAsking = false;
    }
    this.#bench.draw();
  }
}
