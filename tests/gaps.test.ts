// Each gap counts where an answer touches it, and only there.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { ask, berth, container, node, object, ownedBy, pod, replica, stream, template, workload } from "./objects.ts";
import { program } from "./paths.ts";

const web = (spec = {}, more = {}) => [workload(spec, "ReplicaSet", more), replica(spec)];
const counted = (answer) => answer.gaps.filter((gap) => gap.counts).map((gap) => gap.reason);
const gap = (reason: string, kind: string) => object("berth/v1", "Gap", "g", { spec: { reason, kind, could: "harm", missing: `No ${kind}.`, settle: "Ask." } });
const webhook = (resource: string) =>
  object("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", "guard", {
    webhooks: [{ name: "guard.example.com", clientConfig: { url: "https://guard.example.com" }, rules: [{ apiGroups: [""], operations: ["CREATE"], resources: [resource] }] }],
  });
const autoscaler = object("apps/v1", "Deployment", "cluster-autoscaler", { spec: { replicas: 0, selector: { matchLabels: { app: "ca" } }, template: template({}, "ca") } });
const pinned = { nodeSelector: { pool: "db" } };

// In each, `a` holds what the gap bears on, and `b` is empty.
test.each([
  ["forbidden", [...web(), gap("forbidden", "PodDisruptionBudget")]],
  ["unknown-field", [workload({}, "ReplicaSet"), replica({ fieldOfTomorrow: true }, { uid: "web-0" })]],
  ["scheduler", web({ schedulerName: "volcano" })],
  ["webhook", [...web(), webhook("pods/eviction")]],
  ["webhook", [...web(), webhook("pods/*")]],
  ["webhook", [...web(), webhook("*/*")]],
  ["gate", [workload({ schedulingGates: [{ name: "example.com/queue" }] }, "ReplicaSet"), replica()]],
  ["finalizer", [workload({}, "ReplicaSet"), replica({}, { finalizers: ["example.com/hold"] })]],
  ["node-autoscaler", [...web(pinned), autoscaler]],
  ["pod-autoscaler", [...web(), object("autoscaling.k8s.io/v1", "VerticalPodAutoscaler", "web", { spec: { targetRef: { kind: "ReplicaSet", name: "web" } } })]],
  ["missing-volume", web({ volumes: [{ name: "data", persistentVolumeClaim: { claimName: "data" } }] })],
  ["platform", [...web(), node("a", { "kubernetes.io/arch": "amd64" }), node("b", { "kubernetes.io/arch": "arm64" })]],
  ["operator", [pod("step", { nodeName: "a", restartPolicy: "Never" }, ownedBy("flows.example/v1", "Workflow", "nightly"))]],
])("the gap %s makes a drain unknown only where the drain touches it", (reason, objects) => {
  const touching = ask("what-if drain a", ...objects);
  expect([touching.status, touching.verdict, counted(touching)]).toEqual([4, "unknown", [reason]]);
  expect(touching.gaps.find((each) => each.counts).settle).not.toBe("");

  const elsewhere = ask("what-if drain b", ...objects);
  expect([elsewhere.status, elsewhere.verdict, counted(elsewhere)]).toEqual([0, "safe", []]);
  expect(ask(`what-if drain a --accept ${reason}`, ...objects).verdict).not.toBe("unknown");
});

test("a gap that is not touched stays in the JSON, and out of the text", () => {
  const objects = [...web(), gap("forbidden", "PersistentVolume")];
  expect(ask("what-if drain a", ...objects)).toMatchObject({ verdict: "safe", gaps: [{ reason: "forbidden", counts: false }] });
  expect(berth("what-if drain a", ...objects).stdout).not.toContain("No PersistentVolume");
});

test("a bad outcome that no gap could change stays bad", () => {
  expect(ask("what-if drain a", ...web(pinned), gap("forbidden", "PodDisruptionBudget"))).toMatchObject({ status: 3, verdict: "short" });
});

test("a snapshot stores a gap, and gives the same answer", () => {
  const objects = [...web(), gap("forbidden", "PodDisruptionBudget")];
  const stored = JSON.parse(berth("snapshot", ...objects).stdout).items;
  expect(ask("what-if drain a", ...stored).gaps).toEqual(ask("what-if drain a", ...objects).gaps);
});

test("a pod that the cluster calls unschedulable is shown both ways", () => {
  const status = { phase: "Pending", conditions: [{ type: "PodScheduled", status: "False", reason: "Unschedulable", message: "no seat" }] };
  const dumped = { ...node("b"), metadata: { name: "b", uid: "b" } };
  const { stdout, status: exit } = berth("explain p", dumped, node("a", {}, { spec: { unschedulable: true } }), { ...pod("p", {}, { uid: "p" }), status });
  expect(exit).toBe(4);
  expect(stdout).toMatch(/finds default\/p a node, b.*no seat/);
});

