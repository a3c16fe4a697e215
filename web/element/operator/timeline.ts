// A what-if's timeline, read as the state of the cluster at one time.
import type { Moment } from "../../answers.ts";
import type { NodeCard, Picture, PodChip, Pods, Subject } from "../../protocol.ts";

/** How the cluster differs from the present one. Pods go by their titles. */
export interface Changes {
  nodes: Map<string, NodeChanges>;
  pending: Set<string>;
}

export interface NodeChanges {
  state?: NodeCard["state"];
  isNew?: boolean;
  /** Of the pods that it has now. */
  left: Map<string, "leaving" | "gone">;
  came: Map<string, "waiting" | "running" | "leaving">;
}

/** Moments that are alike, and happen at once. */
export interface Milestone extends Moment {
  /** A node may get two taints at once, and is still one node. */
  objects: Set<string>;
}

const nodeStates: Record<string, NodeCard["state"] | undefined> = {
  failed: "down",
  cordoned: "cordoned",
  uncordoned: "ready",
  deleted: "deleted",
};
const nodeStatuses = { down: "NotReady", cordoned: "Ready,SchedulingDisabled", ready: "Ready", deleted: "" };
const podStatuses = { waiting: "Pending", running: "Running", leaving: "Terminating", failed: "NodeLost" };
const departures = ["evicted", "deleted", "failed", "finished", "forced"];

/** From "Pod default/web". */
export function subjectOf(title: string): Subject {
  const [, kind = "", ns, name = title] = /^(\S+) (?:([^/]*)\/)?(.*)/s.exec(title) ?? [];
  return { kind, ns, name };
}

export function changesAt(timeline: Moment[], seconds: number): Changes {
  const changes: Changes = { nodes: new Map(), pending: new Set() };
  for (const { seconds: at, event, object, node: name } of timeline) {
    if (at > seconds) break;
    if (event === "pending") changes.pending.add(object);
    if (name === undefined) continue;
    const node: NodeChanges = changes.nodes.get(name) ?? { left: new Map(), came: new Map() };
    changes.nodes.set(name, node);
    if (event === "placed") changes.pending.delete(object);
    if (object.startsWith("Pod ")) {
      movePod(node, object, event);
    } else {
      node.state = nodeStates[event] ?? node.state;
      node.isNew ||= event === "joined";
    }
  }
  return changes;
}

function movePod({ left, came }: NodeChanges, pod: string, event: string): void {
  if (event === "placed") {
    came.set(pod, "waiting");
  } else if (came.has(pod)) {
    if (event === "ready") came.set(pod, "running");
    if (departures.includes(event)) came.set(pod, "leaving");
    if (event === "gone") came.delete(pod);
  } else {
    if (departures.includes(event)) left.set(pod, "leaving");
    if (event === "gone") left.set(pod, "gone");
  }
}

export function milestonesOf(timeline: Moment[]): Milestone[] {
  const all: Milestone[] = [];
  let simultaneous: Milestone[] = [];
  for (const moment of timeline) {
    if (moment.event === "gone") continue;
    if (simultaneous[0]?.seconds !== moment.seconds) simultaneous = [];
    const earlier = simultaneous.find((each) => isAlike(each, moment));
    if (earlier) {
      earlier.objects.add(moment.object);
    } else {
      const milestone = { ...moment, objects: new Set([moment.object]) };
      simultaneous.push(milestone);
      all.push(milestone);
    }
  }
  return all;
}

function isAlike(left: Moment, right: Moment): boolean {
  return left.event === right.event && left.object.startsWith(right.object.slice(0, 3));
}

export function newNodesIn({ nodes }: Changes): string[] {
  return [...nodes].flatMap(([name, { isNew }]) => (isNew ? [name] : []));
}

/** The cards with the changes made to them. Nodes that join come in a group of their own. */
export function pictureWith(picture: Picture, changes: Changes): Picture {
  const workloads = picture.groups.flatMap(({ nodes }) =>
    nodes.flatMap(({ pods }) => pods.shown.map((pod) => pod.workload)),
  );
  const longestFirst = [...new Set(workloads)].sort((left, right) => right.length - left.length);
  const chipOf = (title: string, state: keyof typeof podStatuses): PodChip => {
    const { ns = "", name } = subjectOf(title);
    const workload = longestFirst.find((each) => name.startsWith(`${each}-`)) ?? name;
    return { uid: title, ns, name, workload, state, status: podStatuses[state] };
  };
  const changed = (card: NodeCard): NodeCard => {
    const node = changes.nodes.get(card.name);
    if (!node) return card;
    const came = [...node.came].map(([title, state]) => chipOf(title, state));
    const state = node.state && { state: node.state, status: nodeStatuses[node.state] };
    return { ...card, ...state, pods: podsWith(card.pods, [...podsLeftOn(card, node), ...came]) };
  };
  const joined = newNodesIn(changes).map(blankCard);
  const groups = [
    ...picture.groups,
    ...(joined.length > 0 ? [{ value: "+", size: joined.length, nodes: joined }] : []),
  ];
  const placed = new Set([...changes.nodes.values()].flatMap(({ came }) => [...came.keys()]));
  const waiting = picture.pending.shown.filter(
    (pod) => !placed.has(titleOf(pod)) && !changes.pending.has(titleOf(pod)),
  );
  return {
    ...picture,
    groups: groups.map((group) => ({ ...group, nodes: group.nodes.map(changed) })),
    pending: podsWith(picture.pending, [...waiting, ...[...changes.pending].map((title) => chipOf(title, "waiting"))]),
  };
}

function podsLeftOn({ pods }: NodeCard, node: NodeChanges): PodChip[] {
  return pods.shown.flatMap((pod) => {
    const state = node.left.get(titleOf(pod)) ?? (node.state === "down" ? "failed" : undefined);
    if (state === "gone" || node.state === "deleted") return [];
    return [state ? { ...pod, state, status: podStatuses[state] } : pod];
  });
}

function podsWith(before: Pods, shown: PodChip[]): Pods {
  const mostChips = 110;
  return { count: before.count - before.shown.length + shown.length, shown: shown.slice(0, mostChips) };
}

function titleOf({ ns, name }: PodChip): string {
  return `Pod ${ns}/${name}`;
}

function blankCard(name: string): NodeCard {
  const lists = { troubles: [], taints: [], labels: [], resources: [], devices: [] };
  return { name, state: "ready", status: "Ready", found: false, pods: { count: 0, shown: [] }, ...lists };
}
