// Charts and overlays through `berth check --change`: no false alarm, and each fault at the line to edit.
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { brief, deployment } from "../check-objects.ts";
import { container, node, object, stream } from "../objects.ts";
import { program, root } from "../paths.ts";
import { toolPath } from "../tools.ts";
import { folderWith } from "./support.ts";

const tools = [toolPath("helm"), toolPath("kustomize")];
const status = { allocatable: { cpu: "4", memory: "8Gi", pods: "110" } };
const nodes = ["a", "b", "c"].map((zone) => node(zone, { "topology.kubernetes.io/zone": zone, "kubernetes.io/os": "linux", pool: "general" }, { status }));

/** A copy of tests/rendering, with `nodes.json` and these files. */
function repository(files: Record<string, string> = {}) {
  const cwd = folderWith({ "nodes.json": stream(...nodes), ...files });
  cpSync(join(root, "tests/rendering"), cwd, { recursive: true });
  const read = (file: string) => readFileSync(join(cwd, file), "utf8");
  const write = (file: string, text: string) => writeFileSync(join(cwd, file), text);
  const run = (line: string) => spawnSync(program, line.split(" "), { cwd, encoding: "utf8", env: { HOME: cwd, PATH: tools.map(dirname).join(":") } });
  const gate = (flags: string) => {
    const { stdout, stderr, status: exit } = run(`check ${flags} -o json`);
    expect(stderr).toBe("");
    const answer = JSON.parse(stdout);
    const lines = answer.findings.map(({ file, line }) => `${file}: ${read(file).split("\n")[line - 1].trim()}`);
    return { ...answer, exit, lines };
  };
  return { read, write, run, gate };
}

describe.skipIf(tools.includes(""))("a rendered change", () => {
  const chart = ["--chart shop --values shop-prod.yaml", "--change shop --values shop-prod.yaml"];
  const overlay = ["-k overlays/prod", "--change overlays/prod"];

  test.each([[chart], [overlay]])("%j passes as an installation and as an upgrade", ([input, change]) => {
    const { run, write, gate } = repository();
    const installation = gate(`-f nodes.json ${change}`);
    expect(installation.exit).toBe(0);
    // A StatefulSet's pod on a dead node really is never replaced.
    expect(brief(installation).filter((each) => !each.startsWith("warning failure-short StatefulSet"))).toEqual([]);
    write("cluster.json", run(`snapshot -f nodes.json ${input}`).stdout);
    expect(gate(`-f cluster.json ${change}`)).toMatchObject({ exit: 0, findings: [] });
  });

  test.each([
    [chart, "shop-prod.yaml", "memory: 256Mi", "memory: 256Gi"],
    [chart, "shop/values.yaml", "maxUnavailable: 1", "maxUnavailable: 0"],
    [chart, "shop/values.yaml", "pool: general", "pool: gone"],
    [chart, "shop/templates/workloads.yaml", "cpu: 100m # worker", "cpu: 100"],
    [overlay, "overlays/prod/kustomization.yaml", "memory: 256Mi", "memory: 256Gi"],
    [overlay, "overlays/spread/kustomization.yaml", "value: 100m", "value: 100"],
    [overlay, "overlays/staging/memory.yaml", "memory: 96Mi", "memory: 96Gi"],
    [overlay, "overlays/base/worker.yaml", "cpu: 100m", "cpu: 100"],
  ])("%j fails at the line of %s where %j became %j", ([input, change], file, right, wrong) => {
    const { read, write, run, gate } = repository();
    write("cluster.json", run(`snapshot -f nodes.json ${input}`).stdout);
    write(file, read(file).replace(right, wrong));
    const upgrade = gate(`-f cluster.json ${change}`);
    expect(upgrade.exit).toBe(3);
    expect(upgrade.lines[0]).toBe(`${file}: ${wrong}`);
    expect(gate(`-f nodes.json ${change}`).lines[0]).toContain(`${file}: `);
  });

  test("is rendered for the cluster's version, and traced past a path that ends in /*", () => {
    const old = node("a", {}, { status: { ...status, nodeInfo: { kubeletVersion: "v1.33.2" } } });
    const { run, gate } = repository({
      "old.json": stream(old),
      "tiny/Chart.yaml": "{apiVersion: v2, name: tiny, version: 1.0.0}",
      "tiny/values.yaml": "path: /api\ncpu: 100",
      "tiny/templates/pod.yaml": [
        "apiVersion: v1\nkind: Pod\nmetadata:\n  name: for-{{ .Capabilities.KubeVersion.Minor }}\n  annotations:\n    route: {{ .Values.path }}/*",
        "spec:\n  containers:\n  - name: a\n    image: a\n    resources:\n      requests:\n        cpu: {{ .Values.cpu }}\n",
      ].join("\n"),
    });
    for (const command of ["schedule", "snapshot"]) expect(run(`${command} -f old.json --chart tiny`).stdout).toContain("for-33");
    expect(gate("-f old.json --change tiny").lines).toContain("tiny/values.yaml: cpu: 100");
  });

  test("that Kubernetes would refuse is an error at the value's line", () => {
    const { write, run } = repository();
    write("shop-prod.yaml", "web:\n  resources:\n    requests:\n      memory: lots\n");
    expect(run(`check -f nodes.json ${chart[1]}`)).toMatchObject({ status: 1, stderr: expect.stringContaining("shop-prod.yaml:4: ") });
  });
});

