import type { Plugin } from "vite";
import { chineseCatalogue, keyLength } from "./keys.ts";

/** The keys stand apart from the texts, since gzip then packs both better. */
function catalogueModule(): string {
  const catalogue = [...chineseCatalogue()];
  const keys = catalogue.map(([key]) => key).join("");
  const texts = catalogue.map(([, text]) => text).join("\t");
  return `
    const keys = ${JSON.stringify(keys)};
    const texts = ${JSON.stringify(texts)}.split("\\t");
    const entry = (text, at) => [keys.slice(at * ${keyLength}, (at + 1) * ${keyLength}), text];
    export const catalogue = Object.fromEntries(texts.map(entry));`;
}

/** Works the catalogue out while building, since a browser cannot read the files. */
export const withCatalogue: Plugin = {
  name: "with-catalogue",
  load: { filter: { id: /\/wording\/chinese\.ts$/ }, handler: catalogueModule },
};
