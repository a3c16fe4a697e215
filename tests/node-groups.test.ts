// Groups, their autoscalers and their upgrades. tests/production/ has the real autoscaler's decisions.
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { container, node, object, pod, stream, template, workload } from "./objects.ts";
import { program } from "./paths.ts";

const zone = "topology.kubernetes.io/zone";
const run = (line: string, ...objects: object[]) => spawnSync(program, [...line.split(" "), "-f", "-"], { input: stream(...objects), encoding: "utf8" });
function ask(line: string, ...objects: object[]) {
  const { stdout, stderr, status } = run(`${line} -o json`, ...objects);
  if (stderr) throw new Error(stderr);
  return { ...JSON.parse(stdout), status };
}
const pool = (count: number, labels: object = { pool: "general" }) => Array.from({ length: count }, (_, at) => node(`n${at + 1}`, labels));
const group = (spec: object, name = "general") => object("berth/v1", "NodeGroup", name, { spec: { nodeSelector: { pool: name }, ...spec } });
const web = (replicas: number, cpu = "2", spec = {}) => workload({ containers: [container("a", cpu)], ...spec }, "Deployment", { replicas });
const budget = (spec: object) => object("policy/v1", "PodDisruptionBudget", "web", { spec: { selector: { matchLabels: { app: "web" } }, ...spec } });
const when = (answer, event: string) => answer.timeline.filter((each) => each.event === event).map((each) => each.seconds);
const status = (text: string) => object("v1", "ConfigMap", "cluster-autoscaler-status", { data: { status: text } }, { namespace: "kube-system" });
const statusOf = (...groups: [string, number, number][]) =>
  `nodeGroups:\n${groups.map(([name, least, most]) => `- health: {maxSize: ${most}, minSize: ${least}}\n  name: ${name}\n`).join("")}`;
function autoscaler(...args: string[]) {
  const own = template({ containers: [{ ...container("a", "0"), args }] }, "ca");
  return object("apps/v1", "Deployment", "cluster-autoscaler", { spec: { selector: { matchLabels: { app: "ca" } }, template: own } });
}

test("a pod waits 10 s for the autoscaler, and then for its node to start", () => {
  const answer = ask("what-if scale web 3", ...pool(1), group({ maxSize: 2, startSeconds: 45 }), web(2));
  expect(answer).toMatchObject({ verdict: "safe", mostNodes: 2 });
  expect([when(answer, "requested"), when(answer, "joined"), when(answer, "placed")]).toEqual([[10], [55], [55]]);
});

test("a group at its maximum says so", () => {
  const answer = ask("what-if scale web 5", ...pool(1), group({ maxSize: 2 }), web(2));
  expect(answer.verdict).toBe("short");
  expect(answer.pending[0].why).toContain("general does not grow: it is at its maximum of 2 nodes");
});

test("a group starts from zero, with its DaemonSet's pods", () => {
  const empty = group({ maxSize: 9, template: { status: { capacity: { cpu: "4" } } } });
  const daemons = object("apps/v1", "DaemonSet", "logs", { spec: { selector: { matchLabels: { app: "logs" } }, template: template({}, "logs") } });
  expect(ask("autoscale", empty, web(4)).scaleUp).toMatchObject([{ group: "general", add: 2 }]);
  expect(ask("autoscale", empty, daemons, web(4)).scaleUp).toMatchObject([{ group: "general", add: 4 }]);
});

