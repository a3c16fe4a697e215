// A real cluster at a glance: tiles, the search, names, and dumps that come in parts.
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { dump } from "./dump.ts";
import { createWeb, full, startHost } from "./host.ts";
import { find, largeCluster, namesOfTiles, tile } from "./operator.ts";
import { button, commands, openFile, ready, run, sees, violations } from "./reader.ts";

const host = await startHost();
const cluster = largeCluster();
const items = JSON.parse(cluster).items;
const [nodes, pods] = ["Node", "Pod"].map((kind) => items.filter((item) => item.kind === kind));
const listOf = (...all: object[]) => JSON.stringify({ apiVersion: "v1", kind: "List", items: all });
const namesOf = (all: { metadata: { name: string } }[]) => all.map(({ metadata }) => metadata.name).sort();
const settled = { timeout: 30_000 };

async function opened(): Promise<Page> {
  const page = await host.open(full, { viewport: { width: 1440, height: 900 } });
  await openFile(page, "dump.json", cluster);
  await tile(page, "node-39").waitFor();
  return page;
}

test("every node is a tile in its zone or its pool, with a step down to a node and to a pod", async () => {
  const page = await opened();
  const inGroup = async (name: string) =>
    (await page.getByRole("group", { name }).locator(".tile b").allTextContents()).sort();
  const labelled = (key: string, value: string) =>
    namesOf(nodes.filter(({ metadata }) => metadata.labels[key] === value));

  expect(await inGroup("zone-b")).toEqual(labelled("topology.kubernetes.io/zone", "zone-b"));
  await button(page, "Pools").click();
  await expect.poll(() => inGroup("spot"), settled).toEqual(labelled("pool", "spot"));

  await tile(page, "node-0").click();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  const own = pods.filter(({ spec }) => spec.nodeName === "node-1");
  await sees(page.locator(".inspector .title"), "node-1");
  expect(await page.locator(".inspector .pod").count()).toBe(own.length);
  const { name, namespace } = own[0].metadata;
  await button(page, `Pod ${namespace}/${name}, Running`).click();
  await sees(page.locator(".summary"), `${namespace}/${name} is on node-1`);
  expect(await violations(page)).toEqual([]);
});

test("tiles show what is requested, pressure, or where one workload runs, and say it in words", async () => {
  const page = await opened();
  const label = (node: string) => tile(page, node).getAttribute("aria-label");
  const cpuOf = ({ spec }) => parseInt(spec.containers[0].resources.requests.cpu);
  const requested = pods.filter(({ spec }) => spec.nodeName === "node-0").reduce((sum, pod) => sum + cpuOf(pod), 0);

  await page.getByLabel("Colour by").selectOption("cpu requests");
  await expect
    .poll(() => label("node-0"), settled)
    .toBe(`Node node-0, ${Math.round(requested / 160)}% of its cpu is requested`);

  await run(page, "node fill node-3 disk 80%\nkubectl cordon node-4");
  await page.getByLabel("Colour by").selectOption("pressure");
  await expect.poll(() => label("node-3"), settled).toContain("80% of its memory, disk");
  await expect.poll(() => namesOfTiles(page, '[data-sign="/"]'), settled).toEqual(["node-4"]);

  await find(page, "app-101");
  await page.locator(".hits button", { hasText: /\/app-101\s+Deployment/ }).click();
  const hosts = new Set(
    pods.filter(({ metadata }) => metadata.labels.app === "app-101").map(({ spec }) => spec.nodeName),
  );
  await expect.poll(async () => new Set(await namesOfTiles(page, "[data-heat=own]")), settled).toEqual(hosts);
});

test("a Pending pod is found by a part of its name, or under its cause, and says why it waits", async () => {
  const page = await opened();
  const { name } = pods.find(({ metadata }) => metadata.name.startsWith("stuck-selector")).metadata;

  await find(page, name.slice(-9).toUpperCase());
  await page.keyboard.press("Enter");
  await sees(page.locator(".summary"), `huge/${name} cannot be placed`);
  await sees(page.locator(".inspector"), /nodeSelector needs .*disk=nvme/);

  await page.keyboard.press("Escape");
  await sees(page, "12 pods Pending, by cause");
  await page.locator(".cause-list button", { hasText: "nodeSelector" }).click();
  expect(await page.locator(".causes .pod").count()).toBe(3);
  await button(page, `Pod huge/${name}, Pending`).click();
  await sees(page.locator(".summary"), `huge/${name} cannot be placed`);
});

