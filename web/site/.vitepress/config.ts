import { readdirSync } from "node:fs";
import { cp } from "node:fs/promises";
import { join } from "node:path";
import { defineConfig, type HeadConfig } from "vitepress";
import { siteFolder } from "./lessons.ts";
import { locale, searchLabels } from "./locale.ts";
import { generatedSections, renderForSearch, tokenize } from "./search.ts";
import { translator } from "./translation.ts";

const embed = join(siteFolder, "../../build/embed");

/** For a page with a sandbox on its first screen, so that no file waits for the one before it. */
function preloads(base: string, assets: string[], isChinese: boolean): HeadConfig[] {
  const address = (pattern: RegExp) => `${base}embed/${readdirSync(embed).find((name) => pattern.test(name)) ?? ""}`;
  const fonts = assets.filter((url) => url.endsWith(".woff2"));
  const catalogue: HeadConfig = ["link", { rel: "modulepreload", href: address(/^chinese-/) }];
  return [
    ["link", { rel: "preload", as: "fetch", crossorigin: "", href: address(/\.wasm$/) }],
    ["script", { type: "module", async: "", src: address(/^app-/) }],
    ...(isChinese ? [catalogue] : []),
    // A font that comes late has the whole page laid out again.
    ...fonts.map((href): HeadConfig => ["link", { rel: "preload", as: "font", crossorigin: "", href }]),
  ];
}

export default defineConfig({
  title: "Berth",

  // Pages come from two folders, web/site/ and docs/, so the source is the repository's root.
  srcDir: "../..",
  srcExclude: ["*.md", "!(docs|web)/**", "web/!(site)/**", "web/*.md"],
  rewrites: { "web/site/:page*": ":page*" },
  outDir: "../../build/site",
  cacheDir: "../../build/vitepress",
  vite: { publicDir: join(siteFolder, "public") },

  // The site uses the element as any other page does, and hosts it for them.
  transformHead: ({ siteData: { base }, page, assets }) => [
    ["script", { type: "module", async: "", src: `${base}embed/berth-sandbox.js` }],
    ["link", { rel: "icon", href: `${base}logo.svg` }],
    ...(/^(zh\/)?(docs\/|lessons\/index\.md)/.test(page) ? [] : preloads(base, assets, page.startsWith("zh/"))),
  ],
  buildEnd: ({ outDir }) => cp(embed, join(outDir, "embed"), { recursive: true }),
  vue: { template: { compilerOptions: { isCustomElement: (tag) => tag === "berth-sandbox" } } },

  // A lesson links to all the others, and fetching them would compete with its sandbox's start.
  router: { prefetchLinks: false },
  // To switch transitions off while it sets the theme, VitePress would work out every style twice more at each load.
  appearance: { disableTransition: false },

  // The default pair's comments are too faint to read.
  markdown: { theme: { light: "github-light-high-contrast", dark: "github-dark-default" } },

  locales: { root: locale("en"), zh: locale("zh") },
  themeConfig: {
    logo: { src: "/logo.svg", alt: "" },
    search: {
      provider: "local",
      options: {
        locales: { zh: searchLabels(translator("zh", "site")) },
        // @ts-expect-error: VitePress has two sets of types for markdown-it, which differ.
        _render: renderForSearch,
        // @ts-expect-error: on undefined VitePress splits the page itself, which its types leave out.
        miniSearch: { _splitIntoSections: generatedSections, options: { tokenize } },
      },
    },
  },
});