test.each([
  ["YAML", { "eks.amazonaws.com/nodegroup": "web" }, "nodeGroups:\n- name: eks-web-8ec4\n  health:\n    minSize: 1\n    maxSize: 3\n"],
  ["text", { "kubernetes.azure.com/agentpool": "web" }, "NodeGroups:\n  Name:  aks-web-12-vmss\n  Health: Healthy (ready=1 (minSize=1, maxSize=3))\n"],
  ["one group a zone", { "cloud.google.com/gke-nodepool": "web" }, statusOf(["https://x/p/gke-c-web-1-grp", 1, 1], ["https://x/p/gke-c-web-2-grp", 0, 2])],
  ["a list with longer names", { "eks.amazonaws.com/nodegroup": "web" }, statusOf(["eks-web-spot-8ec4", 0, 9], ["eks-web-8ec4", 1, 3], ["eks-spot-web-8ec4", 0, 0])],
])("the bounds come from a status in %s, also through a snapshot", (_, labels, text) => {
  const objects = [...pool(1, labels), status(text), web(20)];
  const snapshot = run("snapshot", ...objects).stdout;
  expect(snapshot).not.toContain("https");
  for (const input of [objects, [JSON.parse(snapshot)]]) {
    expect(ask("autoscale", ...input)).toMatchObject({ groups: [{ name: "web", minSize: 1, maxSize: 3 }], scaleUp: [{ add: 2 }] });
  }
});

test("the flags of the autoscaler's Deployment count, and without a maximum a new node is a gap", () => {
  const flags = autoscaler("--nodes=1:2:general", "--scan-interval", "30s", "--cloud-config=secret");
  expect(when(ask("what-if scale web 3", ...pool(1), flags, web(2)), "requested")).toEqual([30]);
  const snapshot = run("snapshot", ...pool(1), flags).stdout;
  expect([snapshot.includes("scan-interval=30s"), snapshot.includes("secret")]).toEqual([true, false]);
  expect(ask("what-if scale web 3", ...pool(1), autoscaler(), web(2))).toMatchObject({ status: 4, gaps: [{ reason: "node-autoscaler" }] });
});

test("each zone of a regional pool has its own bounds, also through a snapshot", () => {
  const nodes = ["a", "b"].map((each) => node(`node-${each}`, { "cloud.google.com/gke-nodepool": "web", [zone]: each }));
  const bounds = status(statusOf(["https://x/zones/a/instanceGroups/gke-c-web-1-grp", 0, 2], ["https://x/zones/b/instanceGroups/gke-c-web-2-grp", 1, 9]));
  const objects = [...nodes, bounds, web(6, "2", { nodeSelector: { [zone]: "a" } })];
  for (const input of [objects, [JSON.parse(run("snapshot", ...objects).stdout)]]) {
    const answer = ask("autoscale", ...input);
    expect(answer).toMatchObject({ status: 3, scaleUp: [{ add: 1 }], nodes: [{ name: "node-a" }, { reasons: ["NodeGroupMinSizeReached"] }] });
    expect(answer.pending[0].passedOver[0].why).toBe("it is at its maximum in a");
  }
});

test("--cores-total bounds the cluster, and an expander that Berth lacks is a gap where it has a choice", () => {
  const scale = (...flags: string[]) => ask("what-if scale web 5", ...pool(1), autoscaler("--nodes=1:9:general", ...flags), web(1)).verdict;
  expect([scale("--cores-total=0:12"), scale("--cores-total=0:11")]).toEqual(["safe", "short"]);
  const grow = (...groups: object[]) => ask("autoscale", ...pool(1), autoscaler("--expander=priority"), web(4), group({ maxSize: 9 }), ...groups).status;
  expect([grow(), grow(group({ maxSize: 9, template: { status: { allocatable: { cpu: "8" } } } }, "large"))]).toEqual([0, 4]);
});

test("NodeGroups that share a node are refused, and plan refuses one that has no machine", () => {
  const twin = group({ maxSize: 2, nodeSelector: { pool: "general" } }, "twin");
  for (const line of ["autoscale", "plan", "what-if drain n1"]) {
    expect(run(line, ...pool(1), group({ maxSize: 2 }), twin)).toMatchObject({ status: 1, stderr: expect.stringContaining("both select the node n1") });
  }
  expect(run("plan", ...pool(1), group({ maxSize: 2 }, "genral")).stderr).toContain("genral selects no node");
});

