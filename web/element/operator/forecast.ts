// What an action would do.
import { html, nothing, type TemplateResult } from "lit/html.js";
import { type Cause, type Forecast, totalOf, type WayOut } from "../../answers.ts";
import { icon, section } from "../views/parts.ts";
import { charts, player, sayMilestone } from "./charts.ts";
import {
  groupsOf,
  listing,
  type NonEmpty,
  objectLink,
  objectLinks,
  podLinks,
  remark,
  type Scene,
  severityBadge,
} from "./reading.ts";
import type { Milestone } from "./timeline.ts";
import { spanOf } from "./words.ts";

export function forecastView(scene: Scene, forecast: Forecast): unknown[] {
  const { words, reading } = scene;
  const { playback } = reading;
  const { causes, lost, pending } = forecast;
  const loss = ({ object, why }: Forecast["lost"][number]) => html`<p>${objectLink(scene, object)} ${why}</p>`;
  const waits = (pods: NonEmpty<Forecast["pending"][number]>) =>
    html`<div class="card">
      ${podLinks(scene, pods)}
      <p class="hint lines">${pods[0].why}</p>
    </div>`;
  const pendingByReason = groupsOf(pending, ({ why }) => why);
  return [
    facts(scene, forecast),
    listing(scene, words.causes, causes, (each) => cause(scene, each), { first: 5 }),
    waysOut(scene, forecast.waysOut),
    playback && playback.milestones.length > 0 ? [player(scene, playback), charts(scene, forecast, playback)] : nothing,
    listing(scene, words.timeline, playback?.milestones ?? [], (each) => milestone(scene, each), { first: 8 }),
    listing(scene, words.lost, lost, loss, { total: totalOf(forecast, "lost") }),
    listing(scene, words.leftPending, pendingByReason, waits, { first: 2 }),
  ];
}

/** A report shows their commands. In a sandbox, a click takes one into the question. */
export function waysOut(scene: Scene, own?: WayOut[]): TemplateResult | typeof nothing {
  const { words, sandbox } = scene;
  const ways = sandbox?.ways ?? own;
  if (!ways) return nothing;
  if (ways.length === 0) return html`<p class="hint">${words.noWayOut}</p>`;
  const row = (way: WayOut) => {
    const commands = [...way.before, ...(way.after.length > 0 ? [words.afterwards] : []), ...way.after].join("\n");
    const isChosen = way === sandbox?.chosenWay;
    const choose = () => {
      sandbox?.tryWay(way);
    };
    const quoted = html`<pre class="quote" tabindex="0">${commands}</pre>`;
    if (!sandbox)
      return html`<p><b>${way.description}</b></p>
        ${quoted}`;
    return html`<button class="offer" aria-pressed=${isChosen} @click=${choose}>
        ${icon(isChosen ? "check" : "right")}<b>${way.description}</b>${isChosen ? nothing : html`<code>${commands}</code>`}
      </button>
      ${isChosen ? quoted : nothing}`;
  };
  return section(words.waysOut, html`${ways.map(row)}`);
}

function facts({ words }: Scene, forecast: Forecast): TemplateResult | typeof nothing {
  const { seconds, recoverySeconds, availability } = forecast;
  const time = (span: number | undefined, meaning: string) => (span ? [[spanOf(words, span), meaning]] : []);
  const count = (amount: number, meaning: (amount: number) => string) =>
    amount > 0 ? [[words.count(amount), meaning(amount)]] : [];
  const shown = [
    ...count(availability.filter(({ endsBelow }) => endsBelow).length, words.facts.down),
    ...count(totalOf(forecast, "short"), words.facts.short),
    ...count(totalOf(forecast, "pending"), words.facts.pending),
    ...count(availability.filter((each) => !each.endsBelow && each.secondsBelow > 0).length, words.facts.outages),
    ...time(seconds, words.facts.takes),
    ...time(recoverySeconds, forecast.verdict === "safe" ? words.facts.recovers : words.facts.othersRecover),
  ];
  if (shown.length === 0) return nothing;
  return html`<ul class="facts">
    ${shown.map(([value, meaning]) => html`<li><b>${value}</b> ${meaning}</li>`)}
  </ul>`;
}

function cause(scene: Scene, each: Cause): TemplateResult {
  const total = totalOf(each, "objects");
  // One cause may leave some workloads short, and others with no pod at all.
  const { down, short } = scene.words.facts;
  const harm = new Map([
    ["down", down],
    ["short", short],
  ]).get(each.rule);
  return html`<div class="card">
    <p>
      ${severityBadge(scene, each.severity)} <b>${each.cause}</b> <b class="count">${scene.words.count(total)}</b>
      ${harm?.(total)}
    </p>
    ${remark([each.example, ...each.details.slice(0, 1)].join("\n"))} ${objectLinks(scene, each, each.objects, total)}
  </div>`;
}

function milestone(scene: Scene, each: Milestone): TemplateResult {
  const { playback } = scene.reading;
  const seek = () => {
    playback?.seek(Math.ceil(each.seconds));
  };
  return html`<button class="milestone" ?data-passed=${each.seconds <= (playback?.shown?.seconds ?? -1)} @click=${seek}>
    <time>${spanOf(scene.words, each.seconds)}</time><span>${sayMilestone(scene, each)}</span>
  </button>`;
}
