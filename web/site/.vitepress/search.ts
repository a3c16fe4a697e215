// What the site's search knows of each page.
import type { MarkdownEnv, MarkdownRenderer } from "vitepress";
import { challengeText } from "./lesson-page.ts";
import { type Lesson, readLessons, textsOf } from "./lessons.ts";
import { pageIn, translatedPages } from "./pages.ts";
import { phrasesIn } from "./phrases.ts";
import type { Language } from "./theme/languages.ts";
import { anchorOf, translateMarkdown, translator } from "./translation.ts";

interface Section {
  anchor: string;
  titles: string[];
  text: string;
}

const lessons = readLessons();

/**
 * Chinese has no spaces, so each two characters in a row count as a word. That needs no dictionary, which the build and
 * the reader's browser would have to share. The browser gets this function's source, so it may use nothing around it.
 */
export function tokenize(text: string): string[] {
  const words = text.replaceAll(/\p{sc=Han}+/gu, " $& ").split(/[\s\p{P}]+/u);
  return words.filter(Boolean).flatMap((word) => {
    const pairs = Array.from(word.matchAll(/(?=(\p{sc=Han}{2}))/gu), ([, pair = ""]) => pair);
    return pairs.length > 0 ? pairs : [word];
  });
}

/** A sample's output repeats names that its page does not explain, and would outrank the pages that do. */
export function renderForSearch(source: string, env: MarkdownEnv, markdown: MarkdownRenderer): string {
  const withoutOutput = (fence: string, language: string) =>
    ["", "console"].includes(language) ? fence.replaceAll(/^(?!\$ |```).*\n/gm, "") : fence;
  return markdown.render(source.replaceAll(/^```(\w*)\n[^]*?^```$/gm, withoutOutput), env);
}

/** The sections of a lesson or a translation, which has no Markdown file for the search to read. Undefined for other pages. */
export function generatedSections(file: string): Section[] | undefined {
  const [, chinese, path] = /\/web\/site\/(zh\/)?(.*)\.md$/.exec(file) ?? [];
  const language = chinese ? "zh" : "en";
  const lesson = lessons.find(({ slug }) => path === `lessons/${slug}`);
  if (lesson) return sectionsOf(lessonText(language, lesson), [phrasesIn(translator(language, "site")).lessons]);
  const page = translatedPages.find((each) => chinese && each.path === path);
  return page && sectionsOf(pageIn(language, page).replaceAll(/^```[^]*?^```$/gm, ""), []);
}

/** The hint and the solution are left out, so that a hit gives nothing away. */
function lessonText(language: Language, lesson: Lesson): string {
  const { name, title, summary, body, challenge } = lesson;
  const translate = translator(language, name);
  const blocks = [{ text: `# ${title}\n\n${summary}`, commands: [] }, ...body, { ...challenge, text: challengeText(lesson) }];
  return blocks.flatMap((block) => [translateMarkdown(block.text, translate), ...textsOf(block)]).join("\n");
}

/** Each section is listed under `parents` and the page's title. */
function sectionsOf(markdown: string, parents: string[]): Section[] {
  const sections = markdown.replaceAll(/[`|]/g, " ").matchAll(/^(#+) (.*?)(?: \{#(.*)\})?$((?:\n(?!#+ ).*)*)/gm);
  let above = parents;
  return Array.from(sections, ([, level, heading = "", anchor = anchorOf(heading), text = ""]) => {
    const titles = [...above, heading];
    if (level === "#") above = titles;
    return { anchor, titles, text };
  });
}
