import type { CompletionSource } from "@codemirror/autocomplete";
import type { Field } from "../../protocol.ts";

export type FieldSource = (kind: string, path: string) => Promise<Field[]>;

/** Offers the schema's fields where a key is typed, and a field's choices where its value is. */
export function schemaCompletion(fieldsAt: FieldSource): CompletionSource {
  return async ({ state, pos, explicit }) => {
    const { from, number } = state.doc.lineAt(pos);
    const [, indent, key, word = ""] = /^([ -]*)(?:(\w+): +)?(\w*)$/.exec(state.sliceDoc(from, pos)) ?? [];
    if (indent === undefined || (word === "" && key === undefined && !explicit)) return null;

    const { kind, path } = placeOf(state.doc.toJSON(), number - 1, indent.length);
    const fields = await fieldsAt(kind, path);
    const options =
      key === undefined
        ? fields.map(({ name, type, help, required }) => ({
            label: name,
            apply: `${name}: `,
            detail: type,
            info: help,
            boost: Number(required),
          }))
        : (fields.find(({ name }) => name === key)?.enum ?? []).filter(Boolean).map((label) => ({ label }));
    return { from: pos - word.length, options, validFor: /^\w*$/ };
  };
}

/** The kind of the document around a line, and the keys above it. Indentation tells this even of half-typed YAML. */
function placeOf(lines: string[], at: number, indent: number): { kind: string; path: string } {
  const isBreak = (line: string) => line.startsWith("---");
  const start = lines.slice(0, at).findLastIndex(isBreak) + 1;
  const length = lines.slice(start).findIndex(isBreak);
  const document = lines.slice(start, length < 0 ? undefined : start + length);

  const path: string[] = [];
  let depth = indent;
  for (const line of lines.slice(start, at).reverse()) {
    const [, lead, key] = /^([ -]*)([\w./-]+):/.exec(line) ?? [];
    if (lead === undefined || key === undefined || lead.length >= depth) continue;
    path.unshift(key);
    depth = lead.length;
  }
  return { kind: /^kind: *["']?(\w+)/m.exec(document.join("\n"))?.[1] ?? "", path: path.join(".") };
}
