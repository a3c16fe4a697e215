// The answers about the sizes of node groups: `autoscale` and `plan`.
import { html, nothing, type TemplateResult } from "lit/html.js";
import { type Objection, type Scaling, type Sizing, totalOf } from "../../answers.ts";
import { listed, section } from "../views/parts.ts";
import { groupsOf, listing, marker, type NonEmpty, objectLinks, podLinks, type Scene, some } from "./reading.ts";

interface Resizing {
  name: string;
  now: number;
  then: number;
  remarks: (string | undefined)[];
}

/** One reason for which a node stays. */
type Block = Scaling["nodes"][number]["blockers"][number] & { node: string };

export function scalingView(scene: Scene, scaling: Scaling): unknown[] {
  const { words } = scene;
  const growths = scaling.groups.map((group) => growthOf(scene, group, scaling));
  const stuck = groupsOf(scaling.pending, ({ passedOver }) => JSON.stringify(passedOver));
  const blocks = scaling.nodes.flatMap(({ name, blockers }) =>
    groupsOf(blockers, ({ reason }) => reason).map(([first]): Block => ({ ...first, node: name })),
  );
  const blocksByReason = groupsOf(blocks, ({ reason }) => reason);
  return [
    resizings(scene, growths),
    listing(scene, words.noGroupHelps, stuck, (pods) => stuckPods(scene, pods), { first: 2 }),
    removableNodes(scene, scaling),
    listing(scene, words.staying, blocksByReason, (alike) => stayingNodes(scene, alike)),
  ];
}

export function sizingView(scene: Scene, sizing: Sizing): unknown[] {
  const { words } = scene;
  const planned = ({ name, now, nodes, binds, withOneFewer }: Sizing["groups"][number]) => ({
    name,
    now,
    then: nodes,
    remarks: [binds && words.binds(binds), withOneFewer && words.withOneFewer(withOneFewer)],
  });
  return [
    resizings(scene, sizing.groups.map(planned)),
    html`<p class="hint">${words.lowerBound(sizing.lowerBound)}</p>`,
    listing(scene, words.stranded, sizing.stranded, ({ why }) => html`<p class="card">${why}</p>`, {
      total: totalOf(sizing, "stranded"),
    }),
  ];
}

function stuckPods(scene: Scene, pods: NonEmpty<Scaling["pending"][number]>): TemplateResult {
  const [{ passedOver }] = pods;
  const objection = (each: Objection) => html`<p class="hint">${sayObjection(scene, each)}</p>`;
  return html`<div class="card">
    ${podLinks(scene, pods)} ${some(scene, passedOver, passedOver, objection, { first: 2 })}
  </div>`;
}

function removableNodes(scene: Scene, { nodes }: Scaling): TemplateResult | typeof nothing {
  const names = nodes.filter(({ removable }) => removable).map(({ name }) => name);
  if (names.length === 0) return nothing;
  const titles = names.map((name) => `Node ${name}`);
  return section(
    scene.words.couldGo,
    html`${objectLinks(scene, nodes, titles)}
      <div class="buttons">${marker(scene, nodes, names)}</div>`,
  );
}

function stayingNodes(scene: Scene, alike: NonEmpty<Block>): TemplateResult {
  const [{ reason, why, mend, node }] = alike;
  const names = alike.map((each) => each.node);
  return html`<div class="card">
    <p><b class="count">${scene.words.count(alike.length)}</b> <b>${reason}</b></p>
    <p class="hint">${node}: ${why}</p>
    ${mend ? html`<p>${mend}</p>` : nothing}
    <div class="buttons">${marker(scene, reason, names)}</div>
  </div>`;
}

function growthOf(scene: Scene, group: Scaling["groups"][number], { scaleUp }: Scaling): Resizing {
  const { words } = scene;
  const { name, nodes, autoscaled, minSize, maxSize } = group;
  const own = scaleUp.filter((each) => each.group === name);
  const bounds = minSize === undefined || maxSize === undefined ? undefined : words.bounds(minSize, maxSize);
  const reasons = own.flatMap((each) => [
    words.growsFor(listed(each.pods, 2, totalOf(each, "pods"))),
    ...each.passedOver.map((objection) => sayObjection(scene, objection)),
  ]);
  const then = own.reduce((size, { add }) => size + add, nodes);
  return { name, now: nodes, then, remarks: [autoscaled ? bounds : words.notAutoscaled, ...reasons] };
}

function sayObjection({ words }: Scene, { group, why }: Objection): string {
  return words.notGroup(group, why);
}

/** A bar for each group. What it gains or loses is hatched. */
function resizings(scene: Scene, groups: Resizing[]): TemplateResult {
  const { words } = scene;
  const most = Math.max(1, ...groups.flatMap(({ now, then }) => [now, then]));
  const width = (nodes: number) => `width:${(100 * nodes) / most}%`;
  const row = ({ name, now, then, remarks }: Resizing) =>
    html`<div class="resizing">
      <p><b>${name}</b><b>${now} → ${then}</b></p>
      <span class="sizes">
        <span .style=${width(Math.min(now, then))}></span>
        <span data-change=${then > now ? "gain" : "loss"} .style=${width(Math.abs(then - now))}></span>
      </span>
      ${some(scene, `group ${name}`, remarks.filter(Boolean), (text) => html`<p class="hint">${text}</p>`, { first: 2 })}
    </div>`;
  return section(
    words.groups,
    html`<p class="hint">${words.sizeKey}</p>
      ${some(scene, words.groups, groups, row, { first: 12 })}`,
  );
}
