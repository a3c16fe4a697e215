import { expect, test } from "vitest";
import { readLessons, stepsOf } from "../../web/site/.vitepress/lessons.ts";
import { smallCluster } from "./host.ts";
import { button, paste, ready, sees, violations } from "./reader.ts";
import { enterAll, runStep, servedSite, startChallenge, step } from "./site-reader.ts";

const { visit, visitLesson } = await servedSite();
const lessons = readLessons();

const withoutBlanks = (text: string) => text.replaceAll(/\s+$/gm, "");

test("a cluster pasted into the sandbox page is explained", async () => {
  const page = await visit("sandbox.html");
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
  const page = await visitLesson(lesson.slug);

  for (const [index, { commands }] of stepsOf(lesson).entries()) {
    await runStep(page, index + 1);
    const recorded = commands.map(({ output }) => output).filter(Boolean);
    const shown = await step(page, index + 1).locator(".output").allTextContents();
    expect(shown.map(withoutBlanks)).toEqual(recorded.map(withoutBlanks));
  }
  expect(await page.getByText("did not go as written").count()).toBe(0);

  await startChallenge(page);
  for (const { text } of lesson.solution.commands) {
    const line = text.replaceAll(/ \\\n */g, " ");
    if (!line.includes("\n")) {
      await enterAll(page, line);
      continue;
    }
    await page.getByRole("textbox", { name: "Command" }).click();
    await page.keyboard.insertText(text);
    await page.keyboard.press("Enter");
  }
  await sees(page, "Solved. Well done.");
  await page.getByRole("link", { name: `${lesson.title}, solved` }).waitFor();
});

test("a later step catches up, an earlier one starts over, and a solved lesson is remembered", async () => {
  const [first, second] = lessons;
  const page = await visitLesson(first.slug);

  await runStep(page, 3);
  await sees(page, "4 nodes · 2 pods");
  await button(step(page, 1), "Run again").click();
  await sees(page, "4 nodes · 1 pod");
  await startChallenge(page);
  await enterAll(page, "kubectl label node node-3 disk=ssd --overwrite");
  await sees(page, "Solved. Well done.");

  await page.getByRole("link", { name: `Next ${second.title}` }).click();
  await sees(page, "4 nodes · 0 pods");
  await page.reload();
  await page.getByRole("link", { name: `1. ${first.title}, solved` }).waitFor();
});

test("the landing page has a live cluster on its first screen", async () => {
  const page = await visit("", { viewport: { width: 1280, height: 720 } });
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
  ["docs/", "dark", 390],
  ["lessons/", "light", 1280],
  ["zh/", "light", 390],
  ["zh/lessons/the-autoscaler.html", "dark", 1280],
  ["zh/sandbox.html", "light", 390],
  ["zh/docs/embedding.html", "dark", 390],
] as const)("axe finds no violation in /%s, %s, at %d pixels", async (path, colorScheme, width) => {
  const page = await visit(path, { colorScheme, viewport: { width, height: 800 } });
  if (!path.includes("docs/") && path !== "lessons/") await ready(page);

  expect(await violations(page)).toEqual([]);
});
