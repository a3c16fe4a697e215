import { html, nothing, type TemplateResult } from "lit/html.js";
import type { NodeCard, Verdict } from "../../protocol.ts";
import type { Strings } from "../strings/strings.ts";
import type { Workbench } from "../workbench.ts";
import { deviceMarks } from "./devices.ts";
import { later } from "./later.ts";
import { breakable, icon, type Icon, meter, withoutDomain } from "./parts.ts";
import { pods } from "./pods.ts";

const beforeEffect = /(?=:\w+$)/;

const stateIcons: Record<NodeCard["state"], Icon> = {
  ready: "check",
  cordoned: "ban",
  down: "alert",
  deleted: "close",
};

export function nodeCard(bench: Workbench, node: NodeCard, shortName: string, isCrowded: boolean): TemplateResult {
  const { strings } = bench;
  const subject = { kind: "Node", name: node.name };
  const pod = bench.view?.pod;
  const verdict = pod?.verdicts.find((each) => each.node === node.name);
  const outcome =
    verdict && (verdict.score === undefined ? "refused" : pod?.explanation.node === node.name ? "chosen" : "fits");
  const chips = pods(bench, node.pods, strings.noPods);
  return html`<div
    class="node"
    role="group"
    aria-label=${node.name}
    data-state=${node.state}
    data-outcome=${outcome ?? nothing}
    ?data-marked=${bench.operator?.marks(node.name) ?? false}
    ?data-unknown=${pod?.explanation.verdict === "unknown"}
  >
    <button
      class="node-head"
      aria-label="${strings.nodeLabel(node.name)}, ${node.status || strings.deleted}"
      aria-pressed=${bench.isSelected(subject)}
      @click=${() => {
        bench.clickNode(node.name);
      }}
    >
      ${icon(node.found ? "search" : "server")}<b title=${node.name}>${shortName}</b>${nodeStatus(strings, node)}
    </button>
    <div class="meters">${node.resources.map((share) => meter(strings, share))}</div>
    ${deviceMarks(strings, node.devices)}
    ${marks(strings, bench.session.readOnly ? { ...node, machine: undefined } : node)}
    ${isCrowded ? later(() => chips) : chips} ${verdict ? stamp(strings, verdict, outcome === "chosen") : nothing}
  </div>`;
}

export function nodeStatus(strings: Strings, { state, status }: NodeCard): TemplateResult {
  return html`<span class="status" data-state=${state}>
    ${icon(stateIcons[state])}${status.replace(",", ", ") || strings.deleted}
  </span>`;
}

function marks(strings: Strings, { machine, troubles, taints, labels }: NodeCard): TemplateResult {
  const mark = (kind: string, name: Icon) => (text: string) =>
    html`<span class="tag ${kind}" title=${text}>
      ${icon(name)}<span>${breakable(withoutDomain(text), beforeEffect)}</span>
    </span>`;
  const faults = [
    machine?.runs === false ? [strings.kubeletStopped] : [],
    machine?.connected === false ? [strings.disconnected] : [],
  ];
  const mostLabels = 3;
  return html`<div class="tags">
    ${faults.flat().map(mark("trouble", "power"))}${troubles.map(mark("trouble", "alert"))}
    ${taints.map(mark("taint", "ban"))}${labels.slice(0, mostLabels).map(mark("", "tag"))}
    ${labels.length > mostLabels ? html`<span class="hint">+${labels.length - mostLabels}</span>` : nothing}
  </div>`;
}

/** What the scheduler makes of this node for the selected pod. */
function stamp(strings: Strings, { rules, score }: Verdict, isChosen: boolean): TemplateResult {
  const text = score === undefined ? rules.join(", ") : score === 0 ? strings.fits : strings.points(score);
  return html`<p class="stamp">
    ${icon(score === undefined ? "close" : isChosen ? "star" : "check")}<span>${text}</span>
  </p>`;
}
