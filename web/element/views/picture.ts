import { repeat } from "lit/directives/repeat.js";
import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Countdown, Group, NodeCard, Picture, View, Viewpoint } from "../../protocol.ts";
import type { Workbench } from "../workbench.ts";
import { asker, overview } from "./asking.ts";
import { mostPods } from "./motion.ts";
import { shortNames } from "./names.ts";
import { nodeCard } from "./node-card.ts";
import { button, duration, icon, tool, withoutDomain } from "./parts.ts";
import { pods } from "./pods.ts";
import { hits, searchField } from "./search.ts";

/** With more nodes than this, the cluster is taken for a real one. */
const fewNodes = 12;
/** As in core/page/picture.cpp. */
const nodesOnAPage = 24;
/** On a card, in characters. */
const roomForName = 20;

export function picture(bench: Workbench, { picture: present, clock, kubernetesVersion }: View): TemplateResult {
  const shown = bench.operator?.previewOf(present) ?? present;
  const chips = shown.groups.flatMap(({ nodes }) => nodes).reduce((sum, node) => sum + node.pods.shown.length, 0);
  const isCrowded = chips > mostPods;
  return html`<div
      class="picture"
      ?data-crowded=${isCrowded}
      ?data-tiles=${shown.overview !== undefined}
      ?data-preview=${shown !== present}
    >
      ${controls(bench, shown, kubernetesVersion)}${hits(bench, shown.hits)}${bench.operator?.banner()}
      ${shown.overview ? overview(bench, present) : cards(bench, shown, isCrowded)}
    </div>
    ${countdowns(bench, clock.countdowns)}`;
}

function cards(bench: Workbench, shown: Picture, isCrowded: boolean): TemplateResult {
  const { strings } = bench;
  const names = shortNames(
    shown.groups.flatMap(({ nodes }) => nodes.map(({ name }) => name)),
    roomForName,
  );
  return html`<div class="tray" role="group" aria-label=${strings.pending} ?data-empty=${shown.pending.count === 0}>
      <span class="caption">${icon("clock")}${strings.pending}</span>
      ${pods(bench, shown.pending, strings.nonePending)}
    </div>
    <div class="groups">
      ${repeat(
        shown.groups,
        ({ value }) => value,
        (each) => group(bench, shown.groupBy, each, (node) => nodeCard(bench, node, names(node.name), isCrowded)),
      )}
    </div>`;
}

function controls(bench: Workbench, shown: Picture, kubernetesVersion: string): TemplateResult {
  const { strings } = bench;
  const look = (change: Partial<Viewpoint>) => bench.handler(() => bench.look(change));
  const regroup = (event: Event) => {
    look({ groupBy: (event.target as HTMLSelectElement).value, page: 0 })();
  };
  const turn = (mark: "left" | "right", label: string, page: number) =>
    tool(mark, label, look({ page }), { disabled: page < 0 || page === shown.pages, repeats: true });
  const isPaged = !shown.overview && shown.nodeCount > nodesOnAPage;
  return html`<div class="controls" ?data-large=${shown.nodeCount > fewNodes}>
    <span class="census">${strings.census(shown.nodeCount, shown.podCount)}</span>
    <span class="version">Kubernetes ${kubernetesVersion}</span>
    ${searchField(bench, shown.nodeCount > fewNodes)}
    ${
      isPaged
        ? html`<span class="pager">
              ${turn("left", strings.previousPage, shown.page - 1)} ${strings.page(shown.page + 1, shown.pages)}
              ${turn("right", strings.nextPage, shown.page + 1)}
            </span>
            ${button(strings.overview, look({ overview: true }))}`
        : nothing
    }
    <label
      >${strings.groupBy}
      <select @change=${regroup}>
        ${["", ...shown.labelKeys].map(
          (key) => html`<option value=${key} .selected=${key === shown.groupBy}>${key || strings.nothing}</option>`,
        )}
      </select>
    </label>
    ${bench.full || shown.nodeCount > fewNodes ? button([icon("help"), strings.whatIf], asker(bench)) : nothing}
  </div>`;
}

function group(
  bench: Workbench,
  key: string,
  { value, size, nodes }: Group,
  card: (node: NodeCard) => TemplateResult,
): TemplateResult {
  const { strings } = bench;
  const caption = html`<p class="caption">
    <span>${withoutDomain(key)}</span><b>${value ?? strings.unlabelled}</b>
    ${size > nodes.length ? html`<span>${strings.nodeCount(size)}</span>` : nothing}
  </p>`;
  return html`<div class="group" ?data-bare=${key === ""} .style=${`--nodes:${nodes.length}`}>
    ${key === "" ? nothing : caption}
    <div class="nodes">${repeat(nodes, ({ name }) => name, card)}</div>
  </div>`;
}

/** Things that happen at the same moment for the same reason are told as one. */
function countdowns({ strings }: Workbench, all: Countdown[]): TemplateResult | typeof nothing {
  const told = new Map<string, { first: Countdown; others: number }>();
  for (const each of all) {
    const key = `${each.left} ${each.what}`;
    const same = told.get(key);
    told.set(key, same ? { ...same, others: same.others + 1 } : { first: each, others: 0 });
  }
  if (told.size === 0) return nothing;
  return html`<ul class="countdowns" aria-label=${strings.countdowns}>
    ${[...told.values()].slice(0, 4).map(
      ({ first: { about, what, left }, others }) =>
        html`<li title="${about.name} ${what}">
          <b>${icon("clock")}${duration(left)}</b>
          <span><code>${about.name}${others > 0 ? ` +${others}` : ""}</code> ${what}</span>
        </li>`,
    )}
  </ul>`;
}
