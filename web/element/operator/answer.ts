import { html, nothing } from "lit/html.js";
import { unknown } from "../views/unknown.ts";
import { checkupView, survivalView } from "./findings.ts";
import { forecastView } from "./forecast.ts";
import { scalingView, sizingView } from "./node-groups.ts";
import { badge, listing, remark, type Scene, toneOf } from "./reading.ts";

/** The verdict first, then the view for this kind of answer. */
export function answerView(scene: Scene): unknown[] {
  const { reading, strings, words } = scene;
  const { verdict, summary, gaps = [], notes = [] } = reading.answer;
  const tone = toneOf(verdict);
  return [
    html`<div class="verdict" role="status" data-tone=${tone}>
      ${badge(tone, words.verdicts[verdict] ?? verdict)}
      <p>${summary}</p>
    </div>`,
    verdict === "unknown" ? [unknown(strings, gaps), html`<p class="hint">${strings.gapsAside}</p>`] : nothing,
    bodyOf(scene),
    listing(scene, words.notes, notes, remark),
  ];
}

function bodyOf(scene: Scene): unknown[] {
  const { answer } = scene.reading;
  if ("timeline" in answer) return forecastView(scene, answer);
  if ("points" in answer) return survivalView(scene, answer);
  if ("scaleUp" in answer) return scalingView(scene, answer);
  if ("lowerBound" in answer) return sizingView(scene, answer);
  return "likeFindings" in answer ? checkupView(scene, answer) : [];
}
