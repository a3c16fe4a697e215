// `berth lint`: each rule with cases that fire, and near cases that do not.
import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { program } from "./paths.ts";

const host = "kubernetes.io/hostname";
const zone = "topology.kubernetes.io/zone";
const required = "requiredDuringSchedulingIgnoredDuringExecution";
const containers = [{ name: "main", image: "nginx" }];
const app = (name) => ({ matchLabels: { app: name } });

const node = (name, labels = {}, spec = {}, status = {}) => ({
  apiVersion: "v1",
  kind: "Node",
  metadata: { name, labels },
  spec,
  status: { allocatable: { cpu: "4", memory: "8Gi", pods: "110" }, ...status },
});
const zones = (spec = {}, status = {}) => [
  node("n1", { [zone]: "a", disk: "ssd" }),
  node("n2", { [zone]: "b" }),
  node("n3", { [zone]: "c" }, spec, status),
];
const workload = (kind, podSpec, spec = {}, metadata = {}) => ({
  apiVersion: "apps/v1",
  kind,
  metadata: { name: "web", ...metadata },
  spec: {
    selector: app("web"),
    template: { metadata: { labels: { app: "web" } }, spec: { containers, ...podSpec } },
    ...spec,
  },
});
const web = (podSpec = {}, spec = {}, metadata = {}) =>
  workload("Deployment", podSpec, { replicas: 3, ...spec }, metadata);
const pod = (name, spec = {}, metadata = {}) => ({
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name, labels: { app: "web" }, ...metadata },
  spec: { containers, ...spec },
});
const ownedBy = (kind, name) => ({
  ownerReferences: [{ apiVersion: "apps/v1", kind, name, uid: `uid-${name}`, controller: true }],
});
const budget = (spec, name = "web", metadata = {}) => ({
  apiVersion: "policy/v1",
  kind: "PodDisruptionBudget",
  metadata: { name, ...metadata },
  spec: { selector: app("web"), ...spec },
});
const memory = (amount, side = "requests") => ({
  containers: [{ ...containers[0], resources: { [side]: { memory: amount } } }],
});
const scratch = (sizeLimit) => ({ volumes: [{ name: "scratch", emptyDir: { sizeLimit } }] });
const port = (more = {}) => ({ containers: [{ ...containers[0], ports: [{ containerPort: 80, ...more }] }] });
const starter = (more = {}) => ({ initContainers: [{ ...port({ hostPort: 80 }).containers[0], name: "proxy", ...more }] });
const term = (field, name, topologyKey, more = {}) => ({
  affinity: { [field]: { [required]: [{ labelSelector: app(name), topologyKey, ...more }] } },
});
const apart = (key, more = {}) => term("podAntiAffinity", "web", key, more);
const spread = (more = {}) => ({
  topologySpreadConstraints: [
    { maxSkew: 1, topologyKey: zone, whenUnsatisfiable: "DoNotSchedule", labelSelector: app("web"), ...more },
  ],
});
const notIn = (key, value) => ({ key, operator: "NotIn", values: [value] });
const anyOf = (...terms) => ({
  affinity: { nodeAffinity: { [required]: { nodeSelectorTerms: terms.map((each) => ({ matchExpressions: each })) } } },
});
const everything = { tolerations: [{ operator: "Exists" }] };
const tainted = { taints: [{ key: "reserved", effect: "NoSchedule" }] };
const dead = { conditions: [{ type: "Ready", status: "Unknown" }] };
const pairs = [node("n1"), node("n2")];
const autoscaler = (minReplicas) => ({
  apiVersion: "autoscaling/v2",
  kind: "HorizontalPodAutoscaler",
  metadata: { name: "web" },
  spec: { scaleTargetRef: { kind: "Deployment", name: "web" }, minReplicas, maxReplicas: 9 },
});
const quota = (hard) => ({ apiVersion: "v1", kind: "ResourceQuota", metadata: { name: "q" }, spec: { hard } });
const guard = (more = {}) => [
  { apiVersion: "v1", kind: "Service", metadata: { name: "web" }, spec: { selector: { app: "web" }, ports: [{ port: 443 }] } },
  {
    apiVersion: "admissionregistration.k8s.io/v1",
    kind: "MutatingWebhookConfiguration",
    metadata: { name: "guard" },
    webhooks: [
      {
        name: "guard.example.com",
        clientConfig: { service: { namespace: "default", name: "web" } },
        rules: [{ apiGroups: [""], operations: ["CREATE"], resources: ["pods"] }],
        ...more,
      },
    ],
  },
];
const placed = (...nodes) => nodes.map((nodeName, at) => pod(`web-${at}`, { nodeName }, ownedBy("StatefulSet", "web")));
const pair = (podSpec = {}) => workload("StatefulSet", podSpec, { replicas: 2 });

