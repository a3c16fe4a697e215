// The main paths of the other browser tests, in Firefox.
import { expect, test } from "vitest";
import { createWeb, full, smallCluster, startHost } from "./host.ts";
import { find, guardedWeb, largeCluster, namesOfTiles, tile, verdict } from "./operator.ts";
import { button, commands, drop, editorText, enter, ready, run, sees, violations } from "./reader.ts";
import { launchFirefox } from "./support.ts";

const host = await startHost(launchFirefox);
const wide = { viewport: { width: 1440, height: 900 } };
const settled = { timeout: 60_000 };

test("an embed plays its scenario under the documented policy, and takes a typed command", async () => {
  const page = await host.open(`<berth-sandbox><pre>$ ${createWeb}</pre></berth-sandbox>`);
  await sees(page, "4 nodes · 3 pods");

  await enter(page, "kubectl drain node/node-1 --ignore-daemonsets");

  await button(page, "Node node-1, Ready,SchedulingDisabled").waitFor();
  expect(await page.getByRole("group", { name: "node-1" }).locator(".pod").count()).toBe(0);
  expect(await violations(page)).toEqual([]);
});

test("a dropped dump is explained, a click places its Pending pod, and a reload and a link keep that", async () => {
  const page = await host.open(full, wide);
  await ready(page);
  await drop(page, "dump.yaml", smallCluster);

  await button(page, "Pod hungry, Pending").click();
  await sees(page, "0 of 2 nodes fit");
  await page.locator(".offer").first().click();
  await button(page, "Pod hungry, Running").waitFor();

  await page.reload();
  await button(page, "Pod hungry, Running").waitFor();
  await button(page, "Share").click();
  await button(page, "Make the link anyway").click();
  await button(await host.visit(await page.getByText(/^http:.*#berth/).textContent()), "Pod hungry, Running").waitFor();
});

test("the editor takes a manifest, and applies it", async () => {
  const page = await host.open(full, wide);
  const manifest = "{apiVersion: v1, kind: Pod, metadata: {name: typed}, spec: {containers: [{name: a, image: a}]}}";

  await page.getByRole("tab", { name: "Editor" }).click();
  await page.getByLabel("Manifests in YAML").click();
  await page.keyboard.press("Control+a");
  await page.keyboard.type(manifest);
  expect(await editorText(page)).toBe(manifest);
  await button(page, "Apply").click();

  await button(page, "Pod typed, Running").waitFor();
});

test("the clock runs until a node is NotReady, and Undo takes that back", async () => {
  const page = await host.open(full, wide);
  await button(page, "Node node-1, Ready").click();
  await button(page, "Power off").click();

  await button(page, "Play").click();
  await button(page, "Node node-1, NotReady").waitFor(settled);
  await button(page, "Undo").click();

  await button(page, "Node node-1, Ready").waitFor();
  expect(await commands(page)).toContain("undo");
});

test("a what-if is asked, and its slider plays it", async () => {
  const page = await host.open(full, wide);
  await run(page, guardedWeb);
  await button(page, "Node node-1, Ready").click();
  await button(page, "it fails").click();
  await sees(verdict(page), "Losing node-1");

  await page.getByRole("slider").focus();
  await page.keyboard.press("End");

  await button(page, "Node node-1, NotReady").waitFor();
  expect(await violations(page)).toEqual([]);
});

test("a large cluster has its overview, where a search finds why a pod is Pending", async () => {
  const page = await host.open(full, wide);
  await ready(page);
  await drop(page, "dump.json", largeCluster());
  await tile(page, "node-39").waitFor(settled);

  await find(page, "node pool=gpu");
  await expect.poll(() => namesOfTiles(page, "[data-found]"), settled).toEqual(["node-39", "node-19"]);
  await find(page, "pod stuck-cpu");
  await page.keyboard.press("Enter");

  await sees(page.locator(".inspector"), "needs 15800m cpu");
});
