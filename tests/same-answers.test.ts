// What makes a question quick changes no byte of its answer.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { program, root } from "./paths.ts";

const scratch = mkdtempSync(join(tmpdir(), "berth-same-"));
afterAll(() => rmSync(scratch, { recursive: true }));

// Any configuration switches the queueing hints off, and this one changes nothing else.
const config = join(scratch, "config.json");
writeFileSync(config, JSON.stringify({ apiVersion: "kubescheduler.config.k8s.io/v1", kind: "KubeSchedulerConfiguration" }));

// In each, Pending pods of one priority compete for the room that a node gives back.
test.each([
  [17, 7, "upgrade -l pool=general"],
  [13, 81, "upgrade -l pool=general"],
  [16, 97, "upgrade -l pool=general"],
  // A spread stops being what holds a pod, once the node that had room for it is full.
  [21, 24, "fail -l topology.kubernetes.io/zone=zone-b"],
])("on %d nodes of seed %d, %s is the same with no hints and with more jobs", (nodes, seed, action) => {
  const input = execFileSync(join(root, "tests/reference/large_cluster.py"), [String(nodes), String(seed)], { maxBuffer: 1 << 26 });
  const whatIf = (...flags: string[]) =>
    spawnSync(program, ["what-if", ...action.split(" "), "-f", "-", "-o", "json", ...flags], { input, encoding: "utf8", maxBuffer: 1 << 26 }).stdout;
  const answer = whatIf("--jobs", "1");
  expect(JSON.parse(answer).timeline.length).toBeGreaterThan(10);
  expect(whatIf("--jobs", "4")).toBe(answer);
  expect(JSON.parse(whatIf("--config", config)).timeline).toEqual(JSON.parse(answer).timeline);
});
