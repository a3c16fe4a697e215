import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { lessonPage } from "../web/site/.vitepress/lesson-page.ts";
import { readLessons } from "../web/site/.vitepress/lessons.ts";
import { locale, searchLabels } from "../web/site/.vitepress/locale.ts";
import { translatedPages, translatePage } from "../web/site/.vitepress/pages.ts";
import { phrasesIn } from "../web/site/.vitepress/phrases.ts";
import { tokenize } from "../web/site/.vitepress/search.ts";
import { catalogueFolder, readCatalogue, type Translate, translateMarkdown } from "../web/site/.vitepress/translation.ts";

/** The passages that the site asks each catalogue for, as it is built. */
function passagesByCatalogue(): Map<string, Set<string>> {
  const passages = new Map<string, Set<string>>();
  const recorder = (name: string) => (english: string) => {
    passages.set(name, (passages.get(name) ?? new Set<string>()).add(english));
    return english;
  };
  locale("zh", recorder("site"));
  searchLabels(recorder("site"));
  for (const page of translatedPages) translatePage(page, recorder(page.catalogue));
  for (const lesson of readLessons()) lessonPage(lesson, recorder(lesson.name), phrasesIn(recorder("site")));
  return passages;
}

/** What a translation has to carry over: code, the targets of links, places for values, and a table's cells. */
function fixedParts(text: string): string[] {
  const parts = text.match(/`[^`]*`|\]\([^)]*\)|\{\w+\}/g) ?? [];
  return [...new Set(parts), ...(text.match(/\|/g) ?? [])].sort();
}

const passages = passagesByCatalogue();

test("there is one catalogue for each lesson and page, and no other", () => {
  expect(readdirSync(catalogueFolder("zh")).sort()).toEqual([...passages.keys()].map((name) => `${name}.json`).sort());
});

describe.each([...passages])("web/site/translations/zh/%s.json", (name, wanted) => {
  const catalogue = readCatalogue("zh", name);

  test("translates every passage, and none whose English has changed or gone", () => {
    const untranslated = [...wanted].filter((english) => !catalogue.get(english));
    const stale = [...catalogue.keys()].filter((english) => !wanted.has(english));
    expect({ untranslated, stale }).toEqual({ untranslated: [], stale: [] });
  });

  test("keeps each passage's code, links and cells", () => {
    for (const [english, chinese] of catalogue) expect(fixedParts(chinese), chinese).toEqual(fixedParts(english));
  });

  test("leaves no sentence in English", () => {
    const isSentence = (text: string) => /[a-z]+ [a-z]+ [a-z]+/.test(text.replaceAll(/`[^`]*`|“.*?”/g, "_"));
    expect([...catalogue.values()].filter(isSentence)).toEqual([]);
  });
});

test("Markdown is translated passage by passage, and its code and anchors stay", () => {
  const mark: Translate = (english) => english.replace(/[a-z]+/i, "<$&>");
  const lines = [
    ["## One more, then", "## <One> more, then {#one-more-then}"],
    ["\nwrapped\n`code` goes on", "\n<wrapped> `code` goes on"],
    ["\n- first\n  item\n- second", "\n- <first> item\n- <second>"],
    ["\n| head |\n|---|\n| row |", "\n| <head> |\n|---|\n| <row> |"],
    ["\n```sh\n# remark\n\nmake\n```", "\n```sh\n# remark\n\nmake\n```"],
    ["<section>", "<section>"],
  ];
  expect(translateMarkdown(lines.map(([english]) => english).join("\n"), mark)).toBe(lines.map(([, marked]) => marked).join("\n"));
});

test("the search splits Chinese into pairs of characters, and English into words", () => {
  expect(tokenize("给Pod加容忍度，用 node-1。")).toEqual(["给", "Pod", "加容", "容忍", "忍度", "用", "node", "1"]);
});
