// What what-if and the search for a fix say where the answer rests on something that Berth does not model.
import { expect, test } from "vitest";
import { ask as answerTo, berth, container, node, object, ownedBy, pod, replica, workload } from "./objects.ts";

function ask(line: string, ...objects: object[]) {
  const answer = answerTo(line, ...objects);
  return { ...answer, notes: answer.notes.join("\n"), fixes: answer.fixes?.map((fix) => fix.description) };
}

test("survive is unknown where a workflow's pod is lost", () => {
  const step = pod("step", { nodeName: "a", restartPolicy: "Never" }, ownedBy("flows.example/v1", "Workflow", "nightly"));
  expect(ask("what-if survive", step)).toMatchObject({ status: 4, points: [{ name: "node a", verdict: "unknown" }] });
});

test("a replacement that waits for another scheduler is the action's doing, and the scheduler is named", () => {
  const spec = { schedulerName: "volcano" };
  const answer = ask("what-if drain a", workload(spec, "ReplicaSet"), replica(spec));
  expect(answer).toMatchObject({ alreadyPending: [], pending: [{ why: expect.stringContaining("volcano") }] });
  expect(answer.gaps).toMatchObject([{ missing: expect.stringContaining("does not model the scheduler volcano") }]);
});

test("survive names what was not running to begin with", () => {
  expect(ask("what-if survive", pod("huge", { containers: [container("a", "9")] })).notes).toMatch(/Pending to begin with.*default\/huge/);
  expect(ask("what-if survive", workload({ priorityClassName: "nonesuch" })).notes).toMatch(/Deployment default\/web are refused.*nonesuch/);
});

test("a pod that comes straight back to a drained node is named", () => {
  expect(ask("what-if drain a", workload({ nodeName: "a" })).notes).toContain("come to a cordoned node");
});

test("a dumped pod that states no grace period has the usual one, and so stays on a dead node", () => {
  const member = pod("web-0", { nodeName: "a" }, { uid: "web-0", labels: { app: "web" }, ...ownedBy("apps/v1", "StatefulSet", "web") });
  const tolerations = [{ key: "node.kubernetes.io/unreachable", operator: "Exists", effect: "NoExecute", tolerationSeconds: 300 }];
  const answer = ask("what-if fail a", { ...member, spec: { ...member.spec, tolerations } });
  expect(answer.short).toEqual([expect.objectContaining({ why: expect.stringContaining("web-0 stays Terminating") })]);
});

test("no fix takes a label from under a pod that needs it", () => {
  const wanting = pod("new", { nodeSelector: { pool: "web" } });
  const full = pod("full", { nodeName: "b", containers: [container("a", "4")] });
  expect(ask("explain new", wanting, full).fixes).toContain("label a pool=web");
  expect(ask("explain new", wanting, full, pod("db", { nodeName: "a", nodeSelector: { pool: "db" } })).fixes).toEqual(["drop pool=web from nodeSelector"]);
});

test("where no one container can give up enough, all are lowered in proportion", () => {
  const containers = [container("a", "5"), container("b", "5")];
  expect(ask("explain new", pod("new", { containers })).fixes).toEqual(["lower the cpu requests of a to 2 and of b to 2"]);
});

test.each([
  ["topology.topolvm.io/node", true],
  ["karpenter.sh/nodepool", false],
  ["eks.amazonaws.com/nodegroup", false],
])("a volume that %s keeps to one node is on that node's disk: %s", (key, isLocal) => {
  const storage = { accessModes: ["ReadWriteOnce"] };
  const nodeAffinity = { required: { nodeSelectorTerms: [{ matchExpressions: [{ key, operator: "In", values: ["c"] }] }] } };
  const csi = { driver: "disk.example.com", volumeHandle: "disk" };
  const claimRef = { name: "data", namespace: "default" };
  const volume = object("v1", "PersistentVolume", "disk", { spec: { ...storage, capacity: { storage: "1Gi" }, csi, nodeAffinity, claimRef } });
  const claim = object("v1", "PersistentVolumeClaim", "data", { spec: { ...storage, resources: { requests: { storage: "1Gi" } }, volumeName: "disk" } });
  expect(ask("what-if fail c", node("c", { [key]: "c" }), volume, claim).verdict).toBe(isLocal ? "short" : "safe");
});

test("a failed node that is left out of its zone's health is no obstacle to an answer", () => {
  const labels = { "topology.kubernetes.io/zone": "far", "node.kubernetes.io/exclude-disruption": "" };
  const spec = { taints: [{ key: "node.kubernetes.io/not-ready", effect: "NoExecute" }] };
  const status = { allocatable: { cpu: "4", pods: "110" }, conditions: [{ type: "Ready", status: "False" }] };
  expect(ask("what-if drain a", node("c", labels, { spec, status })).verdict).toBe("safe");
});

test("a harm that several failures bring is told as the worst of them has it", () => {
  const labelSelector = { matchLabels: { app: "web" } };
  const affinity = { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [{ labelSelector, topologyKey: "kubernetes.io/hostname" }] } };
  const nodes = ["a", "b", "c", "d"].map((name, at) => node(name, { "topology.kubernetes.io/zone": `z${at % 2}` }));
  const { stdout } = berth("what-if survive -o sarif", ...nodes, workload({ affinity }, "Deployment", { replicas: 4 }));
  expect(JSON.parse(stdout).runs[0].results).toMatchObject([{ message: { text: expect.stringContaining("lacks 2 pods") } }]);
});

test("a dumped pod that was trimmed of its containers does not exit", () => {
  const status = { phase: "Running", startTime: "2025-01-01T00:00:00Z", containerStatuses: [{ name: "a", restartCount: 1, state: { running: {} } }] };
  const trimmed = { ...pod("p", { nodeName: "a", containers: [] }, { uid: "p", annotations: { "berth/run-for": "1s" } }), status };
  expect(ask("what-if drain b", trimmed).verdict).toBe("safe");
});

test.each(["ReplicaSet", "Deployment"])("a %s that owns itself gets an answer", (kind) => {
  const own = workload({}, kind);
  const looped = { ...own, metadata: { ...own.metadata, ...ownedBy("apps/v1", kind, "web") } };
  expect(ask("schedule -l app=db", looped, pod("db", {}, { labels: { app: "db" } }))).toMatchObject({ status: 0, placed: 1 });
});
