// The answers that rank what is wrong: `check` and `what-if survive`.
import { html, nothing, type TemplateResult } from "lit/html.js";
import {
  type CheckFinding,
  type Checkup,
  type LikeFindings,
  type Point,
  type Survival,
  totalOf,
} from "../../answers.ts";
import { button, icon } from "../views/parts.ts";
import { waysOut } from "./forecast.ts";
import { badge, listing, marker, remark, type Scene, severityBadge, some, toneOf, withLink } from "./reading.ts";

export function checkupView(scene: Scene, { likeFindings }: Checkup): unknown[] {
  const inArea = (area: LikeFindings["area"]) => likeFindings.filter((each) => each.area === area);
  return [...new Set(likeFindings.map(({ area }) => area))].map((area) =>
    listing(scene, scene.words.areas[area], inArea(area), (each) => alike(scene, each), { first: 3 }),
  );
}

export function survivalView(scene: Scene, survival: Survival): unknown[] {
  return [
    listing(scene, scene.words.ifThisFails, survival.points, (each) => point(scene, each), { first: 5 }),
    waysOut({ ...scene, sandbox: undefined }, survival.waysOut),
  ];
}

function alike(scene: Scene, group: LikeFindings): TemplateResult {
  const { severity, cause, rule, findings, nodes } = group;
  const total = totalOf(group, "findings");
  return html`<div class="card">
    <p>${severityBadge(scene, severity)} <b>${cause ?? rule}</b> <b class="count">${scene.words.count(total)}</b></p>
    ${some(scene, findings, findings, (each) => finding(scene, each), { first: 1, total })}
    <div class="buttons">${marker(scene, group, nodes)}</div>
  </div>`;
}

function finding(scene: Scene, each: CheckFinding): TemplateResult {
  const { object, message, details = [], acceptedBecause } = each;
  return html`<p>${withLink(scene, message, object)}</p>
    ${some(scene, details, details, remark, { first: 2 })}
    ${acceptedBecause === undefined ? mendOf(scene, each) : remark(scene.words.accepted(acceptedBecause))}`;
}

function mendOf({ sandbox }: Scene, { mend, command }: CheckFinding): unknown {
  if (!command) return mend && remark(`→ ${mend}`);
  const run = sandbox?.run?.bind(undefined, command);
  if (!run)
    return html`<p>→ ${mend}</p>
      <pre class="quote" tabindex="0">${command}</pre>`;
  return html`<button class="offer" title=${command} @click=${run}>
    ${icon("play")}<b>${mend}</b><code>${command}</code>
  </button>`;
}

function point(scene: Scene, each: Point): TemplateResult {
  const { words, sandbox } = scene;
  const play = () => {
    sandbox?.play(each);
  };
  const tone = toneOf(each.verdict);
  const name = each.name.replace(/^(node|zone)/, (kind) => (kind === "node" ? scene.strings.node : words.zone));
  return html`<div class="card">
    <p>
      ${tone === "good" ? badge("warn", words.recovers) : badge(tone, words.verdicts[each.verdict] ?? each.verdict)}
      <b>${name}</b>
    </p>
    <p>${each.summary}</p>
    ${each.harms.length > 1 ? some(scene, each.harms, each.harms, remark, { first: 2, total: totalOf(each, "harms") }) : nothing}
    <div class="buttons">
      ${sandbox ? button([icon("play"), words.playIt], play) : nothing}${marker(scene, each, each.nodes)}
    </div>
  </div>`;
}
