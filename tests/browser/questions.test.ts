// The panel of questions: what-if, check, survive, autoscale and plan.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { root } from "../paths.ts";
import { createWeb, full, startHost } from "./host.ts";
import { guardedWeb, largeCluster, namesOfTiles, panel, tile, verdict } from "./operator.ts";
import { button, commands, enter, openFile, run, sees, violations } from "./reader.ts";

const host = await startHost();
const everything = "kubectl get nodes,pods,deployments,pdb -o wide";
const wide = { viewport: { width: 1440, height: 900 } };
const settled = { timeout: 60_000 };

async function started(text: string): Promise<Page> {
  const page = await host.open(full, wide);
  await run(page, text);
  return page;
}

test("a drain that hangs says why, a click tries a way out, and only Apply changes the cluster", async () => {
  const page = await started(guardedWeb);
  const before = await run(page, everything);

  await button(page, "What if…").click();
  await panel(page).waitFor();
  await button(page, "Node node-2, Ready").click();
  await button(page, "Node node-1, Ready").click();
  await button(page, "Remove node-2").click();
  await button(page, /^They are drained/).click();
  await sees(verdict(page), "Draining node-1 hangs");
  await sees(panel(page), /the budget default\/web needs 3 of 3 pods healthy/);

  await button(page, /^give Deployment default\/web one more replica/).click();
  await sees(verdict(page), "Safe");
  expect(await run(page, everything)).toEqual(before);
  expect(await commands(page)).not.toContainEqual(expect.stringContaining("drain"));

  await button(page, "Apply in the sandbox").click();
  await sees(page.getByRole("log"), "node/node-1 drained");
  expect((await run(page, "kubectl get deployment web -o jsonpath={.spec.replicas}")).output).toBe("4");
  expect(await panel(page).count()).toBe(0);
});

test("the slider plays a failure on the cards, beside a chart of ready pods against the budget", async () => {
  const page = await started(guardedWeb);
  const podsOn = (node: string) =>
    page
      .getByRole("group", { name: node, exact: true })
      .locator(".pod")
      .evaluateAll((all) => all.map((pod) => pod.dataset.state));
  await button(page, "Node node-1, Ready").click();
  await button(page, "it fails").click();
  await page.getByRole("img", { name: "Deployment default/web: 3 → 2 → 3" }).waitFor();
  await sees(page.locator(".chart"), "budget needs 3");

  // Kubernetes notices after 50 seconds, and the pod tolerates that for 300 more.
  await page.getByRole("slider", { name: "Time after the action" }).focus();
  await page.keyboard.press("ArrowRight");
  await button(page, "Node node-1, NotReady").waitFor();
  expect(await podsOn("node-1")).toEqual(["failed"]);
  expect(await page.locator(".chart .ready").textContent()).toBe("2");
  await page.keyboard.press("End");
  await sees(page, "Preview, 5m51s after the action");
  expect(await podsOn("node-1")).toEqual(["leaving"]);
  expect([...(await podsOn("node-2")), ...(await podsOn("node-3"))]).toEqual(["running", "running", "running"]);

  await button(page, "Back to now").click();
  expect(await podsOn("node-1")).toEqual(["running"]);
  await button(page, "Play: Timeline").click();
  await sees(page, "Preview, 5m51s after the action");
});

test("the loss of a zone is chosen in the overview, counted, played on the tiles, and applied", async () => {
  const page = await host.open(full, wide);
  await openFile(page, "dump.json", largeCluster());
  const zone = Array.from({ length: 14 }, (_, at) => `node-${3 * at}`);

  await button(page, "What if… zone-a").click();
  await expect.poll(() => namesOfTiles(page, "[data-marked]"), settled).toEqual(zone);
  await button(page, /^They fail/).click();
  await verdict(page).waitFor(settled);
  await sees(verdict(page), /Ends short/);
  await sees(verdict(page), /zone-a/);
  await sees(page.locator(".facts"), "workloads end with no ready pod");
  await button(page, /14 nodes fail$/).click();
  await expect.poll(() => namesOfTiles(page, '[data-sign="×"]'), settled).toEqual(zone);
  expect(await violations(page)).toEqual([]);

  await button(page, "Apply in the sandbox").click();
  await run(page, "sleep 1m");
  await expect.poll(() => tile(page, "node-39").getAttribute("aria-label"), settled).toMatch(/not ready, \d+%/);
  expect(await namesOfTiles(page, '[data-sign="×"]')).toEqual(zone);
});

test("a long question shows its progress and can be cancelled, and the cluster is as it was", async () => {
  const page = await host.open(full, wide);
  await openFile(page, "dump.json", largeCluster(100));
  await tile(page, "node-99").waitFor();
  await enter(page, "kubectl cordon node-7");

  await button(page, /^any one node or zone fails/).click();
  await panel(page).locator("progress[value]").waitFor();
  await button(panel(page), "Cancel").click();

  await sees(panel(page), "Cancelled.");
  expect((await run(page, "kubectl get node node-7 -o jsonpath={.spec.unschedulable}")).output).toBe("true");
});

