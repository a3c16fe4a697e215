import type { Plugin } from "vite";
import { chineseCatalogue } from "./keys.ts";

/** Works the catalogue out while building, since a browser cannot read the files. */
export const withCatalogue: Plugin = {
  name: "with-catalogue",
  load: {
    filter: { id: /\/wording\/chinese\.ts$/ },
    handler: () => `export const catalogue = ${JSON.stringify(chineseCatalogue())};`,
  },
};
