import { inLanguage } from "../strings/language.ts";
import { operatorChinese } from "../strings/operator-chinese.ts";
import { operatorEnglish } from "../strings/operator-english.ts";
import type { Strings } from "../strings/strings.ts";

export type OperatorWords = typeof operatorEnglish;

export function wordsFor({ locale }: Strings): OperatorWords {
  return inLanguage(locale, { en: operatorEnglish, zh: operatorChinese });
}

/** "5m50s", as Kubernetes writes a duration. */
export function spanOf(words: OperatorWords, seconds: number): string {
  const whole = Math.ceil(seconds);
  return words.span(Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60);
}
