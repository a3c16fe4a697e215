import { live } from "lit/directives/live.js";
import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Hits, Subject } from "../../protocol.ts";
import { describe } from "../commands.ts";
import type { Workbench } from "../workbench.ts";
import { icon, type Icon, rove, tool } from "./parts.ts";

const kindIcons: Record<string, Icon> = { Pod: "pod", Node: "server" };
const workloadKinds = ["Deployment", "StatefulSet", "DaemonSet", "Job"];

export function searchField(bench: Workbench, isLarge: boolean): TemplateResult {
  const { strings, viewpoint } = bench;
  if (!isLarge && !bench.isSearching && viewpoint.search === "") {
    return tool("search", strings.search, () => {
      bench.isSearching = true;
      bench.draw();
      bench.focus(".controls input");
    });
  }
  const search = (event: Event) => bench.search((event.target as HTMLInputElement).value);
  const takeFirst = async (event: Event) => {
    await search(event);
    const first = bench.view?.picture.hits?.shown[0];
    if (first) goTo(bench, first);
  };
  const onInput = (event: Event) => {
    bench.isSearching = true;
    bench.attempt(search(event));
  };
  const onKey = (event: KeyboardEvent) => {
    if (event.isComposing) return;
    if (event.key === "Enter") bench.attempt(takeFirst(event));
    if (event.key !== "ArrowDown") return;
    event.preventDefault();
    bench.focus(".hits button");
  };
  return html`<input
    type="search"
    aria-label=${strings.search}
    placeholder=${strings.search}
    autocapitalize="off"
    spellcheck="false"
    .value=${live(viewpoint.search)}
    @input=${onInput}
    @keydown=${onKey}
  />`;
}

export function hits(bench: Workbench, found?: Hits): TemplateResult | typeof nothing {
  if (!found) return nothing;
  const row = (hit: Hits["shown"][number], at: number) =>
    html`<button
      tabindex=${at === 0 ? 0 : -1}
      aria-pressed=${bench.isSelected(hit)}
      @click=${() => {
        goTo(bench, hit);
      }}
    >
      ${icon(kindIcons[hit.kind] ?? "tag")}<b><bdi>${hit.ns === undefined ? "" : `${hit.ns}/`}${hit.name}</bdi></b>
      <span class="hint">${hit.kind} ${hit.status}</span>
    </button>`;
  return html`<div class="hits">
    <p class="caption" role="status">${bench.strings.found(found.count)}</p>
    <div @keydown=${rove}>${found.shown.map(row)}</div>
  </div>`;
}

/** Shows an object in the best way that there is for its kind. */
export function goTo(bench: Workbench, { kind, ns, name }: Subject): void {
  if (kind in kindIcons) {
    bench.attempt(bench.look({ selected: { kind, ns, name } }));
  } else if (workloadKinds.includes(kind) && bench.view?.picture.overview) {
    bench.attempt(bench.look({ search: "", colourBy: "workload", workload: { ns, name } }));
  } else {
    bench.click(describe({ kind, ns, name }));
  }
}
