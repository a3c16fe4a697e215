/** Puts each value in the place of its `{name}`. */
export function fill(phrase: string, values: Record<string, string | number>): string {
  return phrase.replaceAll(/\{(\w+)\}/g, (place, name: string) => String(values[name] ?? place));
}
