import { chinese } from "./chinese.ts";
import { english } from "./english.ts";

export type Strings = typeof english;

const tables = new Map([["zh", chinese]]);

/** `lang` is a language tag, such as "zh-CN". */
export function stringsFor(lang: string): Strings {
  return tables.get(lang.toLowerCase().replace(/-.*/, "")) ?? english;
}
