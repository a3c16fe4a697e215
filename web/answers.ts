// What the questions answer with `-o json`, as core/page/answers.cpp cuts it down for a view.
import type { Gap } from "./explanation.ts";

export type Answer = Forecast | Survival | Checkup | Scaling | Sizing | Plain;

/** A list that was cut has its whole length in `totals`. */
export interface Counted {
  totals?: Record<string, number | undefined>;
}

export interface Plain extends Counted {
  verdict: string;
  summary: string;
  gaps?: Gap[];
  notes?: string[];
  kubernetesVersion?: string;
}

/** Of `what-if ACTION`. All times are in seconds from the action. */
export interface Forecast extends Plain {
  /** How long a drain takes. */
  seconds?: number;
  /** Until the last workload that recovers has done so. */
  recoverySeconds?: number;
  causes: Cause[];
  short: { workload: string; missing: number; why: string }[];
  pending: { pod: string; why: string }[];
  lost: { object: string; why: string }[];
  availability: Availability[];
  timeline: Moment[];
  waysOut?: WayOut[];
}

/** Harms that are alike. */
export interface Cause extends Counted {
  rule: string;
  severity: Severity;
  cause: string;
  /** What happens to the first of `objects`, which is the worst off. */
  example: string;
  details: string[];
  objects: string[];
}

export type Severity = "error" | "warning" | "note";

/** A workload's ready pods. */
export interface Availability {
  /** "Deployment default/web". */
  object: string;
  atFirst: number;
  lowest: number;
  inTheEnd: number;
  /** How long it has no ready pod. */
  secondsBelow: number;
  endsBelow: boolean;
  steps: [seconds: number, ready: number][];
  budget?: { name: string; floor: number };
}

export interface Moment {
  seconds: number;
  /** docs/json.md lists them. */
  event: string;
  /** "Pod default/web", or "Node n1". */
  object: string;
  node?: string;
  /** Only the first of those with the same time and event has it. */
  text?: string;
}

export interface WayOut {
  description: string;
  /** Commands. */
  before: string[];
  after: string[];
}

/** Of `what-if survive`. */
export interface Survival extends Plain {
  points: Point[];
  waysOut?: WayOut[];
}

export interface Point extends Counted {
  /** "node n1" or "zone a". */
  name: string;
  nodes: string[];
  verdict: string;
  summary: string;
  harms: string[];
}

/** Of `check`. */
export interface Checkup extends Plain {
  likeFindings: LikeFindings[];
}

export interface LikeFindings extends Counted {
  severity: Severity;
  area: "action" | "rollout" | "pending" | "drain" | "failure" | "peak" | "lint";
  rule: string;
  cause?: string;
  /** Those whose drain or failure brings one of them about. */
  nodes?: string[];
  findings: CheckFinding[];
}

export interface CheckFinding {
  object: string;
  message: string;
  details?: string[];
  mend?: string;
  /** It carries out `mend`, and was tried. */
  command?: string;
  acceptedBecause?: string;
}

/** Of `autoscale`. */
export interface Scaling extends Plain {
  groups: { name: string; nodes: number; autoscaled: boolean; minSize?: number; maxSize?: number }[];
  scaleUp: (Counted & { group: string; add: number; pods: string[]; passedOver: Objection[] })[];
  pending: { pod: string; passedOver: Objection[] }[];
  nodes: { name: string; removable: boolean; blockers: { reason: string; why: string; mend?: string }[] }[];
}

export interface Objection {
  group: string;
  why: string;
}

/** Of `plan`. */
export interface Sizing extends Plain {
  groups: { name: string; nodes: number; now: number; binds?: string; withOneFewer?: string }[];
  stranded: { why: string }[];
  nodes: number;
  lowerBound: number;
}

export function totalOf<Key extends string>(owner: Counted & { [key in Key]?: unknown[] }, key: Key): number {
  return owner.totals?.[key] ?? owner[key]?.length ?? 0;
}
