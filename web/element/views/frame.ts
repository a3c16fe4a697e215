import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Tab, Workbench } from "../workbench.ts";
import type { EditorPanel } from "./editor.ts";
import { events } from "./events.ts";
import { liveBar, liveTrouble } from "./live.ts";
import { nodePanel } from "./node-panel.ts";
import { notices } from "./notices.ts";
import { button, icon, rove } from "./parts.ts";
import { picture } from "./picture.ts";
import { podPanel } from "./pod-panel.ts";
import { closeSheet, sheet } from "./sheet.ts";
import type { Terminal } from "./terminal.ts";
import { toolbar } from "./toolbar.ts";
import { welcome } from "./welcome.ts";

/** The views that have state of their own. */
export interface Panels {
  terminal: Terminal;
  editor: EditorPanel;
}

export function frame(bench: Workbench, panels: Panels): TemplateResult {
  const { strings, view } = bench;
  const live = bench.session.readOnly ? bench.live : undefined;
  const onKey = (event: KeyboardEvent) => {
    if (event.key !== "Escape" || event.defaultPrevented || event.isComposing) return;
    if (bench.sheet) closeSheet(bench);
    else letGo(bench, event);
  };
  return html`<div
    class="frame"
    role="group"
    aria-label=${strings.sandbox}
    data-drop=${strings.dropHere}
    @keydown=${onKey}
  >
    ${live ? liveBar(bench, live) : view ? toolbar(bench, view.clock) : nothing}
    <div class="notices" role="status">${live ? liveTrouble(live) : nothing}${notices(bench)}</div>
    ${view ? [picture(bench, view), inspector(bench), dock(bench, panels), sheet(bench)] : nothing}
  </div>`;
}

/** Closes the inspector, and puts the focus back on what it showed. */
function letGo(bench: Workbench, event: Event): void {
  const shown = (event.target as Element).closest(".frame")?.querySelector<HTMLElement>(".picture [aria-pressed=true]");
  if ((event.target as Element).closest(".inspector")) shown?.focus();
  bench.select();
}

function inspector(bench: Workbench): unknown {
  const { pod, node } = bench.view ?? {};
  const content = pod ? podPanel(bench, pod) : node ? nodePanel(bench, node) : undefined;
  if (!content) return bench.operator?.panel() ?? (bench.full ? welcome(bench) : nothing);
  return html`<div class="inspector" role="group" aria-label=${bench.strings.details}>
    <button
      class="tool dismiss"
      aria-label=${bench.strings.close}
      @click=${(event: Event) => {
        letGo(bench, event);
      }}
    >
      ${icon("close")}
    </button>
    ${content}
  </div>`;
}

function dock(bench: Workbench, { terminal, editor }: Panels): TemplateResult {
  const contents: Record<Tab, TemplateResult> = {
    terminal: terminal.view(),
    editor: editor.view(),
    events: events(bench),
  };
  const tabs = Object.keys(contents) as Tab[];
  return html`<div class="dock">
    <div class="tabs" role="tablist" @keydown=${(event: KeyboardEvent) => rove(event)?.click()}>
      ${tabs.map(
        (tab) =>
          html`<button
            role="tab"
            id="${tab}-tab"
            aria-controls=${tab}
            aria-selected=${tab === bench.tab}
            tabindex=${tab === bench.tab ? 0 : -1}
            @click=${() => {
              bench.show(tab);
            }}
          >
            ${bench.strings.tabs[tab]}
          </button>`,
      )}
    </div>
    ${tabs.map(
      (tab) =>
        html`<div role="tabpanel" id=${tab} aria-labelledby="${tab}-tab" ?hidden=${tab !== bench.tab}>
          ${contents[tab]}
        </div>`,
    )}
    ${nextStep(bench)}
  </div>`;
}

function nextStep(bench: Workbench): TemplateResult | typeof nothing {
  const { script, stepsTaken, strings } = bench;
  const command = script[stepsTaken];
  if (command === undefined) return nothing;
  // A click that comes while a step runs is for the step after it.
  const next = () => {
    const due = script[bench.stepsTaken];
    return due === undefined ? undefined : { step: { command: due, by: "page" as const } };
  };
  const run = bench.handler(() => {
    bench.show("terminal");
    return bench.runInTurn(next);
  });
  return html`<div class="step">
    <span>${strings.nextStep(stepsTaken + 1, script.length)}</span>
    <code title=${command}>${command.split("\n")[0]}</code>
    ${button([icon("play"), strings.runStep], run, { primary: true })}
  </div>`;
}