describe("a workload that is recreated", () => {
  const cache = (image: string, cpu = "1") =>
    stringify(deployment("cache", 1, { containers: [{ ...container("cache", cpu), image, env: [{ name: "A", value: "1" }] }] }, { strategy: { type: "Recreate" } }));

  test("has its outage as a note if a snapshot cannot show that it changes, and otherwise as a warning", () => {
    const { run, write, gate } = repository({ "same.yaml": cache("a"), "new.yaml": cache("b"), "env.yaml": cache("a").replace('value: "1"', 'value: "2"') });
    write("cluster.json", run("snapshot -f nodes.json -f same.yaml").stdout);
    expect(brief(gate("-f cluster.json --change same.yaml"))).toEqual(["note rollout-outage Deployment default/cache"]);
    expect(gate("-f cluster.json --change same.yaml --fail-on outage").exit).toBe(3);
    expect(brief(gate("-f cluster.json --change new.yaml"))).toEqual(["warning rollout-outage Deployment default/cache"]);
    expect(brief(gate("-f nodes.json -f same.yaml --change env.yaml"))).toEqual(["warning rollout-outage Deployment default/cache"]);
  });

  test("has it blamed on its strategy, and not on its size", () => {
    const { gate } = repository({ "old.yaml": cache("a"), "new.yaml": cache("a", "2") });
    expect(gate("-f nodes.json -f old.yaml --change new.yaml").lines).toEqual(["new.yaml: strategy:"]);
  });
});

test("a lone pod is blamed on its autoscaler's minimum, or on the spec that gives no number", () => {
  const web = stringify(deployment("web", 1)).replace("  replicas: 1\n", "");
  const spec = { scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "web" }, minReplicas: 1, maxReplicas: 3 };
  const { gate } = repository({ "web.yaml": web, "hpa.yaml": stringify(object("autoscaling/v2", "HorizontalPodAutoscaler", "web", { spec })) });
  expect(new Set(gate("-f nodes.json --change web.yaml").lines)).toEqual(new Set(["web.yaml: spec:"]));
  expect(new Set(gate("-f nodes.json --change web.yaml --change hpa.yaml").lines)).toEqual(new Set(["hpa.yaml: minReplicas: 1"]));
});

test("--write refuses another format, and fails if it cannot write", () => {
  const { run } = repository();
  expect(run("check -f nodes.json --write pdf=a")).toMatchObject({ status: 2, stdout: "" });
  expect(run("check -f nodes.json --write sarif=absent/a")).toMatchObject({ status: 1, stderr: expect.stringContaining("absent/a: No such file") });
});
