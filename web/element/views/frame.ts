import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Notice, Tab, Workbench } from "../workbench.ts";
import type { EditorPanel } from "./editor.ts";
import { events } from "./events.ts";
import { liveBar, liveTrouble } from "./live.ts";
import { nodePanel } from "./node-panel.ts";
import { button, icon, rove, tool } from "./parts.ts";
import { picture } from "./picture.ts";
import { podPanel } from "./pod-panel.ts";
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
    if (event.key === "Escape" && !event.defaultPrevented && !event.isComposing) letGo(bench, event);
  };
  return html`<div
    class="frame"
    role="group"
    aria-label=${strings.sandbox}
    data-drop=${strings.dropHere}
    @keydown=${onKey}
  >
    ${live ? liveBar(bench, live) : view ? toolbar(bench, view.clock) : nothing}
    <div class="notices" role="status">
      ${progress(bench)}${live ? liveTrouble(live) : nothing}${bench.notice ? notice(bench, bench.notice) : nothing}
    </div>
    ${view ? [picture(bench, view), inspector(bench), dock(bench, panels)] : nothing}
  </div>`;
}

/** Closes the inspector, and puts the focus back on what it showed. */
function letGo(bench: Workbench, event: Event): void {
  const shown = (event.target as Element).closest(".frame")?.querySelector<HTMLElement>(".picture [aria-pressed=true]");
  if ((event.target as Element).closest(".inspector")) shown?.focus();
  bench.select();
}

function inspector(bench: Workbench): TemplateResult | typeof nothing {
  const { pod, node } = bench.view ?? {};
  const content = pod ? podPanel(bench, pod) : node ? nodePanel(bench, node) : undefined;
  if (!content) return bench.full ? welcome(bench) : nothing;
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

function progress({ busy, strings, session }: Workbench): TemplateResult | typeof nothing {
  if (!busy) return nothing;
  return html`<div class="notice">
    <p>${strings.working}</p>
    <progress aria-label=${strings.working} value=${busy.fraction ?? nothing}></progress>
    ${button(strings.cancel, () => {
      session.cancel();
    })}
  </div>`;
}

function notice(bench: Workbench, { tone, text, detail, actions = [] }: Notice): TemplateResult {
  return html`<div class="notice" data-tone=${tone}>
    ${icon(tone === "info" ? "check" : "alert")}
    <p>${text}</p>
    ${actions.map(({ label, act }) => button(label, bench.handler(act)))}
    ${tool("close", bench.strings.close, () => {
      bench.tell();
    })}
    ${detail ? html`<pre tabindex="0">${detail}</pre>` : nothing}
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
  return html`<div class="step">
    <span>${strings.nextStep(stepsTaken + 1, script.length)}</span>
    <code title=${command}>${command.split("\n")[0]}</code>
    ${button([icon("play"), strings.runStep], bench.clicker(command), { primary: true })}
  </div>`;
}
