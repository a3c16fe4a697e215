// `berth check --change` reports what gets worse, at its line, and nothing else.
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { brief, budget, deployment, folderOf, oneToANode } from "./check-objects.ts";
import { container, node, object, pod } from "./objects.ts";

function gate(cluster: object[], change: object[], flags = "") {
  const { ask, cwd } = folderOf({ "cluster.json": cluster, "change.json": change });
  const answer = ask(`check -f nodes.json -f cluster.json --change change.json${flags}`);
  const [first] = answer.findings;
  const blamed = first && readFileSync(join(cwd, first.file), "utf8").split("\n")[first.line - 1].trim();
  return { ...answer, blamed };
}

const web = deployment("web", 3);
const sized = (name: string, replicas: number, cpu: string) => deployment(name, replicas, { containers: [container("main", cpu)] });
const newImage = { containers: [{ ...container("main", "500m"), image: "b" }] };

test("a new image makes nothing worse, whatever was wrong before", () => {
  const faults = [deployment("lone", 1), budget("lone", { minAvailable: 1 }), sized("stuck", 1, "9")];
  expect(gate([web, ...faults], [deployment("web", 3, newImage), deployment("lone", 1, newImage)])).toMatchObject({ status: 0, findings: [] });
});

test("a harmless change of size hides what was wrong before", () => {
  expect(gate([web, deployment("lone", 1), budget("lone", { minAvailable: 1 })], [deployment("web", 4)])).toMatchObject({ status: 0, findings: [] });
});

test("a workload that was short already may be applied again, but not made shorter", () => {
  expect(gate([sized("big", 4, "3")], [sized("big", 4, "3")])).toMatchObject({ status: 0, findings: [] });
  expect(gate([sized("big", 4, "3")], [sized("big", 5, "3")]).status).toBe(3);
});

test("a budget that held one node is worse once it holds three", () => {
  expect(brief(gate([deployment("web", 1), budget("web", { maxUnavailable: 0 })], [web]))).toContain("error drain-hangs PodDisruptionBudget default/web");
});

test("a peak that did not fit is worse once it is higher", () => {
  const autoscaler = (maxReplicas: number) =>
    object("autoscaling/v2", "HorizontalPodAutoscaler", "web", { spec: { scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "web" }, minReplicas: 3, maxReplicas } });
  expect(gate([web, autoscaler(25)], [autoscaler(40)])).toMatchObject({ status: 3, blamed: '"maxReplicas": 40' });
  expect(gate([web, autoscaler(40)], [autoscaler(25)]).status).toBe(0);
});

test("a manifest in a folder whose keys have the wrong case is not passed over", () => {
  const { run, cwd, write } = folderOf({});
  mkdirSync(join(cwd, "change"));
  write("change/good.json", [web]);
  write("change/typo.yaml", "apiversion: policy/v1\nKind: PodDisruptionBudget\nmetadata: {name: web}\nspec: {maxUnavailable: 0}\n");
  expect(run("check -f nodes.json --change change")).toMatchObject({ status: 1, stderr: expect.stringContaining("typo.yaml") });
});

test("a workload that is scaled to 0 is named, and is an outage for good", () => {
  expect(brief(gate([web], [deployment("web", 0)]))).toEqual(["warning stopped Deployment default/web"]);
  expect(gate([web], [deployment("web", 0)], " --fail-on outage>1h")).toMatchObject({ status: 3, blamed: '"replicas": 0,' });
});

test("a workload that lands beside its namesake, or in no namespace of the cluster, gets a warning", () => {
  const cluster = [object("v1", "Namespace", "shop"), deployment("web", 3, {}, {}, { namespace: "shop" })];
  expect(brief(gate(cluster, [web]))).toEqual(["warning other-namespace Deployment default/web"]);
  expect(brief(gate(cluster, [deployment("api", 3)], " -n shopp"))).toEqual(["warning other-namespace Deployment shopp/api"]);
  expect(brief(gate(cluster, [deployment("api", 3)], " -n shop"))).toEqual([]);
});

test("a workload that is pinned to one zone is down with it, and no toleration is to blame", () => {
  const answer = gate([web], [deployment("web", 3, { nodeSelector: { "topology.kubernetes.io/zone": "a" } })]);
  expect(answer.findings).toContainEqual(expect.objectContaining({ rule: "failure-down", cause: "the nodes that it selects are down", path: "spec.template.spec.nodeSelector" }));
});

test("a change of kinds that bear on nothing passes", () => {
  expect(gate([web], [object("v1", "ConfigMap", "settings")])).toMatchObject({ status: 0, findings: [] });
});

test("a rollout that hangs points to the request that no node meets", () => {
  const answer = gate([web], [sized("web", 3, "5")]);
  expect(brief(answer)).toEqual(["error rollout-hangs Deployment default/web"]);
  expect([answer.status, answer.blamed]).toEqual([3, '"cpu": "5"']);
});

test.each([
  ["n-a", "1", {}, 0],
  ["n-a", "9", {}, 3],
  ["gone", "1", {}, 3],
  ["gone", "1", { ttlSecondsAfterFinished: 0 }, 3],
])("a CronJob on %s with %s cpu and %j is judged by its next Job", (nodeName, cpu, more, status) => {
  const template = { spec: { nodeName, restartPolicy: "Never", containers: [container("main", cpu)] } };
  const nightly = object("batch/v1", "CronJob", "nightly", { spec: { schedule: "@daily", jobTemplate: { spec: { template, ...more } } } });
  expect(gate([web], [nightly]).status).toBe(status);
});

