// Each workload's ready pods over time, under the slider that plays the timeline.
import { live } from "lit/directives/live.js";
import { html, nothing, svg, type TemplateResult } from "lit/html.js";
import type { Availability, Forecast } from "../../answers.ts";
import { section, tool } from "../views/parts.ts";
import type { Playback } from "./playback.ts";
import { objectLink, type Scene, some } from "./reading.ts";
import type { Milestone } from "./timeline.ts";
import { spanOf } from "./words.ts";

const firstCharts = 5;
/** A chart goes on a little before the action and after the last moment, so that a step there can be seen. */
const margin = 3;

const worstFirst = new WeakMap<Forecast, Availability[]>();

export function charts(scene: Scene, forecast: Forecast, playback: Playback): TemplateResult | typeof nothing {
  const { words, reading } = scene;
  const all = worstFirst.get(forecast) ?? forecast.availability.toSorted(byHarm);
  worstFirst.set(forecast, all);
  const part = reading.filter.trim().toLowerCase();
  const shown = part === "" ? all : all.filter(({ object }) => object.toLowerCase().includes(part));
  const onFilter = (event: Event) => {
    reading.filter = (event.target as HTMLInputElement).value;
    reading.draw();
  };
  if (all.length === 0) return nothing;
  const filter = html`<input
    type="search"
    aria-label=${words.filter}
    placeholder=${words.filter}
    .value=${reading.filter}
    @input=${onFilter}
  />`;
  return section(
    words.readyPods,
    html`<p class="hint">${words.chartKey}</p>
      ${all.length > firstCharts ? filter : nothing}
      ${some(scene, all, shown, (each) => chart(scene, each, playback), { first: firstCharts })}`,
  );
}

export function sayMilestone({ words }: Scene, { objects, text, event, object }: Milestone): string {
  const count = objects.size;
  if (count === 1 && text !== undefined) return text;
  return words.moments(count, object.startsWith("Node "), words.events[event] ?? event);
}

/** That it has fewer pods on fewer nodes is no harm. */
function followsNodes({ object }: Availability): boolean {
  return object.startsWith("DaemonSet ");
}

function byHarm(left: Availability, right: Availability): number {
  const shareOf = (ready: number, { atFirst }: Availability) => ready / Math.max(atFirst, 1);
  return (
    Number(followsNodes(left)) - Number(followsNodes(right)) ||
    shareOf(left.inTheEnd, left) - shareOf(right.inTheEnd, right) ||
    right.secondsBelow - left.secondsBelow ||
    shareOf(left.lowest, left) - shareOf(right.lowest, right)
  );
}

export function player(scene: Scene, playback: Playback): TemplateResult {
  const { strings, words } = scene;
  const { shown, end, isPlaying, milestones } = playback;
  const seconds = shown?.seconds ?? 0;
  const latest = shown && milestones.findLast((each) => each.seconds <= seconds)?.seconds;
  const news = milestones.filter((each) => each.seconds === latest).map((each) => sayMilestone(scene, each));
  const action = isPlaying ? "pause" : "play";
  const toggle = () => {
    playback.toggle();
  };
  const onInput = (event: Event) => {
    playback.seek((event.target as HTMLInputElement).valueAsNumber);
  };
  return html`<div class="player">
    ${tool(action, `${strings[action]}: ${words.timeline}`, toggle, { repeats: true })}
    <input
      type="range"
      min="0"
      max=${end}
      aria-label=${words.time}
      aria-valuetext=${spanOf(words, seconds)}
      .value=${live(String(seconds))}
      @input=${onInput}
    />
    <p><b>${spanOf(words, seconds)}</b> <span class="hint">/ ${spanOf(words, end)}</span> ${news.join(" · ")}</p>
  </div>`;
}

function sayOutage({ words }: Scene, { endsBelow, secondsBelow }: Availability): string {
  if (endsBelow) return words.outForGood;
  return secondsBelow > 0 ? words.outFor(spanOf(words, secondsBelow)) : "";
}

/** `floor` is the fewest ready pods that will do. */
function toneOfChart(workload: Availability, floor: number): string {
  if (workload.inTheEnd < workload.atFirst && !followsNodes(workload)) return "bad";
  return workload.lowest < floor ? "warn" : "plain";
}

function chart(scene: Scene, workload: Availability, { end, shown }: Playback): TemplateResult {
  const { words } = scene;
  const { object, atFirst, lowest, inTheEnd, steps } = workload;
  const budget = workload.budget?.floor ? workload.budget : undefined;
  const top = steps.reduce((most, [, ready]) => Math.max(most, ready), Math.max(atFirst, budget?.floor ?? 0, 1));
  const x = (seconds: number) => margin + ((100 - 2 * margin) * Math.min(seconds, end)) / end;
  const y = (ready: number) => 96 - (90 * ready) / top;
  const line = `M0 ${y(atFirst)}${steps.map(([seconds, ready]) => `H${x(seconds)}V${y(ready)}`).join("")}H100`;
  const course = `${atFirst} → ${lowest} → ${inTheEnd}`;
  const remarks = [sayOutage(scene, workload), budget ? words.budgetNeeds(budget.floor) : ""].filter(Boolean).join(" · ");
  const readyThen = shown && (steps.findLast(([seconds]) => seconds <= shown.seconds)?.[1] ?? atFirst);
  return html`<div class="chart" data-tone=${toneOfChart(workload, budget?.floor ?? 1)}>
    <p>${objectLink(scene, object)}<span class="hint">${remarks}</span><b>${course}</b></p>
    <b class="ready" aria-hidden="true">${readyThen}</b>
    <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label="${object}: ${course}">
      <path class="area" d="${line}V100H0z"></path>
      <path class="line" d=${line}></path>
      ${budget ? svg`<path class="budget" d="M0 ${y(budget.floor)}H100"></path>` : nothing}
      ${shown ? svg`<path class="cursor" d="M${x(shown.seconds)} 0V100"></path>` : nothing}
    </svg>
  </div>`;
}
