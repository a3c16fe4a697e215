// What the core's Session (core/page/session.hpp) is asked, and what it answers.
import type { Answer } from "./answers.ts";
import type { Explanation, Gap } from "./explanation.ts";
import type { Exchange } from "./package/index.d.ts";

export interface Operations {
  /** Reads the payload as one input of the next cluster. */
  file: Operation<Input, object>;
  /** Says what the payload holds, and changes nothing. With `isCut`, it is only the start of a large file. */
  examine: Operation<Input & { isCut?: boolean }, Contents>;
  /** Those of a folder's entries that are worth reading. A subfolder's path ends with a slash. */
  wanted: Operation<{ paths: string[] }, { paths: string[] }>;
  /** Starts a shell on the files that were read, or on the default cluster if there were none. */
  start: Operation<StartVersion & { readOnly?: boolean }, { notes: string[]; kubernetesVersion: string }>;
  /** What a scenario is to start on. It needs no shell. One that states no version is pinned to 1.34. */
  versionOf: Operation<{ scenario: string }, Required<StartVersion>>;
  /** Has the shell say Berth's own sentences from this catalogue, until the next `start`. An empty one is English. */
  wording: Operation<{ catalogue: Record<string, string> }, object>;
  /** Puts the files that were read in place of the shell's cluster. Its variables and namespace stay. */
  refresh: Operation<{ kubernetesVersion?: string }, object>;
  /**
   * `editor` says that the caller opens an exchange's `edit`. Without it, `vim` and `kubectl edit` fail.
   * `sealed` puts the text, and all that ran before it, beyond the reach of `undo`.
   */
  run: Operation<{ text: string; editor?: boolean; sealed?: boolean }, { exchanges: PageExchange[] }>;
  /** As `run`, on a copy that is then thrown away. */
  query: Operation<{ text: string }, { exchanges: Exchange[] }>;
  unfinished: Operation<{ text: string }, { unfinished: boolean }>;
  /** `word` is the end of the line that a candidate replaces. */
  complete: Operation<{ line: string }, { word: string; candidates: string[] }>;
  commands: Operation<{ scenario: string }, { commands: string[] }>;
  transcript: Operation<{ exchanges: Exchange[] }, { scenario: string }>;
  play: Operation<{ scenario: string }, { scenario: string }>;
  view: Operation<Viewpoint, View>;
  pending: Operation<object, { causes: PendingCause[] }>;
  /** Runs `text` on a copy. Its last command is a question: `what-if`, `check`, `autoscale` or `plan`. */
  answer: Operation<{ text: string }, Answer>;
  check: Operation<{ text: string }, Check>;
  /** Reads pasted text, and changes nothing. With `keepCluster`, a table of nodes is only output. */
  plan: Operation<{ text: string; keepCluster?: boolean }, Plan>;
  /** `text` with the changes that a fix's `command` would make to the objects in it. Ask before the fix runs. */
  fixed: Operation<{ text: string; command: string }, { text?: string }>;
  fields: Operation<{ kind: string; path: string }, { fields: Field[] }>;
}

interface Operation<Request, Reply> {
  request: Request;
  reply: Reply;
}

export type Op = keyof Operations;
export type Request<Name extends Op> = Operations[Name]["request"];
export type Reply<Name extends Op> = Operations[Name]["reply"];

/** The core has refused its input, and is as it was. */
export class Refusal extends Error {}

/** What a reply holds, or else its error as a Refusal. */
export function accepted<Name extends Op>(reply: unknown): Reply<Name> {
  const { error } = reply as { error?: string };
  if (error !== undefined) throw new Refusal(error);
  return reply as Reply<Name>;
}

export interface StartVersion {
  /** Such as "1.36". Absent leaves it to the files, and then to the default. */
  kubernetesVersion?: string;
  /** A later `cluster new` keeps it, whatever nodes it loads, and a transcript does not state it. */
  pinsVersion?: boolean;
}

/** A file of any form, or a folder. */
export interface Input {
  name: string;
  /** A folder's files, whose names start with its own. The payload has their bytes, one after another. */
  parts?: { name: string; size: number }[];
}

export type Contents =
  /** A Node or a dump's pods are among its objects, or it is too large to apply. */
  | { holds: "cluster" }
  /**
   * `commands` write its files in the shell, as plain text, and apply them.
   * With `isPartOfDump`, a cluster wrote each of its objects, and none of them is in the present one.
   */
  | { holds: "manifests"; commands: string[]; isPartOfDump: boolean }
  /** `text` is absent if the payload was cut. */
  | { holds: "scenario"; text?: string }
  | { holds: "nothing"; notes: string[] };

