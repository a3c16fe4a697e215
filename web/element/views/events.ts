import { html, nothing, type TemplateResult } from "lit/html.js";
import type { ClusterEvent } from "../../protocol.ts";
import type { Workbench } from "../workbench.ts";
import { duration, icon } from "./parts.ts";

export function events(bench: Workbench): TemplateResult {
  const all = bench.view?.events ?? [];
  if (all.length === 0) return html`<p class="hint">${bench.strings.noEvents}</p>`;
  return html`<ol class="events" tabindex="0" aria-label=${bench.strings.tabs.events}>
    ${all.map((event) => row(bench, event))}
  </ol>`;
}

function row(
  { strings }: Workbench,
  { about, elapsed, warning, reason, message, count }: ClusterEvent,
): TemplateResult {
  return html`<li ?data-warning=${warning}>
    <time>${elapsed < 0 ? "−" : ""}${duration(Math.abs(elapsed))}</time>
    ${warning ? html`<span role="img" aria-label=${strings.warning}>${icon("alert")}</span>` : html`<span class="dot"></span>`}
    <p>
      <b>${reason}</b> <code>${about.kind.toLowerCase()}/${about.name}</code>
      ${count > 1 ? html`<span class="hint">×${count}</span>` : nothing}
      <span class="message">${message}</span>
    </p>
  </li>`;
}
