import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Workbench } from "../workbench.ts";
import { wordsFor } from "./words.ts";

/** The labels by which clouds name a node's zone and its pool. */
const patterns = {
  zone: /^(topology|failure-domain\.beta)\.kubernetes\.io\/zone$/,
  pool: /(^|[/-])(node-?pool|node-?group(-name)?|agentpool|instancegroup|deployment-name|pool)$/,
};

export function labelKeyOf(bench: Workbench, grouping: keyof typeof patterns): string | undefined {
  return bench.view?.picture.labelKeys.findLast((key) => patterns[grouping].test(key));
}

/** Buttons that group the picture by zone or by pool, if its nodes have both. */
export function groupings(bench: Workbench): TemplateResult | typeof nothing {
  const choices = (["zone", "pool"] as const).map((name) => ({ name, key: labelKeyOf(bench, name) }));
  if (choices.some(({ key }) => key === undefined)) return nothing;
  return html`<span class="switch">
    ${choices.map(
      ({ name, key }) =>
        html`<button
          aria-pressed=${key === bench.view?.picture.groupBy}
          @click=${bench.handler(() => bench.look({ groupBy: key, page: 0 }))}
        >
          ${wordsFor(bench.strings).groupings[name]}
        </button>`,
    )}
  </span>`;
}
