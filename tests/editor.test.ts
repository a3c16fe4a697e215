import { expect, test } from "vitest";
import { indentAfter, tokensIn } from "../web/element/editor/tokens.ts";

test.each([
  ["image: nginx:1.27", "key(image) aside(:)"],
  ["- a.io/b c: d#e # f: g", "aside(-) key(a.io/b c) aside(:) aside(# f: g)"],
  [`"a": 'it''s # b'`, `key("a") aside(:) string('it''s # b')`],
  ['a: "b\\"\n  c: d"', 'key(a) aside(:) string("b\\"\n  c: d")'],
  ["a: it's [b], c", "key(a) aside(:)"],
  ['a: {b: [-1, "c"],\n  d: e:f}', 'key(a) aside(:) aside({) key(b) aside(:) aside([) aside(,) string("c") aside(]) aside(,) key(d) aside(:) aside(})'],
  ["a: [b\nc: d, e", "key(a) aside(:) aside([) key(c) aside(:)"],
  ["- a: |- # b\n    c: d\n\n    # e\n  f:", "aside(-) key(a) aside(:) string(|-) aside(# b) key(f) aside(:)"],
  ["a:\n- >\n  b: c\n- d:", "key(a) aside(:) aside(-) string(>) aside(-) key(d) aside(:)"],
  ["---\na: &b !!str 'c'\nd: --- e", "aside(---) key(a) aside(:) string('c') key(d) aside(:)"],
])("the colours of %j", (text, expected) => {
  expect(tokensIn(text).map(({ from, to, kind }) => `${kind}(${text.slice(from, to)})`).join(" ")).toBe(expected);
});

test.each([
  ["  name: web", 2],
  ["  - name: web", 4],
  ["  - sleep", 2],
  ["  script: | # runs first", 4],
  ["  - args: [", 6],
  ["  args: [a]", 2],
  ["  ", null],
])("the line after %j starts at column %j", (line, column) => {
  expect(indentAfter(line)).toBe(column);
});
