import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import { readLessons, stepsOf, textsOf } from "../../web/site/.vitepress/lessons.ts";
import { site } from "../paths.ts";
import { button, ready, sees } from "./reader.ts";
import { challenge, enterAll, goal, hydrated, runStep, servedSite, startChallenge, terminal } from "./site-reader.ts";

const { url, visit, visitLesson } = await servedSite();
const lessons = readLessons();

const chinese = /\p{sc=Han}/u;
const withoutBlanks = (text: string) => text.replaceAll(/\s+$/gm, "");
const topOf = async (locator: Locator) => (await locator.boundingBox()).y;

async function switchTo(page: Page, language: "中文" | "English"): Promise<void> {
  // With the mouse alone, since a locator's click would scroll to where the sticky header was laid out.
  const { x, y, width, height } = await page.getByRole("link", { name: language }).boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
  await page.getByRole("link", { name: language }).waitFor({ state: "detached" });
}

async function enterInChinese(page: Page, command: string): Promise<void> {
  await page.getByRole("textbox", { name: "命令" }).click();
  await page.keyboard.insertText(command);
  await page.keyboard.press("Enter");
}

test("both languages have the same lessons, with the same commands and headings", () => {
  const pages = readdirSync(join(site, "lessons"));
  expect(pages.toSorted()).toEqual(["index.html", ...lessons.map(({ slug }) => `${slug}.html`)].sort());
  expect(readdirSync(join(site, "zh/lessons"))).toEqual(pages);

  const codeAndAnchors = (file: string) => readFileSync(join(site, file), "utf8").match(/<pre[^]*?<\/pre>|<h\d id=".*?"/g);
  for (const page of pages) expect(codeAndAnchors(`zh/lessons/${page}`)).toEqual(codeAndAnchors(`lessons/${page}`));
});

test("each Chinese page says that a model translated it, and shows no Markdown", () => {
  const pages = readdirSync(join(site, "zh"), { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".html"));
  expect(pages).toEqual(expect.arrayContaining(["index.html", "sandbox.html", "docs/embedding.html"]));
  for (const page of pages) {
    const html = readFileSync(join(site, "zh", page), "utf8");
    expect(html, page).toContain('<html lang="zh-CN"');
    expect(html, page).toMatch(/role="note"[^>]*>本页由语言模型/);
    expect(html, page).not.toMatch(/\*\*\p{sc=Han}|\p{sc=Han}\*\*/u);
  }
});

// site.test.ts plays each lesson in English, a step at a time. Here one click on the last step runs them all.
test.each(lessons)("$title plays in Chinese, and its solution is accepted", async (lesson) => {
  const page = await visit(`zh/lessons/${lesson.slug}.html`);
  const steps = page.getByRole("group", { name: /^第 \d+ 步/ });

  await button(steps.last(), "运行").click();
  await button(steps.last(), "重新运行").waitFor();

  expect(await page.locator(".step-bar[data-state=done]").count()).toBe(stepsOf(lesson).length);
  const recorded = stepsOf(lesson).flatMap(({ commands }) => commands.filter(({ output }) => output));
  const shown = await steps.locator(".output").allTextContents();
  expect(shown).toHaveLength(recorded.length);
  for (const [index, { text, output }] of recorded.entries()) {
    if (text.startsWith("kubectl")) expect(withoutBlanks(shown[index])).toBe(withoutBlanks(output));
    if (/^(why|what-if|plan|autoscale)\b/.test(text)) expect(shown[index]).toMatch(chinese);
  }

  await button(page, "开始").click();
  await sees(challenge(page), /\d 个目标已达成 \d 个/);
  const goalsAndReasons = await challenge(page).locator(".goals li").allTextContents();
  expect(goalsAndReasons.filter((text) => !chinese.test(text) || /Found|must/.test(text))).toEqual([]);
  for (const command of textsOf(lesson.solution)) await enterInChinese(page, command);
  await sees(page, "已完成。干得漂亮！");
});

test("the switch keeps a lesson's place, its ticks, an open hint and an attempt, also over a reload", async () => {
  const page = await visitLesson("disruption-budgets");
  await runStep(page, 2);
  await startChallenge(page);
  await enterAll(page, "kubectl scale deployment api --replicas=3");
  await page.getByText("Hint", { exact: true }).click();
  const heading = challenge(page).getByRole("heading");
  await heading.evaluate((element) => scrollBy(0, element.getBoundingClientRect().top - 20));

  await switchTo(page, "中文");

  expect(page.url()).toBe(`${url}zh/lessons/disruption-budgets.html`);
  await sees(page, "下限不归你改");
  expect(await topOf(heading)).toBeCloseTo(20, -1);
  expect(await page.locator(".step-bar[data-state=done]").count()).toBe(2);
  await goal(challenge(page), "下一次腾空时", "已达成");

  await page.reload();
  await ready(await hydrated(page));
  await enterInChinese(page, "kubectl drain node-1");
  await sees(page, "已完成。干得漂亮！");
  await switchTo(page, "English");
  await page.getByRole("link", { name: "8. Disruption budgets, solved" }).waitFor();
});

test("Berth's answers and the goals' reasons change their language with the page", async () => {
  const page = await visitLesson("surviving-a-zone");
  await runStep(page, 3);
  await startChallenge(page);
  await sees(challenge(page), "That zone was cut off on a copy of the cluster. Found 4 ready pods of shop");

  await switchTo(page, "中文");

  await sees(challenge(page), "在集群的拷贝中断开了这个可用区。找到 shop 的 4 个就绪的 Pod，但要求至少 6 个。");
  await sees(page.getByRole("group", { name: "第 3 步" }), "无法调度");
});

test("the sandbox page has one work in both languages", async () => {
  const page = await visit("sandbox.html");
  await enterAll(page, "kubectl run mine --image=nginx");

  await switchTo(page, "中文");
  await button(page, "Pod mine，Running").waitFor();
  await page.reload();

  await button(page, "Pod mine，Running").waitFor();
});

test("the landing page keeps its cluster, and its links stay in Chinese where there is a translation", async () => {
  const page = await visit("");
  await button(page, "Drain a node").click();
  await sees(terminal(page), "node/node-2 drained");

  await switchTo(page, "中文");

  await button(page, "重置").waitFor();
  await sees(terminal(page), "node/node-2 drained");
  expect(await page.getByRole("link", { name: "获取程序", exact: true }).last().getAttribute("href")).toBe("/docs/install.html");
  await page.getByRole("link", { name: "任何静态托管服务都能用" }).click();
  await page.waitForURL(`${url}zh/docs/embedding.html`);
});

test("on a page that is only in English, the switch leads to the Chinese landing page", async () => {
  const page = await visit("docs/lint.html");

  await switchTo(page, "中文");

  expect(page.url()).toBe(`${url}zh/`);
});
