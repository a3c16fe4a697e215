import type { Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import { readLessons } from "../../web/site/.vitepress/lessons.ts";
import { generatedSections } from "../../web/site/.vitepress/search.ts";
import { button, sees } from "./reader.ts";
import { servedSite } from "./site-reader.ts";

const { url, visit } = await servedSite();
const lessons = readLessons();

const heading = (page: Page, name: string) => page.getByRole("heading", { name }).first();

/** The hits, best first. */
async function search(page: Page, word: string): Promise<Locator> {
  await button(page, "Search").click();
  await page.getByRole("searchbox").click();
  await page.keyboard.press("Control+A");
  await page.keyboard.type(word);
  return page.getByRole("listbox").getByRole("link");
}

test("the landing page says how to get the program", async () => {
  const page = await visit("");

  await page.getByRole("link", { name: "Get the program", exact: true }).click();
  await sees(page, "built from a checkout of its source");
  await page.getByRole("link", { name: "Getting the program" }).click();

  await heading(page, "Any Linux").waitFor();
  await sees(page, "make release");
});

test("the manual opens on the five tasks, with the reference after them", async () => {
  const page = await visit("");

  await page.getByRole("link", { name: "Manual" }).click();
  await heading(page, "Gate a change").waitFor();

  expect(page.url()).toBe(`${url}docs/`);
  const links = page.getByRole("main").getByRole("table").getByRole("link");
  const groups = await page.getByRole("main").locator("h2").evaluateAll((headings) => headings.map(({ id }) => id));
  expect(groups).toEqual(["learn", "embed", "ask-about-a-cluster", "gate-a-change", "run-the-agent", "reference", "work-on-berth"]);
  await links.getByText("What if").click();
  await page.waitForURL(`${url}docs/what-if.html`);
});

test("/docs/ and /lessons/ are indexes", async () => {
  await heading(await visit("docs/"), "Manual").waitFor();

  const page = await visit("lessons/");
  expect(await page.getByRole("main").locator("a b").allTextContents()).toEqual(lessons.map(({ title }) => title));
  await page.getByRole("link", { name: "Lesson 8 Disruption budgets" }).click();
  await sees(page, "4 nodes · 3 pods");
  await page.getByRole("link", { name: "Lessons", exact: true }).click();
  await page.waitForURL(`${url}lessons/`);
});

test("the best hit for PodDisruptionBudget is the section of the lesson that explains it", async () => {
  const page = await visit("docs/lint.html");

  const best = (await search(page, "PodDisruptionBudget")).first();
  await best.getByText("A floor under your replicas").waitFor();
  await page.keyboard.press("Enter");

  await page.waitForURL(`${url}lessons/disruption-budgets.html#a-floor-under-your-replicas`);
  await sees(page, "4 nodes · 3 pods");
});

test("the search's detailed list quotes a lesson, and the search finds the reference too", async () => {
  const page = await visit("docs/shell.html");

  const hits = await search(page, "tolerationSeconds");
  await hits.first().getByText("A pod that does not mind").waitFor();
  await page.getByTitle("Display detailed list").click();
  await sees(hits, "the pod puts up with a");
  await page.keyboard.press("Escape");

  await (await search(page, "millibytes")).and(page.getByRole("link", { name: /^Lint/ })).first().click();
  await page.waitForURL(/docs\/lint\.html/);
});

test.each([
  ["容忍度", "zh/lessons/taints-and-tolerations.html#taints-and-tolerations"],
  ["干扰预算", "zh/lessons/disruption-budgets.html#disruption-budgets"],
  ["内容安全策略", "zh/docs/embedding.html#another-origin-and-content-security-policy"],
])("the Chinese search finds %s, which has no space around it", async (word, best) => {
  const page = await visit("zh/lessons/");

  await button(page, "搜索").click();
  await page.getByRole("searchbox").click();
  await page.keyboard.insertText(word);

  expect(await page.getByRole("listbox").getByRole("link").first().getAttribute("href")).toBe(`/${best}`);
});

const generated = ["zh/docs/learn", "zh/docs/embedding", ...lessons.flatMap(({ slug }) => [`lessons/${slug}`, `zh/lessons/${slug}`])];

test.each(generated)("/%s: each section that the search knows is a heading of the page", async (path) => {
  const page = await (await fetch(`${url}${path}.html`)).text();

  const headings = Array.from(page.matchAll(/<h[123] id="(.*?)"/g), ([, id]) => id);
  expect(generatedSections(`/web/site/${path}.md`).map(({ anchor }) => anchor)).toEqual(headings);
});
