// `-o html`: one file that shows the page's view of an answer.
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { BrowserContextOptions, Page } from "playwright-core";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { program, root, site } from "../paths.ts";
import { namesOfTiles, verdict } from "./operator.ts";
import { folderWith, sees, violations } from "./reader.ts";
import { launchChromium } from "./support.ts";

const browser = await launchChromium();
afterAll(() => browser.close());

const examples = join(root, "docs/examples");
const web = ["-f", "cluster.yaml", "-f", "web.yaml"];

function berth(words: string[], path = program) {
  return spawnSync(path, words, { cwd: examples, encoding: "utf8" });
}

/** The test fails if the page throws, or asks for anything but itself. */
async function shown(html: string, options: BrowserContextOptions = {}): Promise<Page> {
  const url = pathToFileURL(join(folderWith({ "report.html": html }), "report.html")).href;
  const context = await browser.newContext(options);
  const faults: string[] = [];
  context.on("weberror", (failure) => faults.push(failure.error().message));
  context.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  context.on("request", (request) => request.url() !== url && faults.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

test.each([
  [["what-if", "drain", "n1", ...web], "kubectl scale deployment web -n default --replicas=3"],
  [["what-if", "survive", ...web], "If this fails"],
  [["check", ...web], "Drains"],
  [["autoscale", "-f", "pools.yaml"], "Node groups"],
  [["plan", "-f", "pools.yaml"], "By arithmetic"],
])("%j has the verdict and the exit status of its JSON", async (words, part) => {
  const [html, json] = ["html", "json"].map((format) => berth([...words, "-o", format]));

  const page = await shown(html.stdout, { colorScheme: words.length % 2 ? "dark" : "light" });

  expect(html.status).toBe(json.status);
  expect(await verdict(page).locator("p").textContent()).toBe(JSON.parse(json.stdout).summary);
  await sees(page, part);
  expect(await violations(page)).toEqual([]);
});

test("its slider plays the timeline on the nodes", async () => {
  const page = await shown(berth(["what-if", "fail", "n1", ...web, "-o", "html"]).stdout);

  await page.getByRole("slider").focus();
  await page.keyboard.press("End");

  await expect.poll(() => namesOfTiles(page, '[data-sign="×"]')).toEqual(["n1"]);
  await expect.poll(() => namesOfTiles(page, '[data-sign="+"]')).toEqual(["n2"]);
});

test.each([true, false])("a name stays text (scripts: %s)", async (javaScriptEnabled) => {
  const name = `<!--<script><b id=planted>&amp;`;
  const zone = "</script></title></pre><b id=planted>";
  const metadata = { name, uid: "1", labels: { "topology.kubernetes.io/zone": zone } };
  const file = join(folderWith({}), "node.json");
  writeFileSync(file, JSON.stringify({ apiVersion: "v1", kind: "Node", metadata }));

  const page = await shown(berth(["what-if", "drain", name, "-f", file, "-o", "html"]).stdout, { javaScriptEnabled });

  await sees(page, `Draining ${name}`);
  if (javaScriptEnabled) await sees(page, zone);
  expect(await page.title()).toContain(name);
  expect(await page.locator("#planted").count()).toBe(0);
});

test("an installed program finds its script, and says what is missing where it cannot", () => {
  const prefix = folderWith({});
  const installed = join(prefix, "bin/berth");
  const ask = () => berth(["what-if", "survive", ...web, "-o", "html"], installed);
  cpSync(program, installed);
  expect(ask()).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("report.js is in neither") });

  cpSync(join(site, "report.js"), join(prefix, "share/berth/site/report.js"));

  expect(ask().stdout).toContain(readFileSync(join(site, "report.js"), "utf8"));
});