test("no node starts in a zone that is lost", () => {
  const nodes = [node("n1", { pool: "general", [zone]: "a" }), node("n2", { pool: "general", [zone]: "b" })];
  const objects = [...nodes, group({ maxSize: 9 }), web(1, "2", { nodeSelector: { [zone]: "a" } })];
  expect(ask("what-if fail n1", ...objects).verdict).toBe("safe");
  expect(ask("what-if fail -l gas=ozone", node("n1", { pool: "general", [zone]: "a", gas: "ozone" }), ...objects.slice(1)).verdict).toBe("safe");
  expect(ask(`what-if fail -l ${zone}=a`, ...objects).verdict).toBe("short");
});

test("a dead node goes after 20 minutes, which lets a full group grow", () => {
  const answer = ask("what-if fail n1", ...pool(2), group({ maxSize: 2 }), web(2, "1500m"), pod("large", { nodeName: "n2", containers: [container("a", "500m")] }));
  expect(answer.verdict).toBe("safe");
  expect(answer.timeline.find((each) => each.event === "deleted" && each.node === "n1").seconds).toBeGreaterThanOrEqual(1200);
});

test("a node gets every reason, and each mend that is a command takes its reason away", () => {
  const scratch = pod("scratch", { nodeName: "n1", volumes: [{ name: "tmp", emptyDir: {} }] });
  const objects = [...pool(2), group({ minSize: 2, maxSize: 2 }), web(2, "1"), budget({ minAvailable: 2 }), scratch];
  const [first] = ask("autoscale", ...objects).nodes;
  expect(first.reasons).toEqual(["NodeGroupMinSizeReached", "NotUnderutilized", "NotReplicated", "LocalStorageRequested", "NotEnoughPdb"]);
  const commands = first.blockers.map((each) => each.mend).filter((mend) => mend?.startsWith("kubectl"));
  const input = `$ cluster new -f - <<EOF\n${stream(...objects)}\nEOF\n${["sleep 5", ...commands, "autoscale -o json"].map((each) => `$ ${each}\n`).join("")}`;
  const { stdout } = spawnSync(program, ["run", "-"], { input, encoding: "utf8" });
  expect(JSON.parse(stdout.split("$ autoscale -o json\n")[1]).nodes[0].reasons).toEqual(["NodeGroupMinSizeReached", "NotUnderutilized"]);
});

const nodePool = (spec = {}, requirements: object[] = []) => object("karpenter.sh/v1", "NodePool", "main", { spec: { template: { spec: { requirements } }, ...spec } });
const inPool = { "karpenter.sh/nodepool": "main", "node.kubernetes.io/instance-type": "m5.xlarge" };

test("Karpenter starts a type that it has, within its limits, and another type is unknown", () => {
  const scale = (...objects: object[]) => ask("what-if scale web 4", ...pool(1, inPool), ...objects).verdict;
  expect(scale(nodePool(), web(1))).toBe("safe");
  expect(scale(nodePool({ limits: { cpu: "4" } }), web(1))).toBe("short");
  expect(scale(nodePool(), web(0, "6"))).toBe("unknown");
  expect(scale(nodePool(), web(0, "1", { nodeSelector: { team: "other" } }))).toBe("short");
  const large = group({ maxSize: 0, template: { metadata: { labels: { "node.kubernetes.io/instance-type": "m5.2xlarge" } }, status: { allocatable: { cpu: "8" } } } });
  expect(scale(nodePool(), large, web(0, "6"))).toBe("safe");
  expect(scale(nodePool({}, [{ key: "node.kubernetes.io/instance-type", operator: "NotIn", values: ["m5.2xlarge"] }]), large, web(0, "6"))).toBe("unknown");
});

test("Karpenter starts nothing while it has no ready pod", () => {
  const karpenter = (replicas: number) =>
    object("apps/v1", "Deployment", "karpenter", { spec: { replicas, selector: { matchLabels: { app: "k" } }, template: template({}, "k") } });
  const scale = (replicas: number) => ask("what-if scale web 4", ...pool(1, inPool), nodePool(), karpenter(replicas), web(1)).verdict;
  expect([scale(1), scale(0)]).toEqual(["safe", "short"]);
});

