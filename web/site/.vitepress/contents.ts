// What the site lists, read from its files, so that a new page needs no change here.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { readBlocks, readLessons, scenarioOf, siteFolder, textsOf } from "./lessons.ts";
import { phrasesIn } from "./phrases.ts";
import { type Language, pathIn } from "./theme/languages.ts";
import type { Contents, Entry } from "./theme/script.ts";
import { onOneLine, type Translate, translator } from "./translation.ts";

/** The groups of the manual and their pages, as its index lists them. */
export function manualGroups(): { text: string; items: Entry[] }[] {
  const index = readFileSync(join(siteFolder, "docs/index.md"), "utf8");
  for (const name of readdirSync(join(siteFolder, "../../docs"))) {
    if (name.endsWith(".md") && !index.includes(`](/docs/${basename(name, ".md")})`)) {
      throw new Error(`docs/${name} needs a row in web/site/docs/index.md`);
    }
  }
  const [, ...groups] = index.split(/^## /m);
  return groups.map((group) => ({
    text: group.slice(0, group.indexOf("\n")),
    items: Array.from(group.matchAll(/^\| \[(.*?)\]\((.*?)\)/gm), ([, text = "", link = ""]) => ({ text, link })),
  }));
}

/** `translate` is for the words that belong to no lesson. */
export function contents(language: Language, translate: Translate): Contents {
  const tour = join(siteFolder, "tour.scenario");
  const [, setup, ...tries] = readBlocks(tour);
  if (setup?.tag !== "setup") throw new Error("tour.scenario has no [setup] block after its heading");
  return {
    language,
    phrases: phrasesIn(translate),
    lessons: readLessons().map(({ name, slug, title, summary }) => {
      const translateLesson = translator(language, name);
      const link = pathIn(language, `/lessons/${slug}.html`);
      return { slug, link, text: translateLesson(title), summary: translateLesson(onOneLine(summary)) };
    }),
    tour: {
      setup: scenarioOf(tour, setup),
      tries: tries.map((block) => ({ text: translate(block.text), commands: textsOf(block) })),
    },
  };
}
