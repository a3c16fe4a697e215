import { html, nothing, type TemplateResult } from "lit/html.js";
import type { NodeDetails } from "../../protocol.ts";
import { label, nodeCommands, taint, unlabel, untaint } from "../commands.ts";
import type { Target, Workbench } from "../workbench.ts";
import { withOperator } from "./asking.ts";
import { deviceList } from "./devices.ts";
import { gauges } from "./gauges.ts";
import { nodeStatus } from "./node-card.ts";
import { commandButton } from "./offers.ts";
import { button, icon, meter, section, tool } from "./parts.ts";
import { pods } from "./pods.ts";

type Action = keyof ReturnType<typeof nodeCommands>;

export function nodePanel(bench: Workbench, node: NodeDetails): TemplateResult {
  const { strings } = bench;
  const { readOnly } = bench.session;
  const action = (name: Action) => commandButton(bench, strings.actions[name], nodeCommands(node.name)[name]);
  return html`<div class="title">
      <span class="caption">${strings.node}</span>
      <p>${icon("server")}<b>${node.name}</b>${nodeStatus(strings, node)}</p>
    </div>
    ${readOnly ? nothing : html`<div class="buttons">${actionsOn(node).map(action)}</div>`}
    ${
      node.state === "deleted"
        ? nothing
        : [
            section(strings.whatIf, questions(bench, node)),
            section(
              strings.requested,
              html`<div class="meters">${node.resources.map((share) => meter(strings, share))}</div>`,
            ),
            // The overview has no cards.
            bench.view?.picture.overview
              ? section(strings.podsOn(node.pods.count), pods(bench, node.pods, strings.noPods, Infinity))
              : nothing,
            node.devices.length > 0 ? section(strings.devices, deviceList(bench, node.devices)) : nothing,
            node.gauges.length > 0 && !readOnly ? section(strings.inUse, gauges(bench, node)) : nothing,
            section(strings.taints, taints(bench, node)),
            section(strings.labels, labels(bench, node)),
          ]
    }`;
}

function actionsOn({ state, cordoned, machine }: NodeDetails): Action[] {
  const onNode: Action[] = state === "deleted" ? [] : [cordoned ? "uncordon" : "cordon", "drain", "delete"];
  if (!machine) return onNode;
  return [...onNode, machine.runs ? "powerOff" : "powerOn", "restart", machine.connected ? "cut" : "reconnect"];
}

function questions(bench: Workbench, { name, allLabels }: NodeDetails): TemplateResult {
  const { strings, view } = bench;
  const key = `${view?.picture.groupBy ?? ""}=`;
  const group = allLabels.find((text) => text.startsWith(key));
  const ask = (label: string, action: "drain" | "fail", target: Target) =>
    button(
      label,
      bench.handler(async () => {
        (await withOperator(bench)).whatIf(action, target);
      }),
    );
  return html`<div class="buttons">
    ${ask(strings.ifDrained, "drain", { nodes: [name] })} ${ask(strings.ifFails, "fail", { nodes: [name] })}
    ${group ? ask(strings.ifAllFail(group.slice(key.length)), "fail", { label: group }) : nothing}
  </div>`;
}

function taints(bench: Workbench, { name, taints: all }: NodeDetails): TemplateResult {
  const { strings } = bench;
  if (bench.session.readOnly) return fixed("taint", all);
  return html`${removable(bench, "taint", all, (text) => untaint(name, text))}
    <form @submit=${submit(bench, (values) => taint(name, withEffect(values)))}>
      ${field(strings.newTaint, "dedicated=gpu")}
      <select name="effect" aria-label=${strings.effect}>
        ${["NoSchedule", "PreferNoSchedule", "NoExecute"].map((effect) => html`<option>${effect}</option>`)}
      </select>
      <button class="button">${strings.add}</button>
    </form>`;
}

/** An effect that was typed wins over the one in the menu. */
function withEffect([text = "", effect = ""]: string[]): string {
  return /:./.test(text) ? text : `${text.replace(/:$/, "")}:${effect}`;
}

function labels(bench: Workbench, { name, allLabels }: NodeDetails): TemplateResult {
  if (bench.session.readOnly) return fixed("", allLabels);
  return html`${removable(bench, "", allLabels, (text) => unlabel(name, text))}
    <form @submit=${submit(bench, (values) => label(name, values.join("")))}>
      ${field(bench.strings.newLabel, "disk=ssd")}
      <button class="button">${bench.strings.add}</button>
    </form>`;
}

function fixed(kind: string, texts: string[]): TemplateResult {
  return html`<div class="tags">
    ${texts.map((text) => html`<span class="tag ${kind}"><span>${text}</span></span>`)}
  </div>`;
}

function removable(bench: Workbench, kind: string, texts: string[], removal: (text: string) => string): TemplateResult {
  return html`<div class="tags">
    ${texts.map(
      (text) =>
        html`<span class="tag ${kind}">
          <span>${text}</span>${tool("close", bench.strings.remove(text), bench.clicker(removal(text)))}
        </span>`,
    )}
  </div>`;
}

function field(title: string, example: string): TemplateResult {
  return html`<input
    name="text"
    required
    aria-label=${title}
    placeholder=${example}
    autocomplete="off"
    autocapitalize="off"
    spellcheck="false"
  />`;
}

function submit(bench: Workbench, command: (values: string[]) => string): (event: SubmitEvent) => void {
  return (event) => {
    const form = event.target as HTMLFormElement;
    event.preventDefault();
    bench.click(command([...form.querySelectorAll<HTMLInputElement>("[name]")].map(({ value }) => value.trim())));
    form.reset();
  };
}