/** The exit statuses of answers, which are no errors. */
export const answerStatus = { no: 3, unknown: 4 };

/** An exchange, with what it asks of the page. */
export interface PageExchange extends Exchange {
  /** It changed nothing, in the cluster or in the shell, so a replay may leave it out. */
  question?: boolean;
  /** Those of an answer that is unknown. */
  gaps?: Gap[];
  edit?: Edit;
  /** The command failed because these pods cannot change in place. `command` replaces them. */
  replace?: { pods: string[]; command: string };
}

/** Text that `vim FILE` or `kubectl edit` wants changed. */
export interface Edit {
  /** "pod.yaml" or "deployment.apps/web". */
  title: string;
  text: string;
  /** The command that takes the new text as a here-document: "cat > pod.yaml" or "kubectl edit deployment.apps/web". */
  save: string;
}

/** What to do with pasted text. */
export interface Plan {
  /** In the order in which to run them. */
  steps: PlanStep[];
  /** The text is only commands, or only whole manifests, and lacks nothing: there is no need to show the plan. */
  plain: boolean;
}

export interface PlanStep {
  /**
   * - `cluster`: a printed table of the nodes `names` replaces the cluster.
   * - `nodes`, `namespaces`: adds `names`, which the text uses and the cluster lacks.
   * - `command`: a command of the text.
   * - `file`: writes the file `names[0]`, whose text is printed.
   * - `manifests`: applies the objects `names`.
   * - `fragment`: applies a part of a manifest, completed as `names[0]`.
   * - `output`, `prose`: lines that are left out.
   * - `unsupported`: a command that is left out, since the program `names[0]` is not here.
   * - `placeholder`: a command or a manifest that is left out, since `names[0]`, such as "<node-name>", has to be filled in.
   */
  kind:
    | "cluster"
    | "nodes"
    | "namespaces"
    | "command"
    | "file"
    | "manifests"
    | "fragment"
    | "output"
    | "prose"
    | "unsupported"
    | "placeholder";
  /** The step's lines as they were pasted. Empty for `nodes` and `namespaces`. */
  source: string;
  /** What to run, which may be several lines. Absent for what is left out. */
  command?: string;
  names: string[];
  /** How the command differs from what was pasted. */
  repairs: Repair[];
}

/**
 * - `spaces`: no-break spaces or tabs became spaces.
 * - `punctuation`: typographic quotes and dashes became plain ones.
 * - `comment`: a remark that the shell or YAML would not take as one was dropped.
 * - `elision`: lines of "..." were dropped.
 * - `host`: it runs on the machine that its prompt names.
 * - `podName`: a generated name stands for the pod that the same workload has here.
 * - `url`: a manifest that is printed stands for the address that the command would fetch it from.
 * - `indentation`: YAML that had lost its indentation was given it back.
 * - `merged`: a part of a manifest is added to the file or the object that the text edits.
 * - `flag`: a flag that kubectl has retired became today's.
 */
export type Repair =
  "spaces" | "punctuation" | "comment" | "elision" | "host" | "podName" | "url" | "indentation" | "merged" | "flag";

export interface Subject {
  kind: string;
  ns?: string;
  name: string;
}

export interface Viewpoint {
  /** A node label, or "" for one group. Absent leaves the choice to the core. */
  groupBy?: string;
  search: string;
  page: number;
  selected?: Subject;
  events: boolean;
  /** More nodes than a page holds are to be drawn as tiles. */
  overview?: boolean;
  /** Absent means "requested". */
  colourBy?: ColourBy;
  /** The one that `colourBy` may mean. */
  workload?: Omit<Subject, "kind">;
}

/** "requested" is the larger of cpu and memory. "pressure" is the fullest of a machine's gauges. */
export type ColourBy = "requested" | "cpu" | "memory" | "pressure" | "workload";

export interface View {
  clock: Clock;
  /** That of the present cluster, which `cluster new` may have changed. */
  kubernetesVersion: string;
  picture: Picture;
  /** Newest first, and only on request. */
  events?: ClusterEvent[];
  /** The selected object, while it exists. */
  pod?: PodDetails;
  node?: NodeDetails;
}

/** All times are in seconds. */
export interface Clock {
  elapsed: number;
  /** Absent when nothing more will happen by itself. */
  untilNext?: number;
  countdowns: Countdown[];
}

