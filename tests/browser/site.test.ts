import type { Page } from "playwright-core";
import { afterAll, expect, test } from "vitest";
import { readLessons } from "../../web/site/.vitepress/lessons.ts";
import { site } from "../paths.ts";
import { smallCluster } from "./host.ts";
import { button, paste, ready, sees, violations, visitor } from "./reader.ts";
import { launchChromium, serve } from "./support.ts";

const [server, browser] = await Promise.all([serve(site), launchChromium()]);
afterAll(() => Promise.all([server.close(), browser.close()]));
const open = visitor(browser, server.url);
const lessons = readLessons();

const withoutBlanks = (text: string) => text.replaceAll(/\s+$/gm, "");

/** Waits for hydration, before which a click on the page does nothing. */
async function visit(...address: Parameters<typeof open>): Promise<Page> {
  const page = await open(...address);
  await page.waitForFunction(() => "__vue_app__" in document.querySelector("#app"));
  return page;
}

async function type(page: Page, command: string): Promise<void> {
  const field = page.getByRole("textbox", { name: "Command" });
  await field.fill(command);
  await field.press("Enter");
}

test("a cluster pasted into the sandbox page is explained", async () => {
  const page = await visit(`${server.url}sandbox.html`);
  await ready(page);
  const details = page.getByRole("group", { name: "Details" });

  await paste(page, smallCluster);
  await button(page.getByRole("group", { name: "Pending" }), "Pod hungry, Pending").click();

  await sees(details, "0 of 2 nodes fit");
  await sees(details, "0/2 nodes are available: 1 Insufficient cpu, 1 node(s) had untolerated taint");
  await sees(page.getByRole("group", { name: "small" }), "NodeResourcesFit");
  await sees(page.getByRole("group", { name: "reserved" }), "TaintToleration");

  await button(page.getByRole("group", { name: "small" }), "Pod modest, Running").click();
  await sees(details, "small is the only node that fits.");
});

test.each(lessons)("$title: each step prints what is recorded, and the typed solution is accepted", async (lesson) => {
  const page = await visit(`${server.url}lessons/${lesson.slug}.html`);
  await ready(page);
  const steps = lesson.body.filter(({ commands }) => commands.length > 0);

  for (const [index, { commands }] of steps.entries()) {
    const step = page.getByRole("group", { name: `Step ${index + 1} of ${steps.length}` });
    await button(step, "Run").click();
    await button(step, "Run again").waitFor();
    const recorded = commands.map(({ output }) => output).filter(Boolean);
    expect((await step.locator(".output").allTextContents()).map(withoutBlanks)).toEqual(recorded.map(withoutBlanks));
  }

  await button(page, "Start").click();
  await sees(page, new RegExp(`of ${lesson.goals.length} goals met`));
  for (const { text } of lesson.solution.commands) await type(page, text);
  await sees(page, "Solved. Well done.");
});

test("a later step catches up, an earlier one starts over, and a solved lesson is remembered", async () => {
  const [first, second] = lessons;
  const page = await visit(`${server.url}lessons/${first.slug}.html`);
  await ready(page);
  const step = (number: number) => page.getByRole("group", { name: `Step ${number} of` });

  await button(step(3), "Run").click();
  await sees(page, "4 nodes · 2 pods");
  await button(step(1), "Run again").click();
  await sees(page, "4 nodes · 1 pod");
  await page.getByText("Solution", { exact: true }).click();
  await button(page, "Solve").click();
  await sees(page, "Solved. Well done.");

  await page.getByRole("link", { name: `Next ${second.title}` }).click();
  await sees(page, "4 nodes · 0 pods");
  await page.reload();
  await page.getByRole("link", { name: `1. ${first.title}, solved` }).waitFor();
});

test("the site's search finds a lesson and a page of the reference by a word of their text", async () => {
  const page = await visit(`${server.url}docs/lint.html`);

  await button(page, "Search").click();
  await page.getByTitle("Display detailed list").click();
  await page.getByRole("searchbox").fill("PreferNoSchedule");
  await page.getByRole("link", { name: "Lessons > Taints and tolerations" }).click();
  await sees(page, "4 nodes ·");
  expect(page.url()).toBe(`${server.url}lessons/taints-and-tolerations.html`);

  await button(page, "Search").click();
  await page.getByRole("searchbox").fill("millibytes");
  await page.getByRole("link", { name: /^Lint/ }).first().click();
  await page.waitForURL(/docs\/lint\.html/);
});

test("the landing page has a live cluster on its first screen", async () => {
  const page = await visit(server.url, { viewport: { width: 1280, height: 720 } });
  const pending = button(page, "Pod train, Pending");
  expect((await pending.boundingBox()).y).toBeLessThan(720);

  await button(page, "Lift a taint").click();
  await button(page.getByRole("group", { name: "gpu-1" }), "Pod train, Running").waitFor();
  await button(page, "Drain a node").click();
  await sees(page, "node/node-2 drained");
  await pending.waitFor();
});

test.each([
  ["", "light", 1280],
  ["", "dark", 390],
  ["lessons/taints-and-tolerations.html", "dark", 1280],
  ["lessons/filter-and-score.html", "light", 390],
  ["sandbox.html", "dark", 1280],
  ["docs/embedding.html", "light", 1280],
] as const)("axe finds no violation in /%s, %s, at %d pixels", async (path, colorScheme, width) => {
  const page = await visit(server.url + path, { colorScheme, viewport: { width, height: 800 } });
  if (!path.startsWith("docs/")) await ready(page);

  expect(await violations(page)).toEqual([]);
});