/** For each rule: objects with the text that its one finding holds, and objects with no finding. */
const cases = {
  "quota-blocks-surge": {
    fires: [
      ["no room for one more pod (pods)", web(), quota({ pods: "3" })],
      ["(requests.memory)", web(memory("1Gi", "limits")), quota({ "requests.memory": "3500Mi" })],
    ],
    near: [
      [web(), quota({ pods: "4" })],
      [web({}, { strategy: { type: "Recreate" } }), quota({ pods: "3" })],
      [web({}, { replicas: 4 }), quota({ pods: "4" })],
    ],
  },
  "webhook-guards-itself": {
    fires: [["leave default out", web(), ...guard()]],
    near: [
      [web(), ...guard({ failurePolicy: "Ignore" })],
      [web(), ...guard({ namespaceSelector: { matchExpressions: [notIn("kubernetes.io/metadata.name", "default")] } })],
    ],
  },
  "replicas-together": {
    fires: [
      ["on the node n1", ...zones(), pair(), ...placed("n1", "n1")],
      ["in the zone a", ...zones(), node("n4", { [zone]: "a" }), pair(), ...placed("n1", "n4")],
    ],
    near: [
      [...zones(), pair(), ...placed("n1", "n2")],
      [...zones(), pair({ nodeSelector: { disk: "ssd" } }), ...placed("n1", "n1")],
      // Nodes without the label are not one more zone.
      [...zones(), node("n4"), node("n5"), pair(), ...placed("n4", "n5")],
      [node("n1", { [zone]: "a" }), node("n2", { [zone]: "a" }), node("n3"), pair(), ...placed("n1", "n2")],
    ],
  },
  "selector-matches-nothing": {
    fires: [
      ["Did you mean ssd in place of sdd?", ...zones(), web({ nodeSelector: { disk: "sdd" } })],
      ["as well as the nodeSelector", ...zones(), web({ nodeSelector: { disk: "ssd" }, ...anyOf([notIn(zone, "a")]) })],
      ["matches app=cache", ...zones(), web(term("podAffinity", "cache", zone))],
      ["Did you mean web in place of webb?", web(term("podAntiAffinity", "webb", host))],
      ["There is no selector", web(spread({ labelSelector: undefined }))],
      ["matches app=shop", web(), budget({ maxUnavailable: 1, selector: app("shop") })],
    ],
    near: [
      [...zones(), web({ nodeSelector: { disk: "ssd", "kubernetes.io/os": "linux" } })],
      [web({ nodeSelector: { disk: "sdd" } })],
      [...zones(), web({ nodeSelector: { gpu: "yes" } }, { replicas: 0 })],
      [...zones(), workload("DaemonSet", { nodeSelector: { gpu: "yes" } }, {}, { uid: "1" })],
      [web(term("podAffinity", "cache", zone))],
      [budget({ maxUnavailable: 1 })],
      [
        workload("StatefulSet", {}, { replicas: 3 }),
        budget({ maxUnavailable: 1, selector: { matchLabels: { "statefulset.kubernetes.io/pod-name": "web-0" } } }),
      ],
    ],
  },
  "topology-key-missing": {
    fires: [
      [`Did you mean ${zone}?`, ...zones(), web(spread({ topologyKey: "topology.kubernetes.io/zones" }))],
      ["missing from n4, so the rule does nothing there", ...zones(), node("n4"), web(apart(zone))],
    ],
    near: [
      [...zones(), web(spread())],
      [web(spread({ topologyKey: "rack" }))],
      [...zones(), node("n4", {}, tainted), web(spread())],
      [...zones(), node("n4"), web(spread({ whenUnsatisfiable: "ScheduleAnyway" }))],
    ],
  },
  "memory-in-millibytes": {
    fires: [
      ["100m of memory is 0.1 bytes. Write 100Mi", web(memory("100m"))],
      ["Write 512Mi", pod("one", memory("512m", "limits"))],
      ["such as 2000Mi", web(memory("2000m"))],
      ["such as 256Mi", web(memory(256))],
      ["Write 500Mi", web(scratch("500m"))],
    ],
    near: [[web(memory("100Mi"))], [web(memory("100M"))], [web(memory("1181116006400m"))], [web(memory("0"))], [web(scratch("500Mi"))]],
  },
  "tolerates-everything": {
    fires: [
      ["never moved off a dead node", web(everything)],
      ["cordoned", web({ tolerations: [{ operator: "Exists", effect: "NoSchedule" }] })],
    ],
    near: [
      [web({ tolerations: [{ operator: "Exists", key: "gpu" }] })],
      [workload("DaemonSet", everything)],
      [pod("proxy", everything, ownedBy("DaemonSet", "absent"))],
      [web(everything, {}, { namespace: "kube-system" })],
    ],
  },
  "not-in-terms-cancel": {
    fires: [["`disk notin (hdd)` or `disk notin (tape)`", web(anyOf([notIn("disk", "hdd")], [notIn("disk", "tape")]))]],
    near: [
      [web(anyOf([notIn("disk", "hdd"), notIn("disk", "tape")]))],
      [web(anyOf([notIn("disk", "hdd"), notIn(zone, "a")], [notIn("disk", "tape"), notIn("rack", "b")]))],
    ],
  },
  "budget-never-allows": {
    fires: [
      ["maxUnavailable: 0 never", budget({ maxUnavailable: 0 })],
      ["with no bound never", web(), budget({})],
      ["minAvailable: 100% never", budget({ minAvailable: "100%" })],
      ["with 3 replicas", web(), budget({ minAvailable: 3 })],
      ["with 3 replicas", web(), budget({ minAvailable: "67%" })],
      ["autoscaler's minimum of 2", web({}, { replicas: undefined }), autoscaler(2), budget({ minAvailable: 2 })],
      ["no replica count", pod("one"), pod("two"), budget({ maxUnavailable: 1 })],
    ],
    near: [
      [web(), budget({ minAvailable: 2 })],
      [web(), budget({ minAvailable: "66%" })],
      [web({}, { replicas: undefined }), autoscaler(3), budget({ minAvailable: 2 })],
      [web(), budget({ maxUnavailable: "1%" })],
      [web({}, { replicas: undefined }), budget({ minAvailable: 1 })],
      [pod("one"), pod("two"), budget({ minAvailable: 1 })],
      [pod("primary"), budget({ minAvailable: 1 }, "web", ownedBy("Database", "db"))],
    ],
  },
  "budgets-overlap": {
    fires: [
      ["the budget web both cover Deployment default/web", web(), budget({ minAvailable: 1 }), budget({ minAvailable: 1, selector: {} }, "all")],
    ],
    near: [[web(), budget({ minAvailable: 1 }), budget({ minAvailable: 1 }, "all", { namespace: "other" })]],
  },
  "rollout-deadlock": {
    fires: [
      ["maxUnavailable to 1", ...zones(), web(apart(host))],
      ["2 of the 5 can never run", ...zones(), web(apart(host), { replicas: 5 })],
      ["has 2 places", ...zones(tainted), web(apart(zone), { replicas: 2 })],
      ["host port 8080 has 3 places", ...zones(), web(port({ hostPort: 8080 }))],
      ["host port 80 has 3 places", ...zones(), web({ ...port(), hostNetwork: true })],
      ["host port 80 has 3 places", ...zones(), web(starter({ restartPolicy: "Always" }))],
      ["1 of the 3 can never run", ...zones(tainted), web(port({ hostPort: 80 }))],
    ],
    near: [
      [...zones(), web(port())],
      [...zones(), web(starter())],
      [...zones(), web({ hostNetwork: true })],
      [...zones(), web(port({ hostPort: 80 }), { replicas: 2 })],
      [...zones(), web(port({ hostPort: 80 }), { strategy: { rollingUpdate: { maxUnavailable: 1 } } })],
      [...zones(), web(apart(host), { replicas: 2 })],
      [...zones(), web(apart(host), { strategy: { rollingUpdate: { maxUnavailable: 1 } } })],
      [...zones(), web(apart(host), { strategy: { type: "Recreate" } })],
      [...zones(), web(apart(host, { matchLabelKeys: ["pod-template-hash"] }))],
      [web(apart(host))],
    ],
  },
  "spread-capped": {
    fires: [
      [`${zone}=c takes no new pods but counts towards the skew, so only 2 of 3`, ...zones(tainted), web(spread())],
      ["only 2 of 3", ...zones({}, dead), web(spread())],
    ],
    near: [
      [...zones(tainted), web(spread({ nodeTaintsPolicy: "Honor" }))],
      [...zones(tainted), web(spread({ maxSkew: 2 }))],
      [...zones(tainted), node("n4", { [zone]: "c" }), web(spread())],
      [...zones(tainted), web(spread()), pod("web-1", { nodeName: "n3" }, ownedBy("Deployment", "web"))],
    ],
  },
  "spread-counts-others": {
    fires: [
      ["app=api matches Pod default/api but not these", web(spread({ labelSelector: app("api") })), pod("api", {}, { labels: { app: "api" } })],
    ],
    near: [
      [web(spread()), pod("api", {}, { labels: { app: "api" } })],
      [web(spread({ labelSelector: {} })), pod("api", {}, { labels: { app: "api" } })],
      [web(spread({ matchLabelKeys: ["pod-template-hash"] }))],
      [web(spread({ labelSelector: app("api") }), { replicas: 1 }), pod("api", {}, { labels: { app: "api" } })],
      [
        web({ topologySpreadConstraints: [spread({ labelSelector: app("api"), topologyKey: host }), spread()].flatMap((each) => each.topologySpreadConstraints) }),
        pod("api", {}, { labels: { app: "api" } }),
      ],
      [web(), pod("probe", spread(), { labels: { app: "probe" } })],
    ],
  },
  "node-name-in-template": {
    fires: [["Every pod goes to n1", web({ nodeName: "n1" })]],
    near: [[pod("one", { nodeName: "n1" })], [web({ nodeSelector: { [host]: "n1" } })]],
  },
  "rule-no-longer-holds": {
    fires: [
      ["one runs on n2, which does not match disk=ssd", ...zones(), pod("one", { nodeName: "n2", nodeSelector: { disk: "ssd" } })],
      ["with default/two", ...pairs, pod("one", { nodeName: "n1", ...apart(host) }), pod("two", { nodeName: "n1" })],
      [
        "no pod with app=cache",
        ...pairs,
        pod("one", { nodeName: "n1", ...term("podAffinity", "cache", host) }),
        pod("cache", { nodeName: "n2" }, { labels: { app: "cache" } }),
      ],
    ],
    near: [
      [...zones(), pod("one", { nodeName: "n1", nodeSelector: { disk: "ssd" } })],
      [pod("one", { nodeName: "n2", nodeSelector: { disk: "ssd" } })],
      [...pairs, pod("one", { nodeName: "n1", ...apart(host) }), pod("two", { nodeName: "n2" })],
      [...pairs, pod("one", { nodeName: "n1", ...term("podAffinity", "web", host) })],
    ],
  },
};

