// Fixes, lint and what-if in the page.
import { expect, test } from "vitest";
import { createWeb, full, smallCluster, startHost } from "./host.ts";
import { button, drop, ready, run, sees, violations, write } from "./reader.ts";

const host = await startHost();

test("one click on any of a pending pod's fixes places it where the fix says", async () => {
  const page = await host.open(full);
  await ready(page);
  await drop(page, "cluster.yaml", smallCluster);
  const fixes = page.getByRole("group", { name: "What would place it" });
  await button(page, "Pod hungry, Pending").click();
  await fixes.waitFor();
  expect(await violations(page)).toEqual([]);

  for (const [fix, node] of [
    [/^lower the cpu request of main to 750m → small/, "small"],
    [/^tolerate dedicated=gpu:NoSchedule → reserved/, "reserved"],
    [/^take the taint dedicated=gpu:NoSchedule off reserved/, "reserved"],
  ] as const) {
    await button(fixes, fix).click();
    await button(page.getByRole("group", { name: node, exact: true }), "Pod hungry, Running").waitFor();
    expect(await fixes.count()).toBe(0);
    await button(page, "Undo").click();
  }
});

test("the editor puts a lint finding below its line, and judges it against the cluster", async () => {
  const page = await host.open(full);
  await run(page, "kubectl label node node-1 disk=ssd; kubectl create priorityclass high --value=10");
  const pod = (disk: string) => `apiVersion: v1
kind: Pod
metadata: {name: a}
spec:
  priorityClassName: high
  nodeSelector: {disk: ${disk}}
  containers:
  - {name: a, image: nginx, resources: {requests: {memory: 100m}}}`;
  const below = (text: string) => page.locator(`.cm-line:has-text('${text}') + .finding.warning`);

  await write(page, pod("sdd"));
  await sees(below("nodeSelector"), "Did you mean ssd in place of sdd?");
  await sees(below("memory"), "memory-in-millibytes");

  await write(page, pod("ssd"));
  await expect.poll(() => page.locator(".finding").count(), { timeout: 30_000 }).toBe(1);
  await sees(below("memory"), "memory-in-millibytes");
});

test("what-if is asked with a click, shows its verdict first, and changes nothing", async () => {
  const page = await host.open(full);
  await run(page, `${createWeb}\nkubectl create pdb web --selector=app=web --min-available=3`);
  const everything = "kubectl get nodes,pods -o wide";
  const before = await run(page, everything);
  const verdict = page.locator(".verdict");

  await button(page, /^any one node or zone fails/).click();
  await sees(verdict, "a single point of failure");
  await button(page, "Node node-1, Ready").click();
  await button(page, "it is drained").click();
  await sees(verdict, /node-1 hangs/);
  await button(page, "Node node-1, Ready").click();
  await button(page, "all of zone-a fails").click();
  await sees(verdict, /^Losing /);

  expect(await run(page, everything)).toEqual(before);
});
