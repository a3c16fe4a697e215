import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { keyOf, readChinese } from "../../web/wording/keys.ts";
import { root } from "../paths.ts";
import { keyFor, literalsIn, placeholdersOf } from "./marks.ts";

/** These use `count_of`, and always speak English. */
const englishFolders = /^(shell(?!\/challenge)|input)\//;

const literals = readdirSync(join(root, "core"), { recursive: true, encoding: "utf8" })
  .filter((file) => /\.[ch]pp$/.test(file) && !englishFolders.test(file))
  .flatMap((file) => literalsIn(readFileSync(join(root, "core", file), "utf8")).map((each) => ({ file, ...each })));
const keys = new Set(literals.flatMap((literal) => keyFor(literal) ?? []));
const entries = readChinese();
const chinese = new Map(entries);

function repeatsIn(values: string[]): string[] {
  return values.filter((value, at) => values.indexOf(value) !== at);
}

test("every marked text has a translation", () => {
  expect(keys).toContain("{} cannot be placed: {}.");
  expect([...keys].filter((key) => !chinese.has(key))).toEqual([]);
});

/** These hold errors, help, and what only the native program says. */
const englishFiles = /^advice\/(caveats|find_pod|questions|findings\/scope|gaps\/input_gaps|lint\/lint|what_if\/what_if)\./;
const englishCalls = ["Error", "Misworded", "tr_plural"];

test("no sentence of an answer is left unmarked", () => {
  const unmarked = literals.filter(
    (literal) =>
      literal.file.startsWith("advice/") &&
      !englishFiles.test(literal.file) &&
      /(\b[A-Za-z']+,? ){3}/.test(literal.text) &&
      keyFor(literal) === undefined &&
      !literal.calls.some(({ name }) => englishCalls.includes(name)),
  );
  expect(unmarked.map(({ file, text }) => `${file}: ${text}`)).toEqual([]);
});

test("every translation is of a text that is still marked", () => {
  expect([...chinese.keys()].filter((key) => !keys.has(key))).toEqual([]);
});

test("a translation has the placeholders of its English", () => {
  const differs = ([english, translation]: string[]) =>
    placeholdersOf(english).join() !== placeholdersOf(translation).join();
  expect(entries.filter(differs)).toEqual([]);
});

test("no two texts share a key", () => {
  expect(repeatsIn(entries.map(([english]) => keyOf(english)))).toEqual([]);
});

test("no two texts share a translation, since nodes are grouped by what is said of them", () => {
  expect(repeatsIn(entries.map(([, translation]) => translation))).toEqual([]);
});

test.each([
  ['tr("a {}", f("b"))', ["a {}"]],
  ['tr("a "\n  "b\\"\\n")', ['a b"\n']],
  ['tr_plural(size(a, b), "{} is", "{} are", "c")', ["{} are"]],
  ['count_of(std::min(a, b), "node")', ["{} nodes"]],
  ['{marked("a"), "b"}  // tr("c")', ["a"]],
  ['f(\'"\', 1\'000, R"(tr("a"))", tr("b"))', ["b"]],
])("the keys in %s are found", (source, expected) => {
  expect(literalsIn(source).flatMap((literal) => keyFor(literal) ?? [])).toEqual(expected);
});

test("placeholders may change places, but not kinds of numbering", () => {
  expect(placeholdersOf("{1} {0:.0f} {{")).toEqual(placeholdersOf("{:.0f} {}"));
  expect(() => placeholdersOf("{1} {}")).toThrow();
  expect(() => placeholdersOf("{} }")).toThrow();
});
