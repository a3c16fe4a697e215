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
  [17, 7],
  [13, 81],
  [16, 97],
])("on %d nodes of seed %d, an upgrade is the same with no hints and with more jobs", (nodes, seed) => {
  const input = execFileSync(join(root, "tests/reference/large_cluster.py"), [String(nodes), String(seed)], { maxBuffer: 1 << 26 });
  const upgrade = (...flags: string[]) =>
    spawnSync(program, ["what-if", "upgrade", "-l", "pool=general", "-f", "-", "-o", "json", ...flags], { input, encoding: "utf8", maxBuffer: 1 << 26 }).stdout;
  const answer = upgrade("--jobs", "1");
  expect(JSON.parse(answer).timeline.length).toBeGreaterThan(10);
  expect(upgrade("--jobs", "4")).toBe(answer);
  expect(JSON.parse(upgrade("--config", config)).timeline).toEqual(JSON.parse(answer).timeline);
});
