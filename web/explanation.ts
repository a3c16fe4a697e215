/** What `berth explain -o json` says, cut down by core/shell/page/details.cpp to what a panel has room for. */
export interface Explanation {
  summary: string;
  /** Where the scheduler would put the pod. */
  node: string | null;
  /** How many nodes share the top score, or 0 if one has it alone. */
  ties: number;
  /** Kubernetes' own words. */
  message: string | null;
  nodeCount: number;
  fitCount: number;
  /** What keeps the pod off every node alike. */
  refusals: Failure[];
  /** Nodes that fail alike, with the nearest miss first. `nodes` has the first few of `count`. */
  groups: { nodes: string[]; count: number; failures: Failure[] }[];
  /** The best of the nodes that fit. */
  nodes: Ranked[];
  weights: Record<string, number>;
  preemption: Preemption | null;
}

export interface Failure {
  rule: string;
  why: string;
}

export interface Ranked {
  name: string;
  /** By rule, and already weighted. */
  scores: Record<string, number>;
  total: number;
}

export interface Preemption {
  node: string;
  chosenBecause?: string;
  victims: { pod: string; priority: number; breaksBudget?: string; ifSpared: Failure[] }[];
}
