// Answers that turn on what Berth does not model, and names that would act in a command.
import type { Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import { full, startHost } from "./host.ts";
import { button, commands, enter, openFile, run, sees, violations } from "./reader.ts";

const host = await startHost();

const nodes = ["n1", "n2"].map((name) => ({
  apiVersion: "v1",
  kind: "Node",
  metadata: { name },
  status: { allocatable: { cpu: "4", memory: "4Gi", pods: "110" } },
}));
const containers = [{ name: "main", image: "nginx" }];
const listOf = (...items: object[]) => JSON.stringify({ apiVersion: "v1", kind: "List", items });

/** The dump lacks the kinds that describe devices, so Berth cannot tell where a pod that claims one can run. */
const claiming = { containers, resourceClaims: [{ name: "gpu", resourceClaimTemplateName: "one-gpu" }] };
const cluster = listOf(
  ...nodes,
  {
    apiVersion: "apps/v1",
    kind: "StatefulSet",
    metadata: { name: "train", uid: "train" },
    spec: {
      replicas: 2,
      podManagementPolicy: "Parallel",
      selector: { matchLabels: { app: "train" } },
      template: { metadata: { labels: { app: "train" } }, spec: claiming },
    },
  },
  {
    apiVersion: "v1",
    kind: "Pod",
    metadata: {
      name: "train-0",
      labels: { app: "train" },
      ownerReferences: [{ apiVersion: "apps/v1", kind: "StatefulSet", name: "train", uid: "train", controller: true }],
    },
    spec: { ...claiming, nodeName: "n1" },
  },
  { apiVersion: "v1", kind: "Pod", metadata: { name: "plain" }, spec: { containers, nodeName: "n2" } },
  { apiVersion: "v1", kind: "Pod", metadata: { name: "stuck" }, spec: { containers, nodeSelector: { a: "b" } } },
);

const words = {
  en: { unknown: "Unknown", missing: "What is missing", settle: "What would settle it" },
  zh: { unknown: "无法判断", missing: "缺少什么", settle: "如何确定" },
};

async function opened(lang = "en", colorScheme: "light" | "dark" = "light"): Promise<Page> {
  const page = await host.open('<berth-sandbox full theme="auto"></berth-sandbox>', { colorScheme });
  await openFile(page, "cluster.json", cluster);
  await sees(page, "2 nodes · 4 pods");
  await page.locator("html").evaluate((root, language) => root.setAttribute("lang", language), lang);
  return page;
}

async function showsTheGap(within: Locator, lang: keyof typeof words): Promise<void> {
  const card = within.getByRole("group", { name: words[lang].unknown });
  await card.waitFor();
  expect(await card.getByRole("term").allTextContents()).toEqual([
    words[lang].missing,
    expect.any(String),
    words[lang].settle,
  ]);
  expect(await card.getByRole("definition").allTextContents()).toEqual([
    expect.stringContaining(lang === "en" ? "claims devices" : "申领设备"),
    "StatefulSet default/train",
    expect.stringContaining("kubectl get deviceclasses,resourceslices"),
  ]);
}

const looks = [
  ["en", "light"],
  ["zh", "dark"],
] as const;

test.each(looks)(
  "a pod's unknown is neither green nor red, and says what it turns on (%s, %s)",
  async (lang, theme) => {
    const page = await opened(lang, theme);
    const colours = new Set<string>();

    for (const name of ["plain", "stuck", "train"]) {
      await button(page, new RegExp(`^Pod ${name}`))
        .first()
        .click();
      const summary = page.locator(".summary", { hasText: name });
      colours.add(await summary.evaluate((it) => getComputedStyle(it).backgroundColor));
      expect(await page.locator(".unknown").count()).toBe(name === "train" ? 1 : 0);
    }

    expect(colours.size).toBe(3);
    await showsTheGap(page.locator(".inspector"), lang);
    expect(await violations(page)).toEqual([]);
  },
);

test.each(looks)("a what-if's unknown is an answer, and is still one after a reload (%s, %s)", async (lang, theme) => {
  const page = await opened(lang, theme);

  await page.locator(".node-head", { hasText: "n1" }).click();
  await button(page, lang === "en" ? "it is drained" : "腾空它").click();
  await showsTheGap(page.locator(".panel"), lang);
  await page.locator(".prompt textarea").pressSequentially("what-if drain n1\n");

  await showsTheGap(page.getByRole("log"), lang);
  expect(await page.locator(".exit").textContent()).toMatch(/ 4$/);
  expect(await page.locator(".exchange[data-failed]").count()).toBe(0);
  expect(await violations(page)).toEqual([]);
  await page.reload();
  await showsTheGap(page.getByRole("log"), "en");
});

test("a typed why ends on what its answer turns on, until the gap is accepted", async () => {
  const page = await opened();

  await enter(page, "why statefulset/train");
  await showsTheGap(page.getByRole("log"), "en");
  await enter(page, "why statefulset/train --accept devices");

  expect(await page.locator(".exchange").last().locator(".unknown, .exit").count()).toBe(0);
});

test.each([
  ["a newline", "a\nkubectl delete node n2", String.raw`$'a\x0akubectl delete node n2'`],
  ["a direction override", "a\u202e'b\\", String.raw`$'a\xe2\x80\xae\x27b\x5c'`],
  ["an escape", "a\x1b[2J", String.raw`$'a\x1b[2J'`],
])("a name with %s is spelled out in a click's command, which acts on that node alone", async (_, name, spelled) => {
  const page = await host.open(full);
  // Objects with a uid are taken as a cluster wrote them, so the name is not refused.
  await openFile(page, "cluster.json", listOf({ ...nodes[0], metadata: { name, uid: "1" } }, nodes[1]));

  await button(page, /^Node a/).click();
  await button(page, "Delete").click();

  await sees(page.locator(".output"), "deleted");
  expect(await commands(page)).toEqual([`kubectl delete node ${spelled}`]);
  expect((await run(page, "kubectl get nodes -o name")).output).toBe("node/n2\n");
});
