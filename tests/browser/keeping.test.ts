// Links, downloads, reloads and dumps.
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { dump } from "./dump.ts";
import { createWeb, full, smallCluster, startHost } from "./host.ts";
import { button, drop, ready, run, sees } from "./reader.ts";

const host = await startHost();
const listPods = "kubectl get pods -o wide";

const linkOf = (contents: unknown) => `1.${deflateSync(JSON.stringify(contents)).toString("base64url")}`;
const shownLink = (page: Page) => page.getByText(/^http:.*#berth/).textContent();

test("a link gives another reader the same cluster, in the same sandbox of the page", async () => {
  const page = await host.open("<berth-sandbox></berth-sandbox><berth-sandbox></berth-sandbox>");
  const second = page.locator("berth-sandbox").last();
  await second.evaluate((sandbox, command) => sandbox.run(command), `${createWeb}\necho 你好`);
  await button(second, "Share").click();

  const other = await host.visit(await shownLink(page));

  const podsOf = (each: Page) =>
    each
      .locator("berth-sandbox")
      .last()
      .evaluate((sandbox, text) => sandbox.query(text), listPods);
  expect(await podsOf(other)).toEqual(await podsOf(page));
  await sees(other, /^你好\s*$/);
  expect((await run(other, "kubectl get pods -o name")).output).toBe("");
});

test("a link in the documented format opens, and a bad one says what is wrong and loses nothing", async () => {
  const page = await host.open(full);
  await ready(page);
  const good = linkOf({ commands: ["kubectl run linked --image=nginx"], files: [] });
  const follow = (link: string) => page.goto(`${page.url().split("#")[0]}#berth=${link}`);
  await follow(good);
  await button(page, "Pod linked, Running").waitFor();

  for (const [link, message] of [
    [good.slice(0, -6), "This link is damaged."],
    [linkOf({ commands: ["#".repeat(2 << 20)], files: [] }), "more than the limit of 1 MiB"],
    ["1.%%%", "This link is damaged."],
    [good.replace("1.", "2."), "made by a newer Berth"],
    [linkOf({ commands: [1], files: null }), "This link is damaged."],
  ]) {
    await follow(link);
    await sees(page, message);
  }
  await page.reload();
  await sees(page, "This link is damaged.");
  await button(page, "Pod linked, Running").waitFor();
});

test("the download is a scenario with its output, and dropping it plays it", async () => {
  const page = await host.open(full);
  await run(page, "kubectl run saved --image=nginx");

  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  const scenario = readFileSync(await download.path(), "utf8");
  expect(scenario).toBe(
    "# berth scenario 1\n# kubernetes: 1.36\n$ kubectl run saved --image=nginx\npod/saved created\n",
  );

  await button(page, "Reset").click();
  await sees(page, "4 nodes · 0 pods");
  await drop(page, "berth.scenario", scenario);
  await button(page, "Pod saved, Running").waitFor();
});

test("a full page's files and commands survive a reload, and a reset can be taken back", async () => {
  const page = await host.open(full);
  await ready(page);
  await drop(page, "cluster.yaml", smallCluster);
  await sees(page, "2 nodes · 2 pods");
  await run(page, createWeb);
  const before = await run(page, listPods);

  await page.reload();
  expect(await run(page, listPods)).toEqual(before);

  await button(page, "Reset").click();
  await sees(page, "2 nodes · 2 pods");
  await button(page, "Go back").click();
  await sees(page, "2 nodes · 5 pods");
});

test("a dump enters a link only after a warning", async () => {
  const page = await host.open(full);
  await ready(page);
  await drop(page, "cluster.yaml", smallCluster);
  await sees(page, "2 nodes");

  await button(page, "Share").click();
  await sees(page, "The link would hold all of cluster.yaml");
  expect(await page.getByText("#berth=").count()).toBe(0);
  await button(page, "Make the link anyway").click();

  await button(await host.visit(await shownLink(page)), "Pod hungry, Pending").waitFor();
});

test("a dump of 5,000 nodes is paged, searched and explained, and is too large for a link", async () => {
  const page = await host.open(full);
  await ready(page);

  await drop(page, "dump.json", [...dump({ nodes: 5000, pods: 5000 })].join(""));
  await sees(page, "5,000 nodes · 5,000 pods");
  await expect.poll(() => page.locator(".tiles .tile").count(), { timeout: 60_000 }).toBe(5000);
  await page.locator(".button", { hasText: "Cards" }).click();
  await sees(page, "1 / 209");
  expect(await button(page, /^Node /).count()).toBe(24);
  await button(page, "Next page").click();
  await sees(page, "2 / 209");
  await page.getByRole("searchbox").pressSequentially("pod-4999");
  await button(page, "Pod pod-4999, Running").click();
  await sees(page, "5,000 of 5,000 nodes fit");

  await button(page, "Share").click();
  await sees(page, "A link holds at most 1 MiB");
});

test("a crowded picture shows every pod, and follows the cluster while the clock runs", async () => {
  const page = await host.open(full);
  await ready(page);
  const chips = () => page.locator(".node .pod").count();

  await drop(page, "dump.json", [...dump({ nodes: 24, pods: 720 })].join(""));
  await expect.poll(chips, { timeout: 20_000 }).toBe(720);
  await button(page, "Play").click();
  await run(page, "kubectl delete pod pod-9 --force");
  await expect.poll(chips, { timeout: 20_000 }).toBe(719);
  expect(await page.locator('.pod[aria-label^="Pod pod-9,"]').count()).toBe(0);

  await page.getByRole("searchbox").pressSequentially("node-23");
  await expect.poll(chips, { timeout: 20_000 }).toBe(30);
});

test("a dump that is cancelled or damaged leaves the cluster as it was", async () => {
  const page = await host.open(full);
  await run(page, "kubectl run kept --image=nginx");

  await drop(page, "long.yaml", `${smallCluster}---\n`.repeat(100), 2000);
  await page.locator("progress[value]").waitFor();
  await button(page, "Cancel").click();
  await sees(page, "Cancelled.");

  await drop(page, "damaged.yaml", smallCluster.replace("taints", "taint"));
  await sees(page, /damaged\.yaml:10: .*unknown field/);
  expect((await run(page, "kubectl get pods -o name")).output).toBe("pod/kept\n");
});
