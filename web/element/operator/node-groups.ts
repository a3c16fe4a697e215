// The answers about the sizes of node groups: `autoscale` and `plan`.
import { html, nothing, type TemplateResult } from "lit/html.js";
import { type Objection, type Scaling, type Sizing, totalOf } from "../../answers.ts";
import { listed, section } from "../views/parts.ts";
import { groupsOf, listing, marker, objectLinks, type Scene, some } from "./reading.ts";

interface Resizing {
  name: string;
  now: number;
  then: number;
  remarks: (string | undefined)[];
}

export function scalingView(scene: Scene, scaling: Scaling): unknown[] {
  const { words } = scene;
  const removable = scaling.nodes.filter((node) => node.removable).map(({ name }) => name);
  const blocks = scaling.nodes.flatMap(({ name, blockers }) =>
    groupsOf(blockers, ({ reason }) => reason).map(([first]) => ({ ...first, node: name })),
  );
  const stuck = (pods: [Scaling["pending"][number], ...Scaling["pending"]]) =>
    html`<div class="card">
      ${objectLinks(
        scene,
        pods[0],
        pods.map(({ pod }) => `Pod ${pod}`),
      )}
      ${some(scene, pods[0].passedOver, pods[0].passedOver, (each) => html`<p class="hint">${sayObjection(scene, each)}</p>`, { first: 2 })}
    </div>`;
  const reason = (alike: [(typeof blocks)[number], ...typeof blocks]) => {
    const [{ reason: name, why, mend, node }] = alike;
    return html`<div class="card">
      <p><b class="count">${words.count(alike.length)}</b> <b>${name}</b></p>
      <p class="hint">${node}: ${why}</p>
      ${mend ? html`<p>${mend}</p>` : nothing}
      <div class="buttons">
        ${marker(
          scene,
          name,
          alike.map((each) => each.node),
        )}
      </div>
    </div>`;
  };
  const going = html`${objectLinks(
      scene,
      scaling.nodes,
      removable.map((name) => `Node ${name}`),
    )}
    <div class="buttons">${marker(scene, scaling.nodes, removable)}</div>`;
  return [
    resizings(
      scene,
      scaling.groups.map((group) => growthOf(scene, group, scaling)),
    ),
    listing(
      scene,
      words.noGroupHelps,
      groupsOf(scaling.pending, ({ passedOver }) => JSON.stringify(passedOver)),
      stuck,
      { first: 2 },
    ),
    removable.length > 0 ? section(words.couldGo, going) : nothing,
    listing(
      scene,
      words.staying,
      groupsOf(blocks, (each) => each.reason),
      reason,
    ),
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
