import { html, nothing, type TemplateResult } from "lit/html.js";
import { button, icon } from "../views/parts.ts";
import type { Playback } from "./playback.ts";
import { type OperatorWords, spanOf } from "./words.ts";

/** Says that the picture shows a moment of a what-if, and not the cluster. */
export function previewBanner(words: OperatorWords, playback?: Playback): TemplateResult | typeof nothing {
  if (!playback?.shown) return nothing;
  const { seconds, changes } = playback.shown;
  const end = () => {
    playback.seek();
  };
  return html`<div class="preview">
    ${icon("clock")}<b>${words.preview(spanOf(words, seconds))}</b>
    <span>${changes.pending.size > 0 ? words.pendingThen(changes.pending.size) : ""}</span>
    ${button(words.endPreview, end)}
  </div>`;
}