test("a newer field or value never stops a dump, and is no gap where nothing reads it", () => {
  const inert = replica({ containers: [{ ...container("a"), env: [{ name: "A", valueOfTomorrow: {} }] }] }, { uid: "web-0" });
  expect(ask("what-if drain a", workload({}, "ReplicaSet"), inert).verdict).toBe("safe");
  const tolerant = replica({ tolerations: [{ key: "tier", operator: "Tomorrow", value: "5" }] }, { uid: "web-0" });
  expect(counted(ask("what-if drain a", workload({}, "ReplicaSet"), tolerant))).toEqual(["unknown-field"]);
});

test("a long Job elsewhere does not keep a drain from ending", () => {
  const spec = { nodeName: "a", restartPolicy: "Never", containers: [{ name: "a", image: "a", command: ["sleep", "1"] }] };
  const job = object("batch/v1", "Job", "batch", { spec: { completions: 5000, template: template(spec, "batch") } });
  expect(ask("what-if drain b", job)).toMatchObject({ status: 0, verdict: "safe" });
});

test("the shell's what-if exits with 4 too", () => {
  const cluster = stream(node("a"), node("b"), ...web({ schedulerName: "volcano" }));
  const input = `cluster new -f - <<'EOF'\n${cluster}\nEOF\nwhat-if drain a; echo $?`;
  const { stdout } = spawnSync(program, ["shell"], { input, encoding: "utf8" });
  expect(stdout).toMatch(/cannot tell[^]*\n4\n$/);
});

test("a webhook whose Service is not among those of its namespace is a gap", () => {
  const guard = webhook("pods");
  guard.webhooks[0].clientConfig = { service: { name: "guard", namespace: "default" } };
  const other = object("v1", "Service", "other", { spec: { ports: [{ port: 443 }] } });
  expect(counted(ask("what-if drain a", ...web(), guard))).toEqual([]);
  expect(counted(ask("what-if drain a", ...web(), guard, other))).toEqual(["webhook"]);
});

describe("a change under a webhook", () => {
  const scratch = mkdtempSync(join(tmpdir(), "berth-gaps-"));
  afterAll(() => rmSync(scratch, { recursive: true }));
  const script = `cluster new -f - <<EOF\n${stream(node("a"), node("b"), { ...workload(), metadata: { name: "web" } })}\nEOF\nsleep 1m\nkubectl get deploy,rs,pods -o json`;
  const shown = spawnSync(program, ["shell"], { input: script, encoding: "utf8" }).stdout;
  const running = JSON.parse(shown.slice(shown.indexOf("{"))).items;
  function apply(change: object, ...objects: object[]) {
    writeFileSync(join(scratch, "next.json"), stream(change));
    return counted(ask(`what-if apply ${join(scratch, "next.json")}`, ...objects));
  }

  test("a new image tag passes as the old one did, and a new privilege may not", () => {
    expect(apply(workload({ containers: [{ ...container("a"), image: "a:2" }] }), ...running, webhook("pods"))).toEqual([]);
    expect(apply(workload({ hostNetwork: true }), ...running, webhook("pods"))).toEqual(["webhook"]);
  });

  test("one on Deployments may refuse any change to them", () => {
    const guard = webhook("deployments");
    guard.webhooks[0].rules[0].apiGroups = ["apps"];
    expect(apply(workload({}, "Deployment", { replicas: 2 }), ...running, guard)).toEqual(["webhook"]);
  });
});

test("a PriorityClass that a complete list lacks has been deleted", () => {
  const critical = object("scheduling.k8s.io/v1", "PriorityClass", "system-node-critical", { value: 2000001000 }, { uid: "c" });
  const objects = [workload({ priorityClassName: "gone" }, "ReplicaSet"), replica({ priorityClassName: "gone", priority: 5 }, { uid: "p" })];
  expect(ask("what-if drain a", ...objects).verdict).toBe("safe");
  expect(ask("what-if drain a", ...objects, critical).verdict).toBe("short");
});

test("a manifest that takes a dumped workload's place is new to a webhook, unless only its image's tag differs", () => {
  const dumped = [workload({}, "ReplicaSet"), replica({}, { uid: "web-0" }), webhook("pods")];
  const written = (spec: object) => ({ ...workload(spec, "ReplicaSet", { replicas: 2 }), metadata: { name: "web" } });
  expect(counted(ask("schedule", ...dumped, written({ hostPID: true })))).toEqual(["webhook"]);
  expect(counted(ask("schedule", ...dumped, written({ containers: [{ ...container("a"), image: "a:2" }] })))).toEqual([]);
});