test("the search marks the nodes that it finds, and those of the pods that it finds", async () => {
  const page = await opened();
  const marked = async () => (await namesOfTiles(page, "[data-found]")).sort();
  const hostsOf = (holds: (metadata) => boolean) =>
    [...new Set(pods.filter(({ metadata }) => holds(metadata)).map(({ spec }) => spec.nodeName))].sort();

  await find(page, "node pool=gpu");
  await expect.poll(marked, settled).toEqual(namesOf(nodes.filter(({ metadata }) => metadata.labels.pool === "gpu")));
  await find(page, "huge/app-101-");
  await expect.poll(marked, settled).toEqual(hostsOf(({ labels }) => labels.app === "app-101"));
  await find(page, "nothing-has-this");
  await sees(page, "Nothing matches.");
  await expect.poll(marked, settled).toEqual([]);
});

test("a small cluster has a search too, which marks the pod, and describes any other object", async () => {
  const page = await host.open(full);
  await run(
    page,
    `${createWeb}\nkubectl run other --image=nginx -l tier=Back\nkubectl expose deployment web --port=80`,
  );

  await button(page, "Find by name, label or state").click();
  await page.keyboard.type("TIER=back");
  await sees(page, "1 found");
  expect(await page.locator(".pod[data-found]").getAttribute("aria-label")).toBe("Pod other, Running");

  await find(page, "service default/web");
  await sees(page.locator(".hits"), "Service");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect.poll(() => commands(page), settled).toContain("kubectl describe service web -n default");
});

test("of long names, the part that differs shows", async () => {
  const page = await host.open(full);
  const prefix = "gke-prod-europe-west1-default-pool-8f3a91c2-";
  await run(page, `cluster new --empty\nnode add ${prefix}xk2p ${prefix}m7qd`);
  for (const name of ["application-payments-api", "application-payments-worker"]) {
    await run(page, `kubectl create deployment ${name} --image=nginx --replicas=12`);
  }

  expect(await page.locator(".node-head b").allTextContents()).toEqual(["…m7qd", "…xk2p"]);
  expect(new Set(await page.locator(".node .pod").allInnerTexts())).toEqual(new Set(["api", "worker"]));
});

const small = JSON.parse([...dump({ nodes: 2, pods: 4 })].join("")).items;
const parts = {
  small: [listOf(...small.slice(0, 2)), listOf(...small.slice(2))],
  large: [listOf(...nodes), listOf(...pods)],
};

test.each(["small", "large"] as const)(
  "a %s dump of pods joins the dump of nodes that is open, or waits for it",
  async (size) => {
    const [ofNodes, ofPods] = parts[size];
    const census = size === "small" ? "2 nodes · 4 pods" : `40 nodes · ${pods.length.toLocaleString("en")} pods`;
    const page = await host.open(full);

    await openFile(page, "nodes.json", ofNodes);
    await sees(page, "Opened nodes.json.");
    await openFile(page, "pods.json", ofPods);
    await sees(page, "Opened nodes.json, pods.json.");
    await sees(page, census);
    expect(await commands(page)).toEqual([]);

    const other = await host.open(full);
    await openFile(other, "pods.json", ofPods);
    await sees(other.locator(".notice[data-tone=warning]"), "There is no node in pods.json.");
    await openFile(other, "nodes.json", ofNodes);
    await sees(other, census);
  },
);

test("a dump's assumptions can be read after a reload", async () => {
  const page = await host.open(full);
  await openFile(page, "dump.json", listOf(nodes[0], ...pods.filter(({ spec }) => spec.nodeName === "node-0")));
  const assumed = await page.locator(".notice pre").textContent();

  await page.reload();
  await button(page, /^\d+ assumptions?$/).click();

  expect(await page.locator(".notice pre").textContent()).toBe(assumed);
});

test("the operator's views are fetched only when one is used", async () => {
  const page = await host.open(full);
  await ready(page);
  await run(page, createWeb);
  await button(page, "Node node-1, Ready").click();
  const fetched = () =>
    page.evaluate(
      () => performance.getEntriesByType("resource").filter(({ name }) => name.includes("/operator-")).length,
    );

  await button(page, "it fails").waitFor();
  expect(await fetched()).toBe(0);
  await button(page, "it fails").click();
  await page.locator(".verdict").waitFor();
  expect(await fetched()).toBe(1);
});
