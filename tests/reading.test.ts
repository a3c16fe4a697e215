// One reader takes files, folders and archives, for every command.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, expect, test } from "vitest";
import { startSandbox } from "../web/package/sandbox.ts";
import { node, object, replica, stream, workload } from "./objects.ts";
import { program, wasm } from "./paths.ts";

const scratch = mkdtempSync(join(tmpdir(), "berth-reading-"));
afterAll(() => rmSync(scratch, { recursive: true }));

function write(files: Record<string, string | Buffer>) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(scratch, path)), { recursive: true });
    writeFileSync(join(scratch, path), text);
  }
}

const berth = (line: string, input = "") => spawnSync(program, line.split(" "), { cwd: scratch, input, encoding: "utf8" });
const budget = object("policy/v1", "PodDisruptionBudget", "web", { spec: { minAvailable: 1, selector: { matchLabels: { app: "web" } } } });
const cluster = [node("a"), node("b"), workload({}, "ReplicaSet", { replicas: 1 }), replica(), budget];
const withoutTypes = (...objects: object[]) =>
  JSON.stringify({ items: objects.map((each) => ({ ...each, apiVersion: undefined, kind: undefined, metadata: { ...each.metadata, resourceVersion: "1" } })) });

write({
  "repository/nodes.json": stream(node("a"), node("b")),
  "repository/apps/web/base/web.yml": stream(workload({}, "ReplicaSet", { replicas: 1 }), replica()),
  "repository/apps/web/base/deep/er/budget.yaml.gz": gzipSync(stream(budget)),
  "repository/apps/web/values.yaml": "replicas: {{ not yaml",
  "repository/.github/workflows/ci.yaml": "on: push",
  "repository/README.md": "kind: not a manifest",
  "one.json.gz": gzipSync(stream(...cluster)),
  "bundle/cluster-resources/nodes.json": withoutTypes(node("a"), node("b")),
  "bundle/cluster-resources/replicasets/default.json": withoutTypes(workload({}, "ReplicaSet", { replicas: 1 })),
  "bundle/cluster-resources/pods/default.json": withoutTypes(replica()),
  "bundle/cluster-resources/pod-disruption-budgets/default.json": withoutTypes(budget),
  "bundle/cluster-resources/pods/logs/default/web-0/a.log": "{not json",
  "warned.json": `Warning: v1 Endpoints is deprecated in v1.33+\n${stream(...cluster)}`,
});
execFileSync("tar", ["-cf", "repository.tar", "repository"], { cwd: scratch });
execFileSync("tar", ["-czf", "bundle.tar.gz", "bundle"], { cwd: scratch });
execFileSync("cmake", ["-E", "tar", "cf", "repository.zip", "--format=zip", "repository"], { cwd: scratch });

const files = ["one.json.gz", "repository.tar", "repository.zip", "bundle.tar.gz", "warned.json"];

test.each([...files, "repository", "bundle"])("%s gives every command the whole cluster", (path) => {
  expect(berth(`what-if -f ${path} drain a`).stdout).toContain("Draining a hangs");
  expect(berth(`lint -f ${path}`).stdout).toContain("budget-never-allows");
  expect(JSON.parse(berth(`snapshot -f ${path}`).stdout).items).toHaveLength(cluster.length);
  expect(berth("shell", `cluster new -f ${path}\nwhat-if drain a`).stdout).toContain("Draining a hangs");
  expect(berth("shell", `cluster new --empty\nkubectl apply -R -f ${path}`).stdout).toContain("poddisruptionbudget.policy/web created");
});

test.each(files)("WebAssembly reads %s too", async (path) => {
  const sandbox = await startSandbox(readFileSync(wasm), { cluster: readFileSync(join(scratch, path)) });
  expect((await sandbox.run("what-if drain a")).output).toContain("Draining a hangs");
});

test("an archive that was cut short is an error that names it", () => {
  const whole = readFileSync(join(scratch, "bundle.tar.gz"));
  write({ "cut.tar.gz": whole.subarray(0, whole.length / 2) });
  expect(berth("lint -f cut.tar.gz")).toMatchObject({ status: 1, stderr: expect.stringContaining("cut.tar.gz") });
});

test.each([
  ["an empty file", { "empty/all.yaml": "" }, "empty/all.yaml"],
  ["a folder with no manifest", { "notes/README.md": "hello" }, "notes"],
  ["only harmless kinds", { "config/map.yaml": stream(object("v1", "ConfigMap", "a")) }, "config"],
  ["a chart that is not rendered", { "chart/Chart.yaml": "name: a", "chart/templates/a.yaml": "metadata: {{ x }}", "chart/node.yaml": stream(node("a")) }, "chart"],
])("lint is unknown on %s", (_, content, path) => {
  write(content);
  expect(berth(`lint -f ${path}`).status).toBe(4);
});

test("a kind that a support bundle could not collect is a gap", () => {
  write({ "partial/all.json": stream(...cluster.slice(0, -1)), "partial/cluster-resources/pod-disruption-budgets-errors.json": '["forbidden"]' });
  expect(berth("what-if -f partial drain a").status).toBe(4);
});

test.each([
  ["an empty file", { "budget.yaml": "" }, 4],
  ["an archive", { "more.tgz": "" }, 4],
  ["a budget whose kind is misspelt", { "budget.json": stream({ ...budget, kind: undefined, Kind: budget.kind }) }, 1],
  ["a kustomization that sets replicas", { "kustomization.yaml": "replicas: [{name: web, count: 20}]" }, 4],
  ["an inline patch", { "kustomization.yaml": "patches: [{patch: '{kind: ReplicaSet, metadata: {name: web}}'}]" }, 4],
  ["an inline patch of the older form", { "kustomization.yaml": "patchesStrategicMerge:\n- |\n  kind: ReplicaSet\n  metadata: {name: web}\n" }, 4],
  ["a base that is elsewhere", { "kustomization.yaml": "resources: [cluster.json, ../elsewhere]" }, 4],
  ["a base that is inside", { "prod/kustomization.yaml": "resources: [../base/]", "base/kustomization.yaml": "resources: [../cluster.json]" }, 0],
  ["a patch for something else", { "kustomization.yaml": "patches: [{patch: '[]', target: {kind: Ingress}}]" }, 0],
  ["a chart's empty values", { "values.yaml": "" }, 0],
])("a drain of a folder with %s", (name, content, status) => {
  const folder = name.replaceAll(" ", "-");
  const all = { ...content, "cluster.json": stream(node("a"), node("b"), { ...workload({}, "ReplicaSet", { replicas: 1 }), metadata: { name: "web" } }) };
  write(Object.fromEntries(Object.entries(all).map(([path, text]) => [`${folder}/${path}`, text])));
  const statuses = ["a", "b"].map((each) => berth(`what-if -f ${folder} drain ${each}`).status);
  expect(Math.max(...statuses)).toBe(status);
});

test("a link that leads out of its archive is a gap", () => {
  write({ "linked/nodes.json": stream(node("a"), node("b")) });
  symlinkSync("../budget.yaml", join(scratch, "linked/budget.yaml"));
  execFileSync("tar", ["-cf", "linked.tar", "linked"], { cwd: scratch });
  expect(berth("what-if -f linked.tar drain a")).toMatchObject({ status: 4, stdout: expect.stringContaining("budget.yaml") });
});
