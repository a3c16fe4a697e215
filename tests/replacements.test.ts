// A replacement is like the pod that it replaces.
import { expect, test } from "vitest";
import { ask, container, node, object, ownedBy, pod, replica, template, workload } from "./objects.ts";

const set = (spec = {}) => workload(spec, "ReplicaSet", { replicas: 1 });
const verdictOf = (...objects: object[]) => ask("what-if drain a", ...objects).verdict;
const tainted = node("b", {}, { spec: { taints: [{ key: "dedicated", effect: "NoSchedule" }] } });
const budget = (spec: object, status?: object) =>
  object("policy/v1", "PodDisruptionBudget", "web", { spec: { selector: { matchLabels: { app: "web" } }, ...spec }, status });

test.each([
  ["a sidecar", { containers: [container("a"), container("proxy", "3500m")] }],
  ["a native sidecar", { initContainers: [{ ...container("proxy", "3500m"), restartPolicy: "Always" }] }],
  ["larger requests", { containers: [container("a", "4100m")] }],
  ["a nodeSelector", { nodeSelector: { pool: "db" } }],
])("%s that a webhook added keeps the new pod off the other node too", (_, added) => {
  expect(verdictOf(set(), replica())).toBe("safe");
  expect(verdictOf(set(), replica(added))).toBe("short");
});

test("a toleration that a webhook added opens a node to the new pod", () => {
  expect(verdictOf(tainted, set(), replica())).toBe("short");
  expect(verdictOf(tainted, set(), replica({ tolerations: [{ key: "dedicated", operator: "Exists" }] }))).toBe("safe");
});

test("a StatefulSet's pod that mounts its own claim gets its siblings' sidecar too", () => {
  const mounting = { ...container("a"), volumeMounts: [{ name: "data", mountPath: "/data" }] };
  const claimSpec = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } }, storageClassName: "disk" };
  const db = workload({ containers: [mounting] }, "StatefulSet", { replicas: 1, volumeClaimTemplates: [{ metadata: { name: "data" }, spec: claimSpec }] });
  const storage = [object("storage.k8s.io/v1", "StorageClass", "disk", { provisioner: "disk.example.com" }), object("v1", "PersistentVolumeClaim", "data-web-0", { spec: claimSpec })];
  const volumes = [{ name: "data", persistentVolumeClaim: { claimName: "data-web-0" } }];
  const running = (...sidecars: object[]) => replica({ containers: [mounting, ...sidecars], volumes }, ownedBy("apps/v1", "StatefulSet", "web"));
  const neighbour = pod("neighbour", { nodeName: "b" });
  expect(verdictOf(...storage, db, neighbour, running())).toBe("safe");
  expect(verdictOf(...storage, db, neighbour, running(container("proxy", "2500m")))).toBe("short");
});

test("what an old revision had is not taken for a webhook's work", () => {
  const db = { ...workload({}, "StatefulSet", { replicas: 1, updateStrategy: { type: "OnDelete" } }), status: { currentRevision: "web-old", updateRevision: "web-new" } };
  const old = replica({ nodeSelector: { pool: "db" } }, { labels: { app: "web", "controller-revision-hash": "web-old" }, ...ownedBy("apps/v1", "StatefulSet", "web") });
  expect(verdictOf(db, old)).toBe("safe");
});

test("a readiness gate opens only if a sibling has passed it", () => {
  const gated = { readinessGates: [{ conditionType: "example.com/in-balancer" }] };
  expect(ask("what-if scale rs/web --replicas=2", set(gated), replica(gated)).verdict).toBe("safe");
  expect(ask("what-if scale rs/web --replicas=2", workload(gated, "ReplicaSet", { replicas: 0 })).verdict).toBe("unknown");
});

test("a new pod crash-loops only where all its siblings do", () => {
  const status = { phase: "Running", conditions: [{ type: "Ready", status: "False" }], containerStatuses: [{ name: "a", image: "a", imageID: "", ready: false, restartCount: 9 }] };
  const failing = { ...replica(), status };
  const working = replica({}, { name: "web-1" });
  const missing = (...objects: object[]) => ask("what-if scale rs/web --replicas=3", ...objects).short[0].missing;
  expect(missing(set(), failing)).toBe(3);
  expect(missing(workload({}, "ReplicaSet", { replicas: 2 }), failing, working)).toBe(1);
});

