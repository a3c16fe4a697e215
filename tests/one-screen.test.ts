// On a cluster shaped like a production one, each answer fits a screen, and is the same however many cores work on it.
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { program, root } from "./paths.ts";

const input = execFileSync(join(root, "tests/reference/large_cluster.py"), ["40", "7"], { maxBuffer: 1 << 26 });
const berth = (line: string) => spawnSync(program, [...line.split(" "), "-f", "-"], { input, encoding: "utf8", maxBuffer: 1 << 28 }).stdout;
const linesOf = (line: string) => berth(line).trimEnd().split("\n");
const zone = "what-if fail -l topology.kubernetes.io/zone=zone-a";

test.each(["explain", "explain deploy/stuck-cpu-0", "schedule", "check", "lint", "autoscale", "what-if drain node-0", zone, "what-if upgrade", "what-if survive"])(
  "%s has at most 40 lines",
  (line) => {
    const lines = linesOf(line);
    expect(lines.length).toBeGreaterThan(3);
    expect(lines.length).toBeLessThanOrEqual(40);
  },
);

test("a zone's loss names the zone, and first the workloads that end with no ready pod", () => {
  const down = JSON.parse(berth(`${zone} -o json`)).availability.filter((each) => each.inTheEnd === 0 && each.object.startsWith("StatefulSet"));
  const lines = linesOf(zone);
  expect(down).toHaveLength(4);
  expect(lines[0]).toMatch(/^Losing zone zone-a \(14 nodes\) .*4 with no ready pod/);
  for (const { object } of down) expect(lines.slice(0, 7).join()).toContain(object);
});

test("an upgrade that hangs says how far it got", () => {
  const { timeline, summary } = JSON.parse(berth("what-if upgrade -o json"));
  expect(summary).toContain(`${timeline.filter(({ event }) => event === "uncordoned").length} of 40 nodes`);
});

test("a fix is within the first 15 lines, and --verbose has what was left out", () => {
  const lines = linesOf("explain deploy stuck-cpu-0");
  expect(lines.slice(0, 15).join()).toContain("kubectl patch");
  expect(lines).toContain("--verbose has the rest.");
  expect(berth("explain deploy stuck-cpu-0 --verbose")).toContain("pool=gpu:NoSchedule is not tolerated");
});

test("with no pod, explain groups the Pending ones by the causes that they were written with", () => {
  const causes = JSON.parse(berth("explain -o json")).causes.map(({ cause, workloads }) => `${workloads[0].workload}: ${cause}`);
  expect(causes.sort()).toEqual([
    "Deployment huge/stuck-affinity-3: pod affinity is met on no node",
    "Deployment huge/stuck-cpu-0: no node has enough cpu",
    "Deployment huge/stuck-selector-1: no node matches the nodeSelector",
    "Deployment huge/stuck-taint-2: a taint is not tolerated",
  ]);
  expect(JSON.parse(berth("explain -l app=stuck-cpu-0 -n huge -o json")).pending).toBe(3);
  expect(berth("explain -n kube-system")).toMatch(/^No pod stays Pending/);
});

test.each(["what-if drain node-0", zone, "what-if upgrade"])("%s shows the same screen whether or not its whole timeline is kept", (line) => {
  expect(berth(line)).toBe(berth(`${line} --write json=/dev/null`));
});

test.each(["what-if survive", "what-if upgrade", zone])("%s gives the same bytes with one job and with three", (line) => {
  expect(berth(`${line} -o json --jobs 3`)).toBe(berth(`${line} -o json --jobs 1`));
});
