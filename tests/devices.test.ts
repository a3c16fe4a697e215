// Claims over time, and what Berth says about them. tests/decisions/ has single allocations.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { ask, berth, container, node, object, pod, stream, workload } from "./objects.ts";
import { program } from "./paths.ts";

const scratch = mkdtempSync(join(tmpdir(), "berth-devices-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const made = (kind: string, name: string, spec: object, metadata = {}) => object("resource.k8s.io/v1", kind, name, { spec }, metadata);
const gpu = (name: string, model = "large", more = {}) => ({ name, attributes: { model: { string: model } }, ...more });
const slice = (node: string, ...devices: object[]) =>
  made("ResourceSlice", node, { driver: "gpu.example.com", nodeName: node, pool: { name: node, generation: 1, resourceSliceCount: 1 }, devices });
const gpuClass = made("DeviceClass", "gpu", {});
const wanting = (wish = {}) => ({ devices: { requests: [{ name: "gpu", exactly: { deviceClassName: "gpu", ...wish } }] } });
const selecting = (expression: string) => ({ selectors: [{ cel: { expression } }] });
const template = (wish = {}) => made("ResourceClaimTemplate", "gpu", { spec: wanting(wish) });
const fromTemplate = { resourceClaims: [{ name: "gpu", resourceClaimTemplateName: "gpu" }], containers: [container("a", "10m")] };
const trainers = (replicas: number, spec: object = fromTemplate) => workload(spec, "Deployment", { replicas });
const model = 'device.attributes["gpu.example.com"].model';

function shell(objects: object[], ...lines: string[]) {
  const input = ["kubectl apply -f - <<'EOF'", stream(...objects), "EOF", ...lines].join("\n");
  return spawnSync(program, ["shell"], { input, encoding: "utf8" }).stdout;
}

test("a node with too few devices says how many it has", () => {
  const input = stream(node("a"), gpuClass, slice("a", gpu("g0"), gpu("g1")), template({ count: 3 }), trainers(1));
  expect(spawnSync(program, ["explain", "deployment/web", "-f", "-"], { input, encoding: "utf8" }).stdout).toContain("the node has only 2");
});

test("a drain needs a free device elsewhere, and a way out adds a node that has some", () => {
  const objects = [gpuClass, template(), slice("a", gpu("x")), slice("b", gpu("x"))];
  expect(ask("what-if drain a b", ...objects, trainers(1)).verdict).toBe("short");
  for (const node of ["a", "b"]) expect(ask(`what-if drain ${node}`, ...objects, trainers(1)).verdict).toBe("safe");
  const full = ask("what-if drain a", ...objects, trainers(2));
  expect(full.verdict).toBe("short");
  expect(full.waysOut[0].description).toBe("add a node like a");
});

test("a claim that pods share moves once the last of them has gone", () => {
  const sharing = trainers(2, { resourceClaims: [{ name: "gpu", resourceClaimName: "shared" }] });
  const objects = [gpuClass, made("ResourceClaim", "shared", wanting()), slice("a", gpu("x")), slice("b", gpu("x")), sharing];
  const [first, second] = ask("schedule", ...objects).decisions;
  expect(first.node).toBe(second.node);
  expect(ask(`what-if drain ${first.node}`, ...objects).verdict).toBe("safe");
  // The pods on a dead node never go, so they keep it there.
  expect(ask(`what-if fail ${first.node}`, ...objects).verdict).toBe("short");
});

test("fit counts devices", () => {
  const file = join(scratch, "fit.json");
  writeFileSync(file, stream(trainers(1)));
  const objects = [gpuClass, template({ count: 2 }), slice("a", gpu("x"), gpu("y"), gpu("z")), slice("b", gpu("w"), gpu("x"), gpu("y"), gpu("z"))];
  expect(ask(`what-if fit ${file}`, ...objects)).toMatchObject({ replicas: 3, runsOut: "devices of class gpu" });
});

test("the explanation names the clause that is false, its value, and who holds the rest", () => {
  const objects = [gpuClass, template(selecting(`device.driver != "" && ${model} == "large"`)), slice("a", gpu("x"), gpu("y", "small")), trainers(2)];
  const answer = ask("explain deployment/web --after-scheduling", ...objects);
  const [failure] = answer.nodes.find(({ name }) => name === "a").failures;
  expect(failure.found).toMatch(/^x: held by default\/web-\S+; y: `model == "large"` is false, as model is "small"$/);
  expect(failure.blame).toEqual([expect.stringMatching(/^Pod default\/web-/)]);
  expect(answer.fixes[0].command).toMatch(/^kubectl patch resourceclaimtemplate gpu -n default .*replace --force -f -\nkubectl delete resourceclaim web-/);
});

test("a fix to a template places the pod when it is typed", () => {
  const objects = [gpuClass, template({ count: 2 }), slice("node-1", gpu("x")), pod("p", fromTemplate)];
  const commands = shell(objects, "why p").split("\n").filter((line) => /^ +kubectl /.test(line)).slice(0, 2);
  expect(shell(objects, ...commands, "kubectl get pod p")).toMatch(/^p +1\/1 +Running/m);
});

test("a pod waits for its claim with no event, and its claim goes with it", () => {
  const waiting = shell([pod("p", { resourceClaims: [{ name: "gpu", resourceClaimName: "later" }] }), gpuClass], "why p", "kubectl get events");
  expect(waiting).toContain('could not find ResourceClaim "default/later"');
  expect(waiting).not.toContain("FailedScheduling");
  const life = shell([pod("p", fromTemplate), gpuClass, template()], "node add g --gpus 1", "kubectl get resourceclaims", "kubectl delete pod p", "kubectl get resourceclaims");
  expect(life).toMatch(/p-gpu-\w+ +allocated,reserved[^]*No resources found/);
});

test("a NoExecute taint on a device evicts its pod, after the claim's toleration", () => {
  const tolerations = [{ key: "hot", operator: "Exists", tolerationSeconds: 60 }];
  const taint = JSON.stringify([{ op: "add", path: "/spec/devices/0/taints", value: [{ key: "hot", effect: "NoExecute" }] }]);
  const objects = [gpuClass, template({ tolerations }), slice("node-1", gpu("x")), pod("p", fromTemplate)];
  const output = shell(objects, `kubectl patch resourceslice node-1 --type=json -p '${taint}'`, "sleep 50", "kubectl get pod p", "sleep 50", "kubectl get pod p");
  expect(output).toMatch(/Running[^]*"p" not found/);
});

test("from 1.36, an extended resource takes devices of its class, and gives them back", () => {
  const asking = { containers: [{ name: "a", image: "a", resources: { limits: { "example.com/gpu": "1" } } }] };
  const objects = [made("DeviceClass", "gpu", { extendedResourceName: "example.com/gpu" }), slice("a", gpu("x")), slice("b", gpu("x"))];
  expect(ask("schedule", ...objects, trainers(3, asking))).toMatchObject({ placed: 2, pending: 1 });
  expect(ask("schedule --kubernetes-version 1.35", ...objects, trainers(3, asking)).placed).toBe(0);
  expect(ask("what-if upgrade", ...objects, trainers(1, asking)).verdict).toBe("safe");
});

test("a quota on a class refuses the claim that would pass it", () => {
  const quota = object("v1", "ResourceQuota", "gpus", { spec: { hard: { "gpu.deviceclass.resource.k8s.io/devices": "1" } } });
  expect(ask("schedule", quota, gpuClass, template(), slice("a", gpu("x"), gpu("y")), trainers(2))).toMatchObject({ status: 3, placed: 1 });
});

test.each([
  ["a function that Berth lacks", [gpuClass, slice("a", gpu("x")), template(selecting(`"%s".format([${model}]) == "large"`))]],
  ["a selector that never ends", [gpuClass, slice("a", gpu("x")), template(selecting(`${"[1,2,3,4,5,6,7,8].all(x, ".repeat(8)}true${")".repeat(8)}`))]],
  ["no device kinds at all", []],
  ["a neighbour whose claim is left out", [gpuClass, slice("a", gpu("x")), template(), pod("old", { ...fromTemplate, nodeName: "a" })]],
  ["adminAccess in a namespace without its label", [gpuClass, slice("a", gpu("x")), template({ adminAccess: true })]],
  ["a device that waits for its driver", [gpuClass, slice("a", gpu("x", "large", { bindingConditions: ["attached"] })), template()]],
])("%s is a gap", (_, objects) => {
  const answer = ask("explain p", pod("p", fromTemplate), ...objects);
  expect(answer).toMatchObject({ status: 4, gaps: [{ reason: "devices", counts: true }] });
});

test("adminAccess is granted in a namespace that has its label", () => {
  const labelled = object("v1", "Namespace", "default", {}, { labels: { "resource.kubernetes.io/admin-access": "true" } });
  expect(ask("explain p", pod("p", fromTemplate), labelled, gpuClass, slice("a", gpu("x")), template({ adminAccess: true })).status).toBe(0);
});

test("bad syntax is refused at its place", () => {
  expect(berth("schedule", template(selecting(`${model} = "large"`))).stderr).toMatch(/selectors\[0\].cel.expression: .*write == to compare/);
});

test("the beta's shapes are converted", () => {
  const beta = (each: object) => ({ ...each, apiVersion: "resource.k8s.io/v1beta1" });
  const old = made("ResourceClaimTemplate", "gpu", { spec: { devices: { requests: [{ name: "gpu", deviceClassName: "gpu", ...selecting(`${model} == "large"`) }] } } });
  const objects = [beta(gpuClass), beta(old), beta(slice("b", { name: "x", basic: { attributes: { model: { string: "large" } } } }))];
  expect(ask("explain p", pod("p", fromTemplate), ...objects).node).toBe("b");
});

test("a snapshot gives the same answer, without the driver's settings", () => {
  const config = [{ opaque: { driver: "gpu.example.com", parameters: { licence: "hunter2" } } }];
  const configured = made("ResourceClaimTemplate", "gpu", { spec: { devices: { ...wanting(selecting(`${model} == "large"`)).devices, config } } });
  const snapshot = berth("snapshot", gpuClass, configured, slice("a", gpu("x", "small")), slice("b", gpu("x")), pod("p", fromTemplate)).stdout;
  expect(snapshot).not.toContain("hunter2");
  expect(ask("explain p", JSON.parse(snapshot)).node).toBe("b");
});
