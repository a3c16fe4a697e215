// What the site lists, read from the folders, so that a new page needs no change here.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readBlocks, readLessons, scenarioOf, siteFolder, textsOf } from "./lessons.ts";
import type { Contents, Entry } from "./theme/script.ts";

const lessons = readLessons();

export function docsPages(): Entry[] {
  const folder = join(siteFolder, "../../docs");
  return readdirSync(folder)
    .filter((name) => name.endsWith(".md"))
    .map((name) => ({
      text: /^# (.*)/m.exec(readFileSync(join(folder, name), "utf8"))?.[1] ?? name,
      link: `/docs/${name.replace(/md$/, "html")}`,
    }))
    .sort((left, right) => left.text.localeCompare(right.text, "en"));
}

export function contents(): Contents {
  const [, setup, ...tries] = readBlocks(join(siteFolder, "tour.scenario"));
  if (setup?.tag !== "setup") throw new Error("tour.scenario has no [setup] block after its heading");
  return {
    lessons: lessons.map(({ slug, title, summary }) => ({
      slug,
      summary,
      text: title,
      link: `/lessons/${slug}.html`,
    })),
    tour: { setup: scenarioOf(setup), tries: tries.map((block) => ({ text: block.text, commands: textsOf(block) })) },
  };
}

/** What the search knows of a lesson's page, which has no Markdown file for it to read. Undefined for other pages. */
export function searchEntries(file: string): { titles: string[]; text: string }[] | undefined {
  const lesson = lessons.find(({ slug }) => file.endsWith(`/lessons/${slug}.md`));
  if (!lesson) return undefined;
  const texts = [...lesson.body, lesson.challenge].flatMap((block) => [block.text, ...textsOf(block)]);
  return [{ titles: ["Lessons", lesson.title], text: [lesson.summary, ...texts].join("\n").replaceAll("`", " ") }];
}
