// Finds the texts that C++ source marks for translation, as core/base/wording.hpp describes.

/** A token: a comment, a raw string, a string, a character, a word or one sign. */
const token = /\/\/.*|\/\*[^]*?\*\/|R"(\w*)\([^]*?\)\1"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\])+?'|\w[\w']*|\S/g;

/** Which argument of each function holds the key. */
const keyPlaces = new Map([
  ["tr", 0],
  ["marked", 0],
  ["tr_plural", 2],
  ["count_of", 1],
]);

export interface Literal {
  text: string;
  /** The calls that it stands in, outermost first, each with the number of the argument. */
  calls: { name: string; argument: number }[];
}

/** Every string literal. Adjacent ones count as one. */
export function literalsIn(source: string): Literal[] {
  const tokens = [...source.matchAll(token)].map(([text]) => text).filter((text) => !/^\/[/*]/.test(text));
  const literals: Literal[] = [];
  const calls: Literal["calls"] = [];
  tokens.forEach((text, at) => {
    const before = tokens[at - 1] ?? "";
    if ("([{".includes(text)) calls.push({ name: /^\w/.test(before) ? before : "", argument: 0 });
    else if (")]}".includes(text)) calls.pop();
    else if (text === "," && calls.length > 0) calls.at(-1).argument++;
    else if (text.startsWith('"')) {
      const piece = text.slice(1, -1).replace(/\\(.)/g, (_, letter: string) => (letter === "n" ? "\n" : letter));
      if (before.startsWith('"')) literals.at(-1).text += piece;
      else literals.push({ text: piece, calls: structuredClone(calls) });
    }
  });
  return literals;
}

/** What a literal is filed under, if it is marked. */
export function keyFor({ text, calls }: Literal): string | undefined {
  const call = calls.at(-1);
  if (!call || keyPlaces.get(call.name) !== call.argument) return undefined;
  return call.name === "count_of" ? `{} ${text}s` : text;
}

/** The replacement fields of a format, each with its number, in a fixed order. */
export function placeholdersOf(format: string): string[] {
  const fields = [...format.replace(/{{|}}/g, "").matchAll(/{(\d*)(:[^{}]*)?}|[{}]/g)];
  const isMixed = new Set(fields.map(([, number]) => number === "")).size > 1;
  if (isMixed || fields.some(([field]) => field.length === 1)) throw new Error(`{fmt} would refuse: ${format}`);
  return [...new Set(fields.map(([, number, spec], at) => `${number || at}${spec ?? ""}`))].sort();
}
