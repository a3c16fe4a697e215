// The pages that are written as Markdown files, in another language.
import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { siteFolder } from "./lessons.ts";
import { type Language, pathIn } from "./theme/languages.ts";
import { type Translate, translateMarkdown, translator } from "./translation.ts";

export interface Page {
  /** Below the site's root, without an extension. */
  path: string;
  file: string;
  catalogue: string;
}

export const translatedPages: Page[] = [
  { path: "index", file: join(siteFolder, "index.md"), catalogue: "site" },
  { path: "sandbox", file: join(siteFolder, "sandbox.md"), catalogue: "site" },
  { path: "lessons/index", file: join(siteFolder, "lessons/index.md"), catalogue: "site" },
  { path: "docs/learn", file: join(siteFolder, "../../docs/learn.md"), catalogue: "learn" },
  { path: "docs/embedding", file: join(siteFolder, "../../docs/embedding.md"), catalogue: "embedding" },
];

export function pageIn(language: Language, page: Page): string {
  const markdown = withLinksIn(language, page, translatePage(page, translator(language, page.catalogue)));
  // The site's own layouts have the note, and the manual's has not.
  return page.path.startsWith("docs/") ? `<TranslationNote />\n\n${markdown}` : markdown;
}

export function translatePage({ file }: Page, translate: Translate): string {
  const [, frontmatter = "", body = ""] = /^(---\n[^]*?\n---\n)?([^]*)/.exec(readFileSync(file, "utf8")) ?? [];
  const titles = /(?<=^title(?:Template)?: ).*/gm;
  return frontmatter.replaceAll(titles, (title) => translate(title)) + translateMarkdown(body, translate);
}

/** A link leads to the page in `language` if there is one, and otherwise to the English. */
function withLinksIn(language: Language, { path }: Page, markdown: string): string {
  const otherPages = /(?<=\]\()(?!#|\w+:)[^)]+/g;
  const fromRoot = (target: string) => (target.startsWith("/") ? target : posix.join("/", path, "..", target));
  return markdown.replaceAll(otherPages, (target) => pathIn(language, fromRoot(target)));
}