test("Karpenter keeps a node for do-not-disrupt and for its pool's budget", () => {
  const pinned = pod("p", { nodeName: "n1" }, { annotations: { "karpenter.sh/do-not-disrupt": "true" } });
  const reasons = (...objects: object[]) => ask("autoscale", ...pool(2, inPool), ...objects).nodes.map((each) => each.reasons);
  expect(reasons(nodePool(), pinned)).toEqual([["DoNotDisrupt"], []]);
  expect(reasons(nodePool({ disruption: { budgets: [{ nodes: "0", reasons: ["Empty"] }] } }), pinned)).toEqual([["DoNotDisrupt"], ["NodePoolDisruption"]]);
});

const full = [...pool(3), web(6), budget({ maxUnavailable: 1 })];

test("three full nodes under a budget hang on a plain upgrade, and finish with a surge", () => {
  expect(ask("what-if upgrade", ...full).verdict).toBe("hangs");
  const answer = ask("what-if upgrade --surge=1 --max-unavailable=0", ...full);
  expect(answer).toMatchObject({ verdict: "safe", mostNodes: 4 });
  expect(answer.seconds).toBeGreaterThan(360);
  expect(ask("what-if upgrade --surge=100%", ...full).mostNodes).toBe(6);
});

test("a budget that never allows fails an upgrade on EKS and AKS, and is overridden on GKE", () => {
  const upgrade = (preset: string) => ask(`what-if upgrade --preset=${preset}`, ...pool(2), web(1), budget({ minAvailable: 1 }));
  expect(upgrade("eks")).toMatchObject({ verdict: "hangs", hangs: [expect.stringContaining("times out after 15m0s")] });
  expect(upgrade("aks")).toMatchObject({ verdict: "hangs", hangs: [expect.stringContaining("times out after 30m0s")] });
  expect(when(upgrade("gke"), "forced")[0]).toBeGreaterThan(3600);
  expect(upgrade("gke").availability).toContainEqual(expect.objectContaining({ lowest: 0 }));
});

test("a replaced machine loses a label that was put on by hand", () => {
  const objects = [node("n1", { pool: "general", disk: "ssd" }), node("n2", { pool: "general" }), web(1, "1", { nodeSelector: { disk: "ssd" } })];
  expect(ask("what-if upgrade", ...objects).verdict).toBe("safe");
  expect(ask("what-if upgrade --surge=1", ...objects)).toMatchObject({ verdict: "short", notes: expect.arrayContaining([expect.stringContaining("disk=ssd")]) });
});

test("add answers for the pods that wait, and replace for those that move", () => {
  expect([1, 2].map((count) => ask(`what-if add general ${count}`, ...pool(1), web(6)).verdict)).toEqual(["short", "safe"]);
  expect(ask("what-if replace general cpu=2", ...pool(3), web(6)).verdict).toBe("short");
  expect(ask("what-if replace general cpu=6 --nodes=2", ...pool(3), web(6))).toMatchObject({ verdict: "safe", mostNodes: 5 });
});

test.each([
  ["what-if upgrade --surge=0", 2, "may not both be 0"],
  ["what-if upgrade --surge=many", 2, "--surge takes a number"],
  ["what-if upgrade --preset=oke", 2, "gke, eks or aks"],
  ["what-if drain n1 --surge=1", 2, "only upgrade takes"],
  ["what-if add genral", 1, "There are: general"],
  ["what-if replace general m5.huge", 1, "amounts such as"],
  ["plan --survive=zone", 1, "without the label"],
])("%s is refused", (line, code, words) => {
  expect(run(line, ...pool(1))).toMatchObject({ status: code, stderr: expect.stringContaining(words) });
});

test.each([
  [{ minSize: 3, maxSize: 2 }, "spec.maxSize"],
  [{ maxSize: 2, maxsize: 3 }, "unknown field"],
  [{}, "spec.maxSize: Required"],
  [{ maxSize: 2, hourlyPrice: "$1" }, "must be a number"],
])("a NodeGroup with %j is refused", (spec, words) => {
  expect(run("autoscale", group(spec))).toMatchObject({ status: 1, stderr: expect.stringContaining(words) });
});