test("a typed question keeps its verdict in sight, and has a view, which says when it is out of date", async () => {
  const page = await started(guardedWeb);

  await enter(page, "what-if fail node-1 node-2");
  const [answer, terminal] = await Promise.all(
    [".exchange:last-child .output", ".terminal"].map((each) => page.locator(each).boundingBox()),
  );
  expect(answer.y).toBeGreaterThan(terminal.y);
  expect(await page.locator(".exchange:last-child").evaluate((each) => each.scrollWidth - each.clientWidth)).toBe(0);
  await button(page, "Show as a view").click();
  await sees(verdict(page), "Losing node-1, node-2");

  await enter(page, "kubectl scale deployment web --replicas=0");
  await sees(panel(page), "The cluster has changed since this answer.");
  await button(page, "Ask again").click();
  await verdict(page).waitFor();
  expect(await page.locator(".chart").count()).toBe(0);
});

test("check ranks its findings, marks their nodes, and runs a fix", async () => {
  const page = await started(`${guardedWeb}\nkubectl taint nodes --all a=b:NoSchedule\nkubectl run big --image=nginx`);

  await button(page, /^Is it ready for maintenance/).click();
  await sees(page.getByRole("group", { name: "Pending pods" }), "a taint is not tolerated");
  await button(page.getByRole("group", { name: "Drains" }), /^Mark \d nodes?/)
    .first()
    .click();
  expect(await page.locator(".node[data-marked]").count()).toBeGreaterThan(0);

  await page.getByRole("group", { name: "Pending pods" }).locator(".offer").click();
  await button(page, "Pod big, Running").waitFor();
  await sees(panel(page), "The cluster has changed since this answer.");
});

test("survive lists each single point of failure, and a click plays it", async () => {
  const page = await started("kubectl cordon node-1 node-2\nkubectl create deployment web --image=nginx\nkubectl uncordon node-1");

  await button(page, /^any one node or zone fails/).click();
  await sees(verdict(page), "a single point of failure");
  await button(page.locator(".card", { hasText: "Zone zone-b" }), "Play it").click();

  await sees(page.locator(".question"), "what-if fail -l topology.kubernetes.io/zone=zone-b");
  await sees(page.locator(".chart"), "none ready for 5m51s");
});

test("autoscale and plan show each group's size, now and afterwards", async () => {
  const page = await host.open(full, wide);
  await openFile(page, "pools.yaml", readFileSync(join(root, "docs/examples/pools.yaml")));
  await sees(page, "Opened pools.yaml");
  const sizes = () => page.locator(".resizing > p:first-child").allTextContents();
  const asked = async (question: string) => JSON.parse((await run(page, `${question} -o json`)).output);

  await button(page, "What if…").click();
  await button(page, "Autoscale").click();
  const { groups, scaleUp } = await asked("autoscale");
  const added = (name: string) => scaleUp.find(({ group }) => group === name)?.add ?? 0;
  await expect
    .poll(sizes, settled)
    .toEqual(groups.map(({ name, nodes }) => `${name}${nodes} → ${nodes + added(name)}`));

  await button(page, "Plan").click();
  await button(page, "Survive a node's loss").click();
  await sees(verdict(page), "to survive the loss of any node");
  expect(await sizes()).toEqual(
    (await asked("plan --survive node")).groups.map(({ name, now, nodes }) => `${name}${now} → ${nodes}`),
  );
});

test("in another language, the causes of Pending pods follow, and an answer can be asked again", async () => {
  const page = await host.open(full, wide);
  await openFile(page, "dump.json", largeCluster());
  await sees(page.locator(".cause-list"), "no node has enough cpu");
  await button(page, "What if…").click();
  await button(page, "Autoscale").click();
  await button(page, "Ask").click();
  await sees(verdict(page), "12 pods stay Pending");

  await page.locator("berth-sandbox").evaluate((sandbox) => sandbox.setAttribute("lang", "zh-CN"));
  await sees(page.locator(".cause-list"), "没有节点有足够的 cpu");
  await button(page, "重新计算").click();
  await sees(verdict(page), "12 个 Pod 保持 Pending");
  expect(await page.locator(".panel .state").count()).toBe(0);
});

test.each([
  ["en", "light", 1440],
  ["zh-CN", "dark", 390],
] as const)("axe finds nothing in any view (%s, %s, %i px)", async (lang, theme, width) => {
  const page = await host.open(`<berth-sandbox full lang="${lang}" theme="${theme}"></berth-sandbox>`, {
    viewport: { width, height: 900 },
  });
  await run(page, `${createWeb}\n${guardedWeb}`);
  await page.locator(".controls > .button").click();
  await panel(page).waitFor();
  await page.locator(".node-head", { hasText: "node-1" }).click();
  expect(await violations(page)).toEqual([]);
  await panel(page).locator(".offer").first().click();

  for (const tab of await page.locator(".panel-head .switch button").all()) {
    await tab.click();
    await verdict(page).waitFor();
    expect(await violations(page)).toEqual([]);
  }
});