const run = (input, ...flags) => spawnSync(program, ["lint", "-f", "-", ...flags], { input, encoding: "utf8" });

function lint(items, indent = 1) {
  const { status, stdout, stderr } = run(JSON.stringify({ kind: "List", items }, null, indent), "-o", "json");
  expect(stderr).toBe("");
  const { findings } = JSON.parse(stdout);
  expect(status).toBe(findings.length > 0 ? 3 : 0);
  return findings;
}

describe.each(Object.entries(cases))("%s", (rule, { fires, near }) => {
  test.each(fires)("says: %s", (text, ...objects) => {
    const findings = lint(objects);
    expect(findings.map((each) => each.rule)).toEqual([rule]);
    expect(`${findings[0].message} ${findings[0].mend}`).toContain(text);
    expect(lint(objects, 0).map((each) => each.rule)).toEqual([rule]);
  });
  test.each(near)("passes near case %#", (...objects) => expect(lint(objects)).toEqual([]));
});

test("a finding names the file, line, object and field", () => {
  const manifest = `apiVersion: batch/v1
kind: CronJob
metadata: {name: report}
spec:
  schedule: "@daily"
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
          - name: main
            image: busybox
            resources:
              limits:
                memory: 100m
`;
  expect(run(manifest).stdout).toBe(`1 finding in 1 object.

<stdin>:16: error: CronJob default/report: spec.jobTemplate.spec.template.spec.containers[0].resources.limits.memory [memory-in-millibytes]
  100m of memory is 0.1 bytes.
  Write 100Mi: m means thousandths.

Note: The files hold no Node, so the rules that compare with nodes were not applied.

For Kubernetes 1.36, the default.
`);
});

