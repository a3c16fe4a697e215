// Every node as a tile. Its fill shows a level, and a sign its state, so that neither rests on colour.
import { guard } from "lit/directives/guard.js";
import { html, nothing, type TemplateResult } from "lit/html.js";
import type { ColourBy, Tile, TileGroup } from "../../protocol.ts";
import type { Strings } from "../strings/strings.ts";
import { later } from "../views/later.ts";
import { shortNames } from "../views/names.ts";
import { type Changes, newNodesIn, type NodeChanges } from "./timeline.ts";
import { type OperatorWords, wordsFor } from "./words.ts";

export interface Tiling {
  strings: Strings;
  groups: TileGroup[];
  colourBy: ColourBy;
  workload?: string;
  isSearching?: boolean;
  selected?: string;
  marked: ReadonlySet<string>;
  /** With these, tiles show what a what-if has done to them, and no level. */
  changes?: Changes;
  onClick?: (node: string) => void;
  /** What follows a group's name. */
  groupButton?: (value: string) => unknown;
}

/** What a tile takes from its group. */
interface Setting {
  isTabStop: boolean;
  isGroupMarked: boolean;
  nameOf?: (name: string) => string;
}

type Sign = keyof OperatorWords["signs"];

const glyphs: Record<Sign, string> = {
  down: "×",
  cordoned: "/",
  deleted: "·",
  trouble: "!",
  gained: "+",
  lost: "−",
  new: "*",
};
/** Up to this many nodes, a tile has room for a name. */
const mostNamed = 120;
/** More than this in one task would hold up the page. */
const tilesAtOnce = 100;

export function tiles(tiling: Tiling): TemplateResult {
  const { groups, changes, strings } = tiling;
  const all = groups.flatMap((group) => group.tiles);
  const nameOf =
    all.length > mostNamed
      ? undefined
      : shortNames(
          all.map(({ name }) => name),
          10,
        );
  const joined = (changes ? newNodesIn(changes) : []).map((name): Tile => ({
    name,
    state: "ready",
    pods: 0,
    level: 0,
  }));
  const arrivals = joined.length > 0 ? [{ value: wordsFor(strings).signs.new, cpu: 0, memory: 0, tiles: joined }] : [];
  return html`<div class="tile-groups" ?data-named=${nameOf !== undefined}>
    ${[...groups, ...arrivals].map((each) => group(tiling, each, nameOf))}
  </div>`;
}

export function legend({ strings, colourBy, workload, changes }: Tiling): TemplateResult {
  const words = wordsFor(strings);
  const level = (percent: number) =>
    html`<span class="tile" data-heat=${heatOf(percent)} .style=${`--level:${percent}%`}></span>`;
  const sign = (name: Sign) =>
    html`<span><span class="tile" data-sign=${glyphs[name]}></span>${words.signs[name]}</span>`;
  if (changes) return html`<p class="legend">${(["down", "cordoned", "lost", "gained"] as const).map(sign)}</p>`;
  const levels =
    colourBy === "workload"
      ? html`<span
          >${workload === undefined ? words.chooseWorkload : html`<span class="tile" data-heat="own" data-sign="2"></span>${words.podsOf(workload)}`}</span
        >`
      : html`<span>${level(35)}${level(75)}${level(100)}35%, 75%, 100% ${words.levels[colourBy]}</span>`;
  return html`<p class="legend">${levels}${(["down", "cordoned", "trouble"] as const).map(sign)}</p>`;
}

function group(
  tiling: Tiling,
  { value, cpu, memory, tiles: all }: TileGroup,
  nameOf?: (name: string) => string,
): TemplateResult {
  const { strings, groups, selected, marked, changes } = tiling;
  const title = value ?? (groups.length > 1 ? strings.unlabelled : wordsFor(strings).allNodes);
  const found = all.filter((tile) => tile.found).length;
  const isGroupMarked = all.every(({ name }) => marked.has(name));
  const ownTile = (each: Tile) => tile(tiling, each, { isTabStop: each === all[0], isGroupMarked, nameOf });
  const slice = (_: unknown, at: number) =>
    guard([all, strings, selected, marked, changes], () =>
      later(() => html`${all.slice(at * tilesAtOnce, (at + 1) * tilesAtOnce).map(ownTile)}`),
    );
  const onClick = (event: Event) => {
    const { name } = (event.target as Element).closest<HTMLElement>(".tile")?.dataset ?? {};
    if (name !== undefined) tiling.onClick?.(name);
  };
  const load = changes ? "" : ` · CPU ${cpu}% · ${strings.gauges.memory} ${memory}%`;
  return html`<div
    class="tile-group"
    role="group"
    aria-label=${title}
    ?data-marked=${isGroupMarked}
  >
    <p><b>${title}</b>${value === undefined ? nothing : tiling.groupButton?.(value)}</p>
    <p class="hint">${strings.nodeCount(all.length)}${found > 0 ? ` · ${strings.found(found)}` : load}</p>
    <div class="tiles" @click=${onClick} @keydown=${moveAmongTiles}>
      ${Array.from({ length: Math.ceil(all.length / tilesAtOnce) }, slice)}
    </div>
  </div>`;
}

