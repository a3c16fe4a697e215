export type Language = "en" | "zh";

/** `prefix` starts the path of each of a language's pages, and `name` is in the language itself. */
export const languages = {
  en: { tag: "en", prefix: "/", name: "English" },
  zh: { tag: "zh-CN", prefix: "/zh/", name: "中文" },
} as const satisfies Record<Language, object>;

/** Whether the page at this English path is in every language. Of the manual, only two pages are. */
export function isTranslated(path: string): boolean {
  return !path.startsWith("/docs/") || /^\/docs\/(learn|embedding)\b/.test(path);
}

/** Where a reader of `language` finds the page that has this path in English. */
export function pathIn(language: Language, path: string): string {
  return isTranslated(path) ? languages[language].prefix + path.slice(1) : path;
}