test("a workload gets one finding for all of its pods, whether or not it is in the files", () => {
  const spec = { ...memory("100m"), nodeSelector: { disk: "ssd" } };
  const pods = ["a", "b", "c"].map((name) => pod(name, { ...spec, nodeName: "n2" }, ownedBy("ReplicaSet", "web-1")));
  const set = workload("ReplicaSet", spec, { replicas: 3 }, { name: "web-1", ...ownedBy("Deployment", "web") });
  const summary = (objects) => lint([...zones(), ...objects]).map((each) => `${each.object} ${each.rule}`);
  expect(summary([web(spec), set, ...pods])).toEqual([
    "Deployment default/web replicas-together",
    "Deployment default/web memory-in-millibytes",
    "Deployment default/web rule-no-longer-holds",
  ]);
  expect(summary(pods)).toEqual(["Pod default/a memory-in-millibytes", "Pod default/a rule-no-longer-holds"]);
  expect(lint([...zones(), ...pods])[1].message).toContain("2 other pods");
});

test("in a dump, a finding's line is within its own object though another has the same spec", () => {
  const items = ["one", "two"].map((name) => web(memory("100m"), {}, { name, uid: name }));
  const second = JSON.stringify({ kind: "List", items }, null, 1).split("\n").findIndex((line) => line.includes('"two"'));
  expect(lint(items).map((each) => each.line > second)).toEqual([false, true]);
});
