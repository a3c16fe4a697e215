import { imported } from "../element/retry.ts";
import { inLanguage } from "../element/strings/language.ts";

/** The languages that Berth's own sentences come in. */
export type Language = "en" | "zh";

/** For a language tag, such as "zh-CN". */
export function languageFor(lang: string): Language {
  return inLanguage<Language>(lang, { en: "en", zh: "zh" });
}

/** What the operation `wording` takes. Only a reader of Chinese downloads anything. */
export async function catalogueFor(lang: string): Promise<Record<string, string>> {
  return languageFor(lang) === "en" ? {} : (await imported(() => import("./chinese.ts"))).catalogue;
}
