// The entry of the operator's views. A lesson never fetches it.
import { html, nothing, type TemplateResult } from "lit/html.js";
import type { ColourBy, Picture } from "../../protocol.ts";
import { button } from "../views/parts.ts";
import type { Operator, Target, Workbench } from "../workbench.ts";
import { previewBanner } from "./banner.ts";
import { groupings } from "./groupings.ts";
import { Panel } from "./panel.ts";
import { PendingCauses } from "./pending.ts";
import { legend, tiles, type Tiling } from "./tiles.ts";
import { pictureWith } from "./timeline.ts";
import { wordsFor } from "./words.ts";

const styles = new CSSStyleSheet();
styles.replaceSync(
  Object.values(import.meta.glob<string>("./styles/*.css", { query: "?inline", import: "default", eager: true })).join(
    "",
  ),
);

const noNodes = new Set<string>();

export class OperatorViews implements Operator {
  readonly #bench: Workbench;
  readonly #panel: Panel;
  readonly #pending: PendingCauses;

  constructor(bench: Workbench) {
    this.#bench = bench;
    this.#panel = new Panel(bench);
    this.#pending = new PendingCauses(bench);
    const root = bench.host.shadowRoot;
    if (root && !root.adoptedStyleSheets.includes(styles))
      root.adoptedStyleSheets = [...root.adoptedStyleSheets, styles];
  }

  get #marked(): ReadonlySet<string> {
    const { tab, whatIf, reading } = this.#panel;
    if (reading?.playback?.shown) return noNodes;
    return tab === "whatIf" ? whatIf.members : (reading?.marked.nodes ?? noNodes);
  }

  overview({ overview = [], pending, hits, groupBy }: Picture): TemplateResult {
    const bench = this.#bench;
    const { strings, viewpoint, view } = bench;
    const words = wordsFor(strings);
    const chooseGroup = (value: string) => () => {
      this.open();
      this.#panel.whatIf.choose({ label: `${groupBy}=${value}` });
    };
    const tiling: Tiling = {
      strings,
      groups: overview,
      colourBy: viewpoint.colourBy ?? "requested",
      workload: viewpoint.workload && `${viewpoint.workload.ns ?? ""}/${viewpoint.workload.name}`,
      isSearching: hits !== undefined,
      selected: view?.node?.name ?? view?.pod?.node,
      marked: this.#marked,
      changes: this.#panel.reading?.playback?.shown?.changes,
      onClick: bench.clickNode.bind(bench),
      groupButton: (value) =>
        html`<button class="link" aria-label=${words.whatIfOf(value)} @click=${chooseGroup(value)}>
          ${strings.whatIf}
        </button>`,
    };
    const recolour = (event: Event) => {
      bench.attempt(bench.look({ colourBy: (event.target as HTMLSelectElement).value as ColourBy }));
    };
    const option = ([value, text]: [string, string]) =>
      html`<option value=${value} .selected=${value === tiling.colourBy}>${text}</option>`;
    return html`${hits || tiling.changes ? nothing : this.#pending.view(pending)}
      <div class="controls" data-large>
        ${groupings(bench)}
        <label
          >${words.colourBy}<select @change=${recolour}>
            ${Object.entries(words.colours).map(option)}
          </select></label
        >
        ${button(
          words.cards,
          bench.handler(() => bench.look({ overview: false })),
        )}
        ${legend(tiling)}
      </div>
      ${tiles(tiling)}`;
  }

  panel(): TemplateResult | undefined {
    const { tab } = this.#panel;
    return tab && this.#panel.view(tab);
  }

  banner(): unknown {
    return previewBanner(wordsFor(this.#bench.strings), this.#panel.reading?.playback);
  }

  previewOf(picture: Picture): Picture {
    const changes = this.#panel.reading?.playback?.shown?.changes;
    return changes && !picture.overview ? pictureWith(picture, changes) : picture;
  }

  marks(node: string): boolean {
    return this.#marked.has(node);
  }

  choose(node: string): boolean {
    const { tab, whatIf } = this.#panel;
    const isChoosing = tab === "whatIf" && !whatIf.inquiry && !this.#bench.viewpoint.selected;
    if (isChoosing) whatIf.toggle(node);
    return isChoosing;
  }

  open(command?: string): void {
    const bench = this.#bench;
    // A question keeps the worker busy, so the selection goes without asking it.
    bench.viewpoint = { ...bench.viewpoint, selected: undefined };
    if (bench.view) bench.view = { ...bench.view, pod: undefined, node: undefined };
    if (command === undefined) this.#panel.show("whatIf");
    else this.#panel.ask(command);
    bench.focus(".panel");
  }

  whatIf(action: "drain" | "fail", target: Target): void {
    this.open();
    this.#panel.whatIf.choose(target);
    this.#panel.whatIf.act(action);
    this.#bench.focus(".panel");
  }

  close(): void {
    this.#panel.close();
  }
}
