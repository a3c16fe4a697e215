// An answer that is neither yes nor no.
import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Gap } from "../../explanation.ts";
import type { Strings } from "../strings/strings.ts";
import { icon, listed } from "./parts.ts";

const mostGaps = 6;
const mostObjects = 3;

export function unknown(strings: Strings, gaps: Gap[]): TemplateResult {
  const counted = gaps.filter(({ counts }) => counts);
  return html`<div class="unknown" role="group" aria-label=${strings.unknown}>
    <p>${icon("help")}<span><b>${strings.unknown}</b> ${strings.turnsOn}</span></p>
    ${counted.slice(0, mostGaps).map((gap) => row(strings, gap))}
    ${counted.length > mostGaps ? html`<p class="hint">${strings.more(counted.length - mostGaps)}</p>` : nothing}
  </div>`;
}

function row(strings: Strings, { missing, objects, settle }: Gap): TemplateResult {
  const line = (term: string, text: string) =>
    html`<dt>${term}</dt>
      <dd>${withCode(text)}</dd>`;
  return html`<dl>
    ${line(strings.gapMissing, missing)}
    ${objects.length > 0 ? line(strings.gapObjects, listed(objects, mostObjects)) : nothing}
    ${line(strings.gapSettle, settle)}
  </dl>`;
}

/** The core puts commands between backticks. */
export function withCode(text: string): unknown[] {
  return text.split(/`([^`]+)`/).map((part, at) => (at % 2 === 1 ? html`<code>${part}</code>` : part));
}