test("a template that names no node of the cluster is told so", () => {
  expect(JSON.stringify(gate([], [deployment("web", 1, { nodeName: "gone" })]).findings)).toContain("names the node gone, which is not in the cluster");
});

test.each([
  [{ nodeName: "n-a" }, []],
  [{ activeDeadlineSeconds: 5 }, []],
  [{ nodeName: "gone" }, ["names the node gone, which is not in the cluster"]],
  [{ nodeName: "n-a", containers: [container("main", "9")] }, ["didn't have enough resource: cpu"]],
])("a new bare pod with %j is lost only if it cannot run", (spec, causes) => {
  const { findings } = gate([web], [pod("once", spec)]);
  const errors = findings.filter((finding) => finding.rule === "rollout-lost");
  expect(errors.map((finding) => finding.message)).toEqual(causes.map((cause) => expect.stringContaining(cause)));
});

test("a rollout that has no place for its surge hangs", () => {
  const apart = oneToANode("web");
  const answer = gate([deployment("web", 3, apart)], [deployment("web", 3, { ...apart, ...newImage })]);
  expect(answer.findings[0]).toMatchObject({ rule: "rollout-hangs", cause: "anti-affinity leaves no node" });
});

test("a tighter budget is to blame for nodes that can no longer be drained", () => {
  const answer = gate([web, budget("web", { minAvailable: 2 })], [web, budget("web", { minAvailable: 3 })]);
  expect(answer).toMatchObject({ status: 3, blamed: expect.stringContaining('"minAvailable": 3') });
  expect(answer.findings[0].rule).toBe("drain-hangs");
});

test("so are fewer replicas, under a budget that stays as it was", () => {
  const answer = gate([web, budget("web", { minAvailable: 2 })], [deployment("web", 2), budget("web", { minAvailable: 2 })]);
  expect([answer.findings[0].rule, answer.blamed]).toEqual(["drain-hangs", '"replicas": 2,']);
});

test("a workload that goes down to one replica is a new single point of failure", () => {
  const answer = gate([web], [deployment("web", 1)]);
  expect(brief(answer)).toEqual(["error single-point Deployment default/web"]);
  expect([answer.status, answer.blamed]).toEqual([3, '"replicas": 1,']);
});

test("a new workload with one replica is reported, and fails only on request", () => {
  expect(brief(gate([web], [deployment("lone", 1)]))).toEqual(["warning single-point Deployment default/lone"]);
  expect(["", " --fail-on warning"].map((flag) => gate([web], [deployment("lone", 1)], flag).status)).toEqual([0, 3]);
});

test("a change that takes the spare room answers for the bystander that can no longer move", () => {
  // Each node of 4 cpu has one of each. Only while the filler is small does a second pod of db fit beside them.
  const fillers = (cpu: string) => deployment("filler", 3, { containers: [container("main", cpu)] }, { strategy: { type: "Recreate" } });
  const answer = gate([sized("db", 3, "1500m"), fillers("100m")], [fillers("1200m")]);
  expect(brief(answer)).toContain("error drain-short Deployment default/db");
  expect(answer.findings.find(({ object }) => object.endsWith("/db"))).toMatchObject({ file: "change.json", path: "spec.template.spec.containers[0].resources.requests.cpu" });
});

test("so it does where that bystander already held up one drain", () => {
  const large = node("n-a", {}, { status: { allocatable: { cpu: "8", pods: "110" } } });
  const critical = (cpu: string) => deployment("first", 2, { containers: [container("main", cpu)], priorityClassName: "system-cluster-critical" });
  const answer = gate([large, sized("db", 10, "1"), critical("100m")], [critical("2")]);
  expect(brief(answer)).toContain("error drain-short Deployment default/db");
});

test("-n is the namespace of the change, and hides no bystander", () => {
  const inShop = (each) => ({ ...each, metadata: { ...each.metadata, namespace: "shop" } });
  expect(brief(gate([inShop(web)], [deployment("web", 1)], " -n shop"))).toEqual(["error single-point Deployment shop/web"]);
});

test("an annotation in the change accepts its own finding", () => {
  const lone = deployment("web", 1, {}, {}, { annotations: { "berth/accept-single-point": "only a cache" } });
  expect(gate([web], [lone])).toMatchObject({ status: 0, findings: [], accepted: [{ rule: "single-point" }] });
});

test("a manifest that is wrong is an error with its line, and a path that is missing is one too", () => {
  const { run } = folderOf({ "change.json": [deployment("web", -1)] });
  expect(run("check -f nodes.json --change change.json")).toMatchObject({ status: 1, stderr: expect.stringMatching(/change\.json:\d+/) });
  expect(run("check -f nodes.json --change nothing.json").status).toBe(1);
});

test("a key that looks like an index is only a key", () => {
  const rollout = (nodeSelector: object) => ({ ...deployment("web", 1, { nodeSelector }), apiVersion: "argoproj.io/v1alpha1", kind: "Rollout" });
  expect(gate([rollout({})], [rollout({ "z[-1]": "c" })]).status).toBe(3);
});