export interface Countdown {
  about: Subject;
  what: string;
  left: number;
}

export interface ClusterEvent {
  about: Subject;
  elapsed: number;
  warning: boolean;
  reason: string;
  message: string;
  count: number;
}

export interface Picture {
  nodeCount: number;
  podCount: number;
  labelKeys: string[];
  groupBy: string;
  /** How many nodes the search found. `groups` has one page of them. */
  found: number;
  page: number;
  pages: number;
  /** Empty if there is an `overview`. */
  groups: Group[];
  overview?: TileGroup[];
  pending: Pods;
  /** Present while there is a search. */
  hits?: Hits;
}

/** The objects that a search finds, with the nearest names first. */
export interface Hits {
  count: number;
  shown: (Subject & { status: string })[];
}

export interface TileGroup {
  /** Absent for the nodes that lack the label. */
  value?: string;
  /** How much of each its pods request, in percent. */
  cpu: number;
  memory: number;
  tiles: Tile[];
}

export interface Tile extends Pick<NodeCard, "name" | "state"> {
  troubles?: string[];
  pods: number;
  /** By `colourBy`: a percentage, or how many pods of the workload it has. */
  level: number;
  /** The search finds it, or a pod on it. */
  found?: boolean;
}

export interface PendingCause {
  why: string;
  pods: Pods;
}

export interface Group {
  /** Absent for the nodes that lack the label. */
  value?: string;
  size: number;
  nodes: NodeCard[];
}

export interface NodeCard {
  name: string;
  state: "ready" | "cordoned" | "down" | "deleted";
  /** As `kubectl get` prints it. */
  status: string;
  /** Absent where no machine is simulated. */
  machine?: { runs: boolean; connected: boolean };
  /** The conditions that tell of trouble. */
  troubles: string[];
  taints: string[];
  /** Only those that Kubernetes did not set by itself. */
  labels: string[];
  resources: Share[];
  devices: Device[];
  pods: Pods;
  /** By the search. */
  found: boolean;
}

/** One that a ResourceSlice offers on a node. */
export interface Device {
  name: string;
  driver: string;
  /** A claim has it, or a share of it. That claim may have no pod. */
  held: boolean;
  /** The pods of those claims. */
  users: Subject[];
  taints: string[];
  /** Its attributes and capacities, as `model="large"` or `index=0`. */
  facts: string[];
}

/** How much of a node's resource its pods request. */
export interface Share {
  name: string;
  requested: string;
  allocatable: string;
  percent: number;
}

export interface Pods {
  count: number;
  shown: PodChip[];
}

export interface PodChip {
  uid: string;
  ns: string;
  name: string;
  workload: string;
  state: "running" | "waiting" | "leaving" | "failed" | "done";
  /** As `kubectl get` prints it. */
  status: string;
  /** By the search. */
  found?: boolean;
}

export interface PodDetails extends PodChip {
  node?: string;
  requests: string[];
  /** It has ended, or its node does not exist. The explanation then chooses no node. */
  beyondScheduling?: boolean;
  /** Of a pod that fits nowhere: a few words, and how that shows on the nearest node. */
  reason?: { cause: string; why: string };
  explanation: Explanation;
  /** The verdicts on the nodes in the picture, which a long explanation leaves out. */
  verdicts: Verdict[];
  /** Empty unless the pod is stuck. */
  fixes: Fix[];
}

/** The fewest changes that place a pod. The core has tried them, and the pod went to `node`. */
export interface Fix {
  description: string;
  command: string;
  node: string;
}

export interface Verdict {
  node: string;
  /** The rules that fail. */
  rules: string[];
  /** Present where the pod fits. */
  score?: number;
}

export interface NodeDetails extends NodeCard {
  cordoned: boolean;
  allLabels: string[];
  gauges: { name: "memory" | "disk" | "inodes" | "processes"; percent: number }[];
}

export interface Check {
  /** "cluster" is manifests with a Node among them. */
  holds: "scenario" | "cluster" | "manifests";
  findings: Finding[];
  /** The text as a whole manifest with a name that is free, if it is a part of one. */
  wrapped?: string;
}

export interface Finding {
  /** Counted from 1, or 0 for the whole text. */
  line: number;
  severity: "error" | "warning";
  message: string;
  mend?: string;
}

export interface Field {
  name: string;
  type: string;
  help: string;
  required: boolean;
  enum?: string[];
}
