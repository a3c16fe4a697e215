import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { deployment, folderOf } from "./check-objects.ts";
import { container, node } from "./objects.ts";
import { program, root } from "./paths.ts";

function berth(line: string, { input = "", folder = "docs/examples" } = {}) {
  const { status, stdout, stderr } = spawnSync(program, line.split(" "), { input, cwd: join(root, folder), env: { HOME: join(root, folder) }, encoding: "utf8" });
  return { status, text: stdout + stderr };
}

function whatIf(action: string, input = "") {
  const files = input ? "-f cluster.yaml -f web.yaml -f -" : "-f cluster.yaml -f web.yaml";
  const { status, text } = berth(`what-if ${files} ${action} -o json`, { input });
  return { status, ...JSON.parse(text) };
}

const rows = readFileSync(join(root, "tests/inputs/expected.tsv"), "utf8").split("\n").filter((row) => /^[^#]/.test(row));

test.each(rows.map((row) => row.split("\t")))("%s, as it was pasted, exits with %s and mentions %s", (file, expected, mention) => {
  const { status, text } = berth(`schedule -f nodes.yaml -f ${file}`, { folder: "tests/inputs" });
  expect(status).toBe(Number(expected));
  expect(text.replaceAll(file, "")).toContain(mention);
  if (status === 1) expect(text).toMatch(new RegExp(`${file}:\\d+`));
});

test.each(["schedule -f cluster.yaml -f -", "check -f cluster.yaml --change -"])("%s does not pass on an empty pipe, as from a command that failed", (line) => {
  expect(berth(line)).toMatchObject({ status: 4, text: expect.stringContaining("<stdin> is empty") });
  expect(berth(`${line} --accept unread-input`).status).toBe(0);
});

test("one -f takes all the files of a glob, and leaves the words after them alone", () => {
  expect(berth("what-if -f cluster.yaml web.yaml drain n1")).toEqual(berth("what-if -f cluster.yaml -f web.yaml drain n1"));
});

test.each([
  ["explain nobody -f cluster.yaml", 1],
  ["explain api -f missing.yaml", 1],
  ["explain api", 2],
  ["what-if -f cluster.yaml explode", 2],
  ["what-if -f cluster.yaml drain", 2],
  ["what-if -f cluster.yaml drain n9", 1],
  ["what-if -f cluster.yaml apply -k prod web.yaml", 2],
  ["check -f - --change -", 2],
  ["snapshot -f cluster.yaml --set replicas=3", 2],
  ["shell -f cluster.yaml --values prod.yaml", 2],
  ["explain api -f cluster.yaml -f api.yaml", 3],
])("berth %s exits with %i", (line, status) => {
  expect(berth(line).status).toBe(status);
});

test("a budget with nothing to spare hangs a drain", () => {
  const { status, verdict, hangs } = whatIf("drain n1");
  expect([status, verdict]).toEqual([3, "hangs"]);
  expect(hangs).toEqual([expect.stringContaining("needs 2 of 2 pods healthy")]);
});

test("a failed node's pod is out for 50 s of silence, 300 s of toleration and 1 s to start", () => {
  const { status, verdict, availability } = whatIf("fail n1");
  expect([status, verdict]).toEqual([0, "safe"]);
  expect(availability).toContainEqual(expect.objectContaining({ object: "PodDisruptionBudget default/web", lowest: 1, secondsBelow: 351 }));
});

test("pods that were Pending anyway do not count against the action", () => {
  const { verdict, pending, alreadyPending } = whatIf("scale web --replicas=3", readFileSync(join(root, "docs/examples/api.yaml"), "utf8"));
  expect({ verdict, pending, alreadyPending }).toEqual({ verdict: "safe", pending: [], alreadyPending: ["default/api"] });
});

test("6 cpu hold twelve pods of 500m", () => {
  expect(whatIf("fit web.yaml")).toMatchObject({ replicas: 10, runsOut: "cpu", byNode: { n1: 3, n2: 7 } });
  expect(whatIf("scale web --replicas=12").verdict).toBe("safe");
  expect(whatIf("scale web --replicas=14")).toMatchObject({ status: 3, verdict: "short", short: [{ missing: 2 }] });
});

test("where a tie decides the verdict, the worst is given", () => {
  const node = (name: string) => ({ apiVersion: "v1", kind: "Node", metadata: { name }, status: { allocatable: { cpu: "1", pods: "9" } } });
  const pod = { apiVersion: "v1", kind: "Pod", metadata: { name: "lone" }, spec: { containers: [{ name: "a", image: "a" }] } };
  const input = [node("a"), node("b"), pod].map((each) => JSON.stringify(each)).join("\n");
  for (const name of ["a", "b"]) {
    const { verdict, verdictsBySeed } = JSON.parse(berth(`what-if -f - drain ${name} -o json`, { input }).text);
    expect(verdict).toBe("short");
    expect(verdictsBySeed).toContain("safe");
  }
});

test("a pod that a taint kept off a full node is placed once the taint and then the other pod have gone", () => {
  const tainted = node("n", {}, { spec: { taints: [{ key: "k", effect: "NoSchedule" }] } });
  const hog = (replicas: number) => deployment("hog", replicas, { containers: [container("main", "4")], tolerations: [{ key: "k", operator: "Exists" }] });
  const { ask } = folderOf({ "all.json": [tainted, hog(1), deployment("web", 1)], "change.json": [node("n", {}, { spec: { taints: [] } }), hog(0)] });
  expect(ask("what-if apply change.json -f all.json").timeline).toContainEqual(expect.objectContaining({ event: "placed", object: expect.stringContaining("web") }));
});
