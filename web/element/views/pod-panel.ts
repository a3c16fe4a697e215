import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Explanation, Failure, Preemption } from "../../explanation.ts";
import type { Fix, PodDetails, Viewpoint } from "../../protocol.ts";
import { onPod } from "../commands.ts";
import { applyFix } from "../editor/editing.ts";
import type { Strings } from "../strings/strings.ts";
import type { Workbench } from "../workbench.ts";
import { commandButton, offer } from "./offers.ts";
import { button, icon, type Icon, section } from "./parts.ts";
import { colourOf, podIcons } from "./pods.ts";
import { scores } from "./scores.ts";
import { unknown } from "./unknown.ts";

export function podPanel(bench: Workbench, pod: PodDetails): TemplateResult {
  const { strings } = bench;
  const { explanation } = pod;
  const { summary, message, verdict } = explanation;
  const state = verdict === "unknown" ? "unknown" : explanation.node === null ? "unplaced" : "placed";
  return html`<div class="title">
      <span class="caption">${strings.pod} · ${pod.ns}</span>
      <p><span class="pod-mark" .style=${colourOf(pod)}>${icon(podIcons[pod.state])}</span><b>${pod.name}</b></p>
      <p class="hint">${[pod.status, ...pod.requests].join(" · ")}</p>
    </div>
    <p class="summary" role="status" data-state=${state}>${summary}</p>
    ${pod.reason && bench.view?.picture.overview ? story("close", pod.reason.cause, [], pod.reason.why) : nothing}
    ${state === "unknown" ? doubts(strings, explanation) : nothing} ${fixes(bench, pod.fixes)}
    ${pod.beyondScheduling ? nothing : stages(strings, explanation)}
    ${message && pod.node === undefined ? section(strings.kubernetesSays, html`<pre class="quote">${message}</pre>`) : nothing}
    <div class="buttons">
      ${commandButton(bench, strings.describe, onPod("kubectl describe pod", pod))}
      ${bench.session.readOnly ? nothing : commandButton(bench, strings.deletePod, onPod("kubectl delete pod", pod))}
      ${bench.view?.picture.overview ? surroundings(bench, pod) : nothing}
    </div>`;
}

/** The overview shows no pods, so these lead back up from one. */
function surroundings(bench: Workbench, { ns, workload, node }: PodDetails): unknown[] {
  const { strings } = bench;
  const look = (change: Partial<Viewpoint>) => bench.handler(() => bench.look(change));
  return [
    node === undefined ? nothing : button(strings.nodeLabel(node), look({ selected: { kind: "Node", name: node } })),
    button(strings.whereItRuns(workload), look({ colourBy: "workload", workload: { ns, name: workload } })),
  ];
}

function doubts(strings: Strings, { gaps }: Explanation): TemplateResult {
  return html`${unknown(strings, gaps)}
    <p class="hint">${strings.gapsAside}</p>`;
}

function stages(strings: Strings, explanation: Explanation): TemplateResult {
  const { fitCount, nodeCount } = explanation;
  return html`<ol class="stages">
    <li>
      <p><b>${strings.filter}</b><span class="hint">${strings.nodesFit(fitCount, nodeCount)}</span></p>
      ${filtering(strings, explanation)}
    </li>
    <li>
      <p><b>${strings.score}</b></p>
      ${scores(strings, explanation)}
    </li>
    <li>
      <p><b>${strings.select}</b></p>
      ${selection(strings, explanation)}
    </li>
  </ol>`;
}

function fixes(bench: Workbench, all: Fix[]): TemplateResult | typeof nothing {
  if (all.length === 0) return nothing;
  const offers = all.map((fix) => {
    const { description, command, node } = fix;
    const title = html`${description} <span class="target">→ ${node}</span>`;
    if (!bench.session.readOnly)
      return offer(
        bench,
        title,
        command,
        "play",
        bench.handler(() => applyFix(bench, fix)),
      );
    return html`<p>${title}</p>
      <pre class="quote">${command}</pre>`;
  });
  return section(bench.strings.fixes, html`<div class="offers">${offers}</div>`);
}

function story(mark: Icon, who: string, failures: Failure[], aside = ""): TemplateResult {
  return html`<div class="story">
    ${icon(mark)}
    <p><b>${who}</b> <span class="hint">${aside}</span></p>
    ${failures.map(({ rule, why }) => html`<p><span class="rule">${rule}</span> ${why}</p>`)}
  </div>`;
}

function filtering(strings: Strings, { refusals, groups, nodes, fitCount, nodeCount }: Explanation): unknown[] {
  const some = (mark: Icon, names: string[], count: number, failures: Failure[]) =>
    story(mark, names.join(", "), failures, count > names.length ? `+${count - names.length}` : "");
  const untold = groups.reduce((left, { count }) => left - count, nodeCount - fitCount);
  return [
    refusals.length > 0 ? story("close", strings.everyNode, refusals) : nothing,
    fitCount > 0
      ? some(
          "check",
          nodes.slice(0, 3).map(({ name }) => name),
          fitCount,
          [],
        )
      : nothing,
    groups.map((group) => some("close", group.nodes, group.count, group.failures)),
    untold > 0 && refusals.length === 0 ? html`<p class="hint">${strings.more(untold)}</p>` : nothing,
  ];
}

function selection(strings: Strings, { node, ties, fitCount, preemption }: Explanation): TemplateResult {
  if (preemption) return victims(strings, preemption);
  if (node === null) return html`<p class="hint">${strings.noneChosen}</p>`;
  return html`<p>
    ${fitCount === 1 ? strings.onlyFit(node) : ties > 1 ? strings.tie(node, ties) : strings.chosen(node)}
  </p>`;
}

function victims(strings: Strings, { node, chosenBecause, victims: all }: Preemption): TemplateResult {
  return html`<p>${strings.preempts(node)}</p>
    ${all.map(({ pod, priority, breaksBudget, ifSpared }) =>
      story(
        "leave",
        pod,
        ifSpared,
        strings.priority(priority) + (breaksBudget ? ` · ${strings.breaksBudget(breaksBudget)}` : ""),
      ),
    )}
    ${chosenBecause ? html`<p class="hint">${strings.chosenBecause(node, chosenBecause)}</p>` : nothing}`;
}