const member = (name: string, metadata = {}) => pod(name, { nodeName: "a" }, { labels: { app: "web" }, ...ownedBy("db.example/v1", "Database", "pg"), ...metadata });

test("an operator's pod with a name of its own is not replaced while it is on a dead node", () => {
  expect(ask("what-if fail a", member("pg-0")).short).toMatchObject([{ workload: "Database default/pg", missing: 1 }]);
  expect(ask("what-if fail a", member("pg-x7k2p", { generateName: "pg-" })).verdict).toBe("safe");
});

test("a budget that counts an operator's pods turns on whether its definition has a scale", () => {
  const definition = (subresources: object) =>
    object("apiextensions.k8s.io/v1", "CustomResourceDefinition", "databases.db.example", {
      spec: { group: "db.example", scope: "Namespaced", names: { kind: "Database", plural: "databases" }, versions: [{ name: "v1", served: true, storage: true, subresources }] },
    });
  const objects = [member("pg-0"), budget({ maxUnavailable: 1 })];
  expect(verdictOf(...objects)).toBe("unknown");
  expect(verdictOf(...objects, definition({ scale: { specReplicasPath: ".spec.size" } }))).toBe("safe");
  expect(verdictOf(...objects, definition({}))).toBe("hangs");
  expect(ask("lint", ...objects, definition({})).findings).toMatchObject([{ rule: "budget-never-allows" }]);
});

test("a Rollout in a dump is taken over only when it changes, and starts no rollout for its size alone", () => {
  const rollout = object("argoproj.io/v1alpha1", "Rollout", "pay", { spec: workload({}, "Rollout", { replicas: 1 }).spec, status: {} }, { uid: "pay" });
  const hashed = template();
  Object.assign(hashed.metadata.labels, { "rollouts-pod-template-hash": "x" });
  const owned = { ...workload({}, "ReplicaSet", { replicas: 1, template: hashed }), metadata: { name: "web", uid: "web", labels: hashed.metadata.labels, ...ownedBy("argoproj.io/v1alpha1", "Rollout", "pay") } };
  const objects = [rollout, owned, replica({}, { labels: hashed.metadata.labels })];
  const events = (line: string) => ask(line, ...objects).timeline.map((moment) => moment.event);

  expect(ask("schedule", ...objects).decisions).toEqual([]);
  expect(events("what-if scale rollout/pay --replicas=2")).toEqual(["placed", "ready"]);
});

test("what a quota reports as used counts, though the files leave those pods out", () => {
  const quota = (used: string) => object("v1", "ResourceQuota", "q", { spec: { hard: { pods: "3" } }, status: { hard: { pods: "3" }, used: { pods: used } } });
  expect(ask("what-if scale rs/web --replicas=2", set(), replica(), quota("1")).verdict).toBe("safe");
  expect(ask("what-if scale rs/web --replicas=2", set(), replica(), quota("3")).verdict).toBe("short");
});

test("a written pod that admission would refuse is a refusal in schedule and explain", () => {
  const objects = [pod("one"), pod("two"), object("v1", "ResourceQuota", "q", { spec: { hard: { pods: "1" } } })];
  expect(ask("schedule", ...objects)).toMatchObject({ status: 3, placed: 1, refusals: [expect.stringMatching(/default\/two.*exceeded quota/)] });
  expect(ask("explain one", ...objects).status).toBe(0);
  expect(ask("explain two", ...objects)).toMatchObject({ status: 3, verdict: "no" });
});

test.each([
  [{ nodeName: "a" }, 4, []],
  [{ nodeName: "a" }, 5, [expect.stringContaining("would refuse its pod (OutOfcpu)")]],
  [{ nodeName: "gone" }, 1, [expect.stringContaining("not in the cluster")]],
])("a template with %j and %d replicas is held to its kubelet's checks", (spec, replicas, refusals) => {
  const pinned = workload(spec, "Deployment", { replicas });
  const status = refusals.length > 0 ? 3 : 0;
  expect(ask("schedule", pinned)).toMatchObject({ status, refusals });
  expect(ask("explain deployment/web", pinned).status).toBe(status);
});

test("a refusal counts only within -l", () => {
  const objects = [workload(), pod("db", {}, { namespace: "data", labels: { app: "db" } }), object("v1", "ResourceQuota", "q", { spec: { hard: { pods: "0" } } })];
  expect(["web", "db"].map((app) => ask(`schedule -l app=${app}`, ...objects).status)).toEqual([3, 0]);
});
