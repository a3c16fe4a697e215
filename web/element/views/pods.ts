import { repeat } from "lit/directives/repeat.js";
import { html, nothing, type TemplateResult } from "lit/html.js";
import type { PodChip, Pods, Subject } from "../../protocol.ts";
import { isSame, type Workbench } from "../workbench.ts";
import { shortNames } from "./names.ts";
import { duration, icon, type Icon, palette, rove } from "./parts.ts";

/** Shared by a page's sandboxes, so that a workload looks the same in all of them. */
const hueOf = palette();

/** With more pods than this in one place, each shows only the few letters that set its workload apart. */
const roomFor = 10;
const fewLetters = 8;
/** The letters that a chip has room for otherwise. */
const manyLetters = 18;

export const podIcons: Record<PodChip["state"], Icon> = {
  running: "pod",
  waiting: "clock",
  leaving: "leave",
  failed: "alert",
  done: "check",
};

export function colourOf({ ns, workload }: PodChip): string {
  return hueOf(`${ns}/${workload}`);
}

export function pods(bench: Workbench, { count, shown }: Pods, whenEmpty: string, most = roomFor): TemplateResult {
  const isDense = count > most;
  const short = shortNames(
    shown.map(({ workload }) => workload),
    isDense ? fewLetters : manyLetters,
  );
  return html`<div class="pods" ?data-dense=${isDense} @keydown=${rove}>
    ${repeat(
      shown,
      ({ uid }) => uid,
      (pod, index) => chip(bench, pod, short(pod.workload), index === 0, isDense && !pod.found),
    )}
    ${count > shown.length ? html`<span class="hint">${bench.strings.more(count - shown.length)}</span>` : nothing}
    ${count === 0 ? html`<span class="hint">${whenEmpty}</span>` : nothing}
  </div>`;
}

function chip(bench: Workbench, pod: PodChip, short: string, isTabStop: boolean, isDense: boolean): TemplateResult {
  const subject = { kind: "Pod", ns: pod.ns, name: pod.name };
  const label = bench.strings.podLabel(pod.ns === "default" ? pod.name : `${pod.ns}/${pod.name}`, pod.status);
  return html`<button
    class="pod"
    data-uid=${pod.uid}
    data-state=${pod.state}
    ?data-found=${pod.found}
    .style=${colourOf(pod)}
    tabindex=${isTabStop ? 0 : -1}
    aria-label=${label}
    title=${label}
    aria-pressed=${bench.isSelected(subject)}
    @click=${() => {
      bench.select(subject);
    }}
  >
    ${isDense ? briefly(pod, short) : inFull(bench, pod, short, subject)}
  </button>`;
}

function briefly({ state }: PodChip, short: string): unknown {
  const letters = short.replaceAll("…", "").slice(0, fewLetters);
  return state === "running" ? letters : [icon(podIcons[state]), letters];
}

function inFull({ view }: Workbench, pod: PodChip, short: string, subject: Subject): TemplateResult {
  const countdown = view?.clock.countdowns.find(({ about }) => isSame(about, subject));
  const suffix = pod.name === pod.workload ? "" : pod.name.slice(pod.name.lastIndexOf("-") + 1);
  return html`${icon(pod.found ? "search" : podIcons[pod.state])}<b>${short}</b>
    <span>${pod.state === "failed" ? pod.status : suffix}</span>
    ${countdown ? html`<time>${duration(countdown.left)}</time>` : nothing}`;
}