/** What a tile measures: the pods that a what-if has moved, those of one workload, or a percentage. */
interface Measure {
  amount: string;
  meaning: string;
  /** From 0 to 100. */
  fill: number;
  heat?: string;
  /** In place of a sign, where the node has none. */
  count?: string;
}

function measureOf({ strings, colourBy, workload, changes }: Tiling, { name, level }: Tile): Measure {
  const words = wordsFor(strings);
  if (changes) {
    const gain = gainOf(changes.nodes.get(name));
    const amount = gain === 0 ? "" : `${gain > 0 ? "+" : "−"}${Math.abs(gain)}`;
    return { amount, meaning: strings.pod, fill: 0 };
  }
  if (colourBy !== "workload")
    return { amount: `${level}%`, meaning: words.levels[colourBy], fill: Math.min(level, 100), heat: heatOf(level) };
  const pods = { amount: String(level), meaning: words.podsOf(workload ?? ""), fill: 0 };
  return level > 0 ? { ...pods, heat: "own", count: level > 9 ? "9+" : pods.amount } : { ...pods, heat: heatOf(0) };
}

function tile(tiling: Tiling, node: Tile, { isTabStop, isGroupMarked, nameOf }: Setting): TemplateResult {
  const { strings, colourBy, changes, onClick } = tiling;
  const { name } = node;
  const sign = signOf(node, changes);
  const { amount, meaning, fill, heat, count } = measureOf(tiling, node);
  const state = sign === "trouble" ? node.troubles?.join(", ") : sign && wordsFor(strings).signs[sign];
  const label = [strings.nodeLabel(name), state, amount && `${amount} ${meaning}`.trim()].filter(Boolean).join(", ");
  const isCount = colourBy === "workload" && !changes;
  const tabIndex = isTabStop ? 0 : -1;
  const marking = isGroupMarked ? "with-group" : "alone";
  return html`<span
    class="tile"
    role=${onClick ? "button" : "img"}
    tabindex=${onClick ? tabIndex : nothing}
    title=${label}
    aria-label=${label}
    aria-pressed=${onClick ? name === tiling.selected : nothing}
    data-name=${name}
    data-sign=${sign ? glyphs[sign] : (count ?? nothing)}
    data-heat=${heat ?? nothing}
    ?data-found=${node.found}
    ?data-missed=${tiling.isSearching && !node.found}
    data-marked=${tiling.marked.has(name) ? marking : nothing}
    .style=${`--level:${fill}%`}
    >${nameOf ? html`<b>${nameOf(name)}</b>${isCount ? "" : amount}` : nothing}</span
  >`;
}

function signOf({ name, state: now, troubles }: Tile, changes?: Changes): Sign | undefined {
  const changed = changes?.nodes.get(name);
  const state = changed?.state ?? now;
  if (state !== "ready") return state;
  if (!changed) return troubles && !changes ? "trouble" : undefined;
  const gain = gainOf(changed);
  if (gain !== 0) return gain > 0 ? "gained" : "lost";
  return changed.isNew ? "new" : undefined;
}

function gainOf(node?: NodeChanges): number {
  return node ? node.came.size - node.left.size : 0;
}

function heatOf(percent: number): string {
  if (percent >= 90) return "hot";
  return percent >= 70 ? "warm" : "cool";
}

/** A group is one stop for Tab, and the arrows move in it as it is laid out. */
function moveAmongTiles(event: KeyboardEvent): void {
  const all = [...(event.currentTarget as HTMLElement).children] as HTMLElement[];
  const current = event.target as HTMLElement;
  const at = all.indexOf(current);
  const row = all.filter(({ offsetTop }) => offsetTop === all[0]?.offsetTop).length;
  const moves = {
    ArrowLeft: at - 1,
    ArrowRight: at + 1,
    ArrowUp: at - row,
    ArrowDown: at + row,
    Home: 0,
    End: all.length - 1,
  };
  if (event.key === "Enter" || event.key === " ") current.click();
  else if (event.key in moves) all[moves[event.key as keyof typeof moves]]?.focus();
  else return;
  event.preventDefault();
}
