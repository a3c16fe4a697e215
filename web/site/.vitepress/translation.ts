// The site is written in English. A catalogue maps each of its passages to a translation, so a passage that is changed
// loses its translation and does not keep a stale one. Commands and code are never in a catalogue.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { siteFolder } from "./lessons.ts";
import type { Language } from "./theme/languages.ts";

export type Translate = (english: string) => string;

export function catalogueFolder(language: Language): string {
  return join(siteFolder, "translations", language);
}

export function readCatalogue(language: Language, name: string): Map<string, string> {
  const file = join(catalogueFolder(language), `${name}.json`);
  return new Map(Object.entries(existsSync(file) ? (JSON.parse(readFileSync(file, "utf8")) as Record<string, string>) : {}));
}

/** A passage that the catalogue lacks stays in English, and fails tests/translations.test.ts. */
export function translator(language: Language, name: string): Translate {
  const catalogue = readCatalogue(language, name);
  return (english) => catalogue.get(english) ?? english;
}

const fence = "```";

/** A code block, a line of HTML, or the rule below a table's head. */
const notProse = String.raw`^${fence}[^]*?^${fence}$|^<.*|^\|[-| ]+$`;

/** A table's row; or a heading, a list's item or a paragraph, up to the next of any. */
const prose = String.raw`^(?<marker>#+ |- )?(?<text>\|.*|.+(?:\n(?!- |\||#+ |${fence}).+)*)`;

export function translateMarkdown(markdown: string, translate: Translate): string {
  return markdown.replaceAll(new RegExp(`${notProse}|${prose}`, "gm"), (whole, marker?: string, text?: string) => {
    if (text === undefined) return whole;
    const english = onOneLine(text);
    const translated = translate(english);
    if (translated === english) return whole;
    // A link to a section works in every language.
    const anchor = marker?.startsWith("#") ? ` {#${anchorOf(english)}}` : "";
    return (marker ?? "") + translated + anchor;
  });
}

/** So that wrapping a paragraph anew does not change it. */
export function onOneLine(text: string): string {
  return text.replaceAll(/\s*\n\s*/g, " ");
}

/** As VitePress names a heading in plain English. */
export function anchorOf(heading: string): string {
  return (heading.toLowerCase().match(/[a-z0-9]+/g) ?? []).join("-");
}
