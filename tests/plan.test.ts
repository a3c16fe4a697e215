import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { container, node, object, pod, stream, template } from "./objects.ts";
import { program } from "./paths.ts";
import { picker } from "./random.ts";

const run = (line: string, ...objects: object[]) => spawnSync(program, [...line.split(" "), "-f", "-"], { input: stream(...objects), encoding: "utf8" });
const plan = (flags: string, ...objects: object[]) => JSON.parse(run(`plan -o json${flags}`, ...objects).stdout);
const app = (name: string, replicas: number, cpu: string, spec = {}) =>
  object("apps/v1", "Deployment", name, { spec: { replicas, selector: { matchLabels: { app: name } }, template: template({ containers: [container("a", cpu)], ...spec }, name) } });
const machine = (cpu: string, zone: string, pods = "110") => ({ metadata: { labels: { "topology.kubernetes.io/zone": zone } }, status: { allocatable: { cpu, pods } } });
const group = (name: string, pattern: object, spec = {}) => object("berth/v1", "NodeGroup", name, { spec: { nodeSelector: { pool: name }, maxSize: 20, template: pattern, ...spec } });
const apart = (name: string) => ({
  affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [{ labelSelector: { matchLabels: { app: name } }, topologyKey: "kubernetes.io/hostname" }] } },
});
const zonal = ["a", "b", "c"].map((zone) => group(zone, machine("4", zone)));

test("twelve pods of 1900m in three zonal groups need 6 nodes, 7 to survive a node, and 9 to survive a zone", () => {
  const web = app("web", 12, "1900m");
  expect(plan("", ...zonal, web)).toMatchObject({ verdict: "yes", nodes: 6, lowerBound: 6, complete: true });
  expect(plan(" --survive=node", ...zonal, web)).toMatchObject({ nodes: 7, lowerBound: 7 });
  expect(plan(" --survive=zone", ...zonal, web)).toMatchObject({ lowerBound: 9, groups: Array(3).fill({ nodes: 3, binds: "cpu" }) });
});

test.each([
  ["pod count", app("web", 9, "10m"), 3],
  ["anti-affinity", app("web", 4, "10m", apart("web")), 4],
  ["minSize", app("web", 1, "10m"), 2],
])("it says when %s binds", (binds, web, nodes) => {
  expect(plan("", group("a", machine("4", "a", "3"), { minSize: 2 }), web).groups).toMatchObject([{ nodes, binds }]);
});

test("--at-max plans for the peak", () => {
  const scaler = object("autoscaling/v2", "HorizontalPodAutoscaler", "web", { spec: { scaleTargetRef: { kind: "Deployment", name: "web" }, maxReplicas: 10 } });
  expect(["", " --at-max"].map((flag) => plan(flag, zonal[0], app("web", 2, "2"), scaler).nodes)).toEqual([1, 5]);
});

test("a pod that no node can hold is left out, and the answer is no", () => {
  expect(plan("", zonal[0], app("web", 4, "2"), app("giant", 1, "9"))).toMatchObject({ verdict: "no", nodes: 2, stranded: [{ workload: "Deployment default/giant" }] });
});

const daemons = (cpu: string) =>
  object("apps/v1", "DaemonSet", "logs", { spec: { selector: { matchLabels: { app: "logs" } }, template: template({ containers: [container("a", cpu)] }, "logs") } });
const capped = template({ containers: [{ ...container("a", "0"), image: "cluster-autoscaler", args: ["--max-nodes-total=1"] }] }, "ca");

test.each([
  ["nothing in its way", [daemons("100m")], 0],
  ["a DaemonSet that no node can hold", [daemons("8")], 3],
  ["a pod that a quota refuses", [pod("over"), object("v1", "ResourceQuota", "q", { spec: { hard: { pods: "0" } } })], 3],
  ["a template that names too small a node", [app("pinned", 1, "8", { nodeName: "a" })], 3],
  ["more nodes than the autoscaler may have", [app("web", 4, "3"), object("apps/v1", "Deployment", "cluster-autoscaler", { spec: { selector: { matchLabels: { app: "ca" } }, template: capped } })], 3],
  ["gated pods", [app("queued", 9, "3", { schedulingGates: [{ name: "example.com/queue" }] })], 4],
  ["a manifest of an unknown kind", [object("example.com/v1", "Fleet", "f")], 4],
])("a plan with %s", (_, objects, status) => {
  expect(run("plan", node("a", { pool: "all" }), group("all", machine("4", "a")), ...objects).status).toBe(status);
});

test("pods that are tied to a zone get their nodes there, and a cordoned node is named", () => {
  const nodes = ["a", "b", "c"].map((zone) => node(`node-${zone}`, { pool: "all", "topology.kubernetes.io/zone": zone }, { spec: { unschedulable: zone === "a" } }));
  const tied = app("db", 1, "1", { nodeSelector: { "topology.kubernetes.io/zone": "c" } });
  expect(plan("", ...nodes, tied)).toMatchObject({ groups: [{ zones: { c: 1 }, nodes: 1 }], summary: expect.stringContaining("with 1 cordoned") });
  expect(plan(" --survive=node", ...nodes, tied).groups).toMatchObject([{ zones: { c: 2 }, nodes: 2 }]);
});

test.each(Array.from({ length: 16 }, (_, seed) => seed + 1))("the plan for cluster %d costs what the best of every size does", (seed) => {
  const pick = picker(seed);
  const most = 4;
  const kinds = ["x", "y"].map((name) => ({ name, cpu: pick("2", "4", "8"), price: pick(1, 2, 3, 5) }));
  const apps = ["p", "q", "r"].map((name) => app(name, pick(1, 2, 3, 4), pick("300m", "700m", "1200m", "1900m"), pick({}, {}, apart(name), { nodeSelector: { pool: pick("x", "y") } })));
  const nodesOf = ({ name, cpu }, count: number) =>
    Array.from({ length: count }, (_, at) => node(`${name}-new-${at + 1}`, { pool: name, "topology.kubernetes.io/zone": "a" }, { status: machine(cpu, "a").status }));
  const sizes = Array.from({ length: (most + 1) ** 2 }, (_, at) => [at % (most + 1), Math.floor(at / (most + 1))]);
  const holds = ([x, y]: number[]) => run("schedule", ...nodesOf(kinds[0], x), ...nodesOf(kinds[1], y), ...apps).status === 0;
  const costs = sizes.filter(holds).map(([x, y]) => x * kinds[0].price + y * kinds[1].price);

  const answer = plan("", ...kinds.map(({ name, cpu, price }) => group(name, machine(cpu, "a"), { maxSize: most, hourlyPrice: price })), ...apps);

  expect(answer.verdict).toBe(costs.length > 0 ? "yes" : "no");
  if (costs.length === 0) return;
  expect(answer.hourlyPrice).toBe(Math.min(...costs));
  expect(holds(answer.groups.map((each) => each.nodes))).toBe(true);
  expect(answer.lowerBound).toBeLessThanOrEqual(answer.nodes);
});
