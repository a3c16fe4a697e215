// `vite build` makes build/embed/. With `--mode package`, it makes the npm package's own entry points,
// and with `--mode report` the script of `-o html`, which the program finds in the site's folder.
import { defineConfig, type LibraryOptions, type Plugin, type UserConfig } from "vite";
import { withCatalogue } from "./wording/plugin.ts";

const embed: LibraryOptions["entry"] = { "berth-sandbox": "element/loader.ts" };
const npm: LibraryOptions["entry"] = { ...embed, node: "package/node.ts", browser: "package/browser.ts" };

/** Emscripten's module names berth.wasm in a branch that core.ts never takes. Vite would inline the whole file there. */
const withoutDefaultWasm: Plugin = {
  name: "without-default-wasm",
  enforce: "pre",
  transform: {
    filter: { id: /\/wasm\/berth\.js$/ },
    handler: (code) => code.replace(/new URL\("berth\.wasm", ?import\.meta\.url\)/, '""'),
  },
};

// Keeps light-dark(), which has to follow the host page.
const cssTarget = ["chrome123", "firefox120", "safari17.5"];

const report: UserConfig = {
  root: import.meta.dirname,
  publicDir: false,
  build: {
    outDir: "../build/site",
    emptyOutDir: false,
    cssTarget,
    lib: { entry: "element/report/report.ts", formats: ["iife"], name: "report", fileName: () => "report.js" },
  },
};

const element = (mode: string): UserConfig => ({
  root: import.meta.dirname,
  // Relative, so that the files work from any origin and path.
  base: "./",
  publicDir: false,
  plugins: [withoutDefaultWasm, withCatalogue],
  worker: { plugins: () => [withoutDefaultWasm] },
  build: {
    outDir: mode === "package" ? "../build/npm" : "../build/embed",
    emptyOutDir: true,
    cssTarget,
    lib: { entry: mode === "package" ? npm : embed, formats: ["es"] },
    rolldownOptions: {
      external: [/^node:/],
      preserveEntrySignatures: "allow-extension",
      output: { minify: true, chunkFileNames: "[name]-[hash].js", assetFileNames: "[name]-[hash][extname]" },
    },
  },
});

export default defineConfig(({ mode }) => (mode === "report" ? report : element(mode)));
