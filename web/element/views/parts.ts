// The small pieces that several views share.
import { join } from "lit/directives/join.js";
import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Share } from "../../protocol.ts";
import type { Strings } from "../strings/strings.ts";

/** Strokes on a grid of 16. */
const icons = {
  play: "M5 3v10l8-5z",
  prompt: "m3 4.5 3.5 3.5L3 11.5M8.5 12H13",
  pause: "M5.5 3v10M10.5 3v10",
  skip: "M3.5 3.5v9l6.5-4.5zM12.5 3v10",
  undo: "M5.5 3 2.5 6l3 3M2.5 6h7a3.5 3.5 0 0 1 0 7H7",
  reset: "M13.5 8a5.5 5.5 0 1 1-1.8-4.1M12.5 1.5v3h-3",
  open: "M2 12.5v-9h4l1.5 2H14v7z",
  share: "m6.5 9.5 3-3M7.5 4.5l1-1a2.8 2.8 0 0 1 4 4l-1 1M8.5 11.5l-1 1a2.8 2.8 0 0 1-4-4l1-1",
  download: "M8 2.5v8M4.5 7 8 10.5 11.5 7M3 13.5h10",
  recent: "M2.5 8a5.5 5.5 0 1 0 1.8-4.1M2.5 2v3h3M8 5.2V8l2 1.3",
  close: "m4 4 8 8M12 4l-8 8",
  check: "m3 8.5 3.5 3.5L13 4.5",
  left: "M10 3 5 8l5 5",
  right: "m6 3 5 5-5 5",
  clock: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M8 5v3l2 1.5",
  ban: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M3.8 3.8l8.4 8.4",
  alert: "M8 2.5 14 13H2zM8 6.5v3M8 11.3v.1",
  power: "M8 2v6M4.8 4.2a5.3 5.3 0 1 0 6.4 0",
  server: "M2.5 3h11v4h-11zM2.5 9h11v4h-11zM5 5h.1M5 11h.1",
  pod: "m8 1.8 5.4 3.1v6.2L8 14.2l-5.4-3.1V4.9z",
  leave: "M7 3H3v10h4M6.5 8H14M11 5l3 3-3 3",
  tag: "M2.5 2.5h5l6 6-5 5-6-6zM5.5 5.5h.1",
  fork: "M4.5 2.5v11M11.5 2.5v2a3.5 3.5 0 0 1-3.5 3.5H4.5",
  pulse: "M1.5 8h3l2-4.5 3 9 2-4.5h3",
  help: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M6.3 6.5A1.7 1.7 0 1 1 8 8.2V9M8 11.2v.1",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M10.3 10.3l3.2 3.2",
  star: "m8 2 1.8 3.9 4.2.5-3.1 2.9.8 4.2L8 11.4l-3.7 2.1.8-4.2L2 6.4l4.2-.5z",
};

export type Icon = keyof typeof icons;

export function icon(name: Icon): TemplateResult {
  return html`<svg class="icon ${name}-icon" viewBox="0 0 16 16" aria-hidden="true">
    <path d=${icons[name]}></path>
  </svg>`;
}

/**
 * A button that shows only its icon, or its label too if there is room and it is `labelled`.
 * One that `repeats` takes a double click as two clicks.
 */
export function tool(
  name: Icon,
  label: string,
  act: () => void,
  { labelled = false, disabled = false, repeats = false } = {},
): TemplateResult {
  return html`<button
    class="tool"
    aria-label=${label}
    title=${label}
    aria-disabled=${disabled}
    ?data-repeats=${repeats}
    @click=${disabled ? nothing : act}
  >
    ${icon(name)}${labelled ? html`<span>${label}</span>` : nothing}
  </button>`;
}

export function button(label: unknown, act: () => void, { title = "", primary = false } = {}): TemplateResult {
  return html`<button class=${primary ? "button primary" : "button"} title=${title || nothing} @click=${act}>
    ${label}
  </button>`;
}

export function section(title: string, content: TemplateResult): TemplateResult {
  return html`<div class="section" role="group" aria-label=${title}>
    <p class="caption">${title}</p>
    ${content}
  </div>`;
}

// Styles are set as a property throughout, because a security policy may forbid the attribute.
export function meter(strings: Strings, { name, requested, allocatable, percent }: Share): TemplateResult {
  return html`<div class="meter" ?data-high=${percent >= 90} title=${strings.requestedOf(requested, allocatable)}>
    <span class="meter-name">${name}</span>
    <span class="track"><span .style=${`width:${Math.min(percent, 100)}%`}></span></span>
    <span class="meter-value">${requested}<span> / ${allocatable}</span></span>
  </div>`;
}

/** "4:05", or "1:04:05". */
export function duration(seconds: number): string {
  const two = (count: number) => String(Math.floor(count % 60)).padStart(2, "0");
  const minutes = seconds < 3600 ? Math.floor(seconds / 60) : `${Math.floor(seconds / 3600)}:${two(seconds / 60)}`;
  return `${minutes}:${two(seconds)}`;
}

/** "a, b, c +2". */
export function listed(names: string[], most: number, total = names.length): string {
  return names.slice(0, most).join(", ") + (total > most ? ` +${total - most}` : "");
}

/** A label or taint without its key's domain, which is long and much the same for all. */
export function withoutDomain(text: string): string {
  return text.replace(/^([\w.-]+\.)?(kubernetes|k8s)\.io\//, "");
}

/** Text that, if it needs two lines, breaks at one of `places`. */
export function breakable(text: string, places: RegExp): unknown {
  return join(text.split(places), html`<wbr />`);
}

const hues = [250, 155, 60, 320, 200, 20, 290, 115, 350, 225];

/** Gives each name a hue of its own, in the order of asking, so that the first few differ most. */
export function palette(): (name: string) => string {
  const given = new Map<string, number>();
  return (name) => {
    if (!given.has(name)) given.set(name, given.size);
    return `--hue:${hues[(given.get(name) ?? 0) % hues.length] ?? 0}`;
  };
}

/** Moves the focus among a group's buttons with the arrow keys, so that the group is one stop for Tab. */
export function rove(event: KeyboardEvent): HTMLElement | undefined {
  const buttons = [...(event.currentTarget as HTMLElement).querySelectorAll("button")];
  const at = buttons.indexOf(event.target as HTMLButtonElement);
  const moves = { ArrowLeft: at - 1, ArrowUp: at - 1, ArrowRight: at + 1, ArrowDown: at + 1, Home: 0, End: -1 };
  if (!(event.key in moves)) return undefined;
  event.preventDefault();
  const next = buttons.at(moves[event.key as keyof typeof moves] % buttons.length);
  next?.focus();
  return next;
}
