// `vite build` makes build/embed/. With `--mode package`, it makes the npm package's own entry points.
import { defineConfig, type LibraryOptions, type Plugin } from "vite";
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

export default defineConfig(({ mode }) => ({
  root: import.meta.dirname,
  // Relative, so that the files work from any origin and path.
  base: "./",
  publicDir: false,
  plugins: [withoutDefaultWasm, withCatalogue],
  worker: { plugins: () => [withoutDefaultWasm] },
  build: {
    outDir: mode === "package" ? "../build/npm" : "../build/embed",
    emptyOutDir: true,
    // Keeps light-dark(), which has to follow the host page.
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
    lib: { entry: mode === "package" ? npm : embed, formats: ["es"] },
    rolldownOptions: {
      external: [/^node:/],
      preserveEntrySignatures: "allow-extension",
      output: { minify: true, chunkFileNames: "[name]-[hash].js", assetFileNames: "[name]-[hash][extname]" },
    },
  },
}));
