// An action on nodes as a question, and as the commands that carry it out.
import { quote } from "../commands.ts";
import type { Target } from "../workbench.ts";

export const actions = ["fail", "drain", "upgrade", "delete"] as const;
export type NodeAction = (typeof actions)[number];

const drainFlags = "--ignore-daemonsets --delete-emptydir-data --force";

function wordsOf(target: Target): string {
  return "label" in target ? `-l ${quote(target.label)}` : target.nodes.map(quote).join(" ");
}

export function questionOf(action: NodeAction, target: Target): string {
  return `what-if ${action} ${wordsOf(target)}`;
}

export function commandOf(action: NodeAction, target: Target): string {
  const words = wordsOf(target);
  const names = "label" in target ? `$(kubectl get nodes ${words} -o jsonpath='{.items[*].metadata.name}')` : words;
  const onEach = (body: string) => `for node in ${names}; do ${body}; done`;
  const powerOff = onEach('ssh "$node" systemctl stop kubelet');
  return {
    fail: powerOff,
    drain: `kubectl drain ${words} ${drainFlags}`,
    upgrade: onEach(`kubectl drain "$node" ${drainFlags} && sleep 1m && kubectl uncordon "$node"`),
    delete: `${powerOff}; kubectl delete node ${words}`,
  }[action];
}
