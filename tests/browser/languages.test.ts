// Berth's own sentences, in the language of the page around the element.
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { full, startHost } from "./host.ts";
import { run, sees } from "./reader.ts";

const host = await startHost();

const stuck = `kubectl run stuck --image=nginx --overrides='{"spec":{"nodeSelector":{"disk":"tape"}}}'`;

function speak(page: Page, lang: string): Promise<void> {
  return page.locator("html").evaluate((root, language) => root.setAttribute("lang", language), lang);
}

test("a change of lang redraws the panel and the answers, and only Chinese downloads the catalogue", async () => {
  const page = await host.open(full);
  await run(page, stuck);
  await run(page, "why stuck");
  await page.getByRole("button", { name: /^Pod stuck/ }).click();
  await sees(page.locator(".inspector"), "drop disk=tape from nodeSelector");
  const downloads = page.waitForRequest(/\/chinese-[^/]*\.js$/);

  await speak(page, "zh-CN");
  await downloads;
  await sees(page.locator(".inspector"), "从 nodeSelector 中去掉 disk=tape");
  await sees(page.getByRole("log"), "default/stuck 无法调度");
  await sees(page.getByRole("log"), "pod/stuck created");

  await speak(page, "en");
  await sees(page.locator(".inspector"), "drop disk=tape from nodeSelector");
  await sees(page.getByRole("log"), "default/stuck cannot be placed");
});

test("work that was saved in Chinese opens in the language of the page", async () => {
  const page = await host.open(full);
  await run(page, stuck);
  await run(page, "why stuck");
  await speak(page, "zh");
  await sees(page.getByRole("log"), "default/stuck 无法调度");
  await page.locator(".prompt textarea").click();
  await page.keyboard.type("why pod/stuck\n");
  await sees(page.getByRole("log"), "why pod/stuck");

  await page.reload();
  await sees(page.getByRole("log"), "default/stuck cannot be placed");
  expect(await page.getByRole("log").innerText()).not.toContain("无法调度");
});
