import { readdirSync } from "node:fs";
import { cp } from "node:fs/promises";
import { join } from "node:path";
import { type DefaultTheme, defineConfigWithTheme, type HeadConfig } from "vitepress";
import { contents, docsPages } from "./contents.ts";
import { siteFolder } from "./lessons.ts";
import type { Contents } from "./theme/script.ts";

const { lessons, tour } = contents();
const docs = docsPages();
const lessonLinks = lessons.map(({ text, link }) => ({ text, link }));

const embed = join(siteFolder, "../../build/embed");

/** For a page with a sandbox on its first screen, where the element would wait for the first layout. */
function preloads(base: string): HeadConfig[] {
  const address = (pattern: RegExp) => `${base}embed/${readdirSync(embed).find((name) => pattern.test(name)) ?? ""}`;
  return [
    ["link", { rel: "preload", as: "fetch", crossorigin: "", href: address(/\.wasm$/) }],
    ["link", { rel: "modulepreload", href: address(/^app-/) }],
  ];
}

export default defineConfigWithTheme<DefaultTheme.Config & Contents>({
  title: "Berth",
  description: "See where Kubernetes puts a pod, and why.",

  // Pages come from two folders, web/site/ and docs/, so the source is the repository's root.
  srcDir: "../..",
  srcExclude: ["*.md", "!(docs|web)/**", "web/!(site)/**", "web/*.md"],
  rewrites: { "web/site/:page*": ":page*" },
  outDir: "../../build/site",
  cacheDir: "../../build/vitepress",
  vite: { publicDir: join(siteFolder, "public") },

  // The site uses the element as any other page does, and hosts it for them.
  transformHead: ({ siteData: { base }, page }) => [
    ["script", { type: "module", src: `${base}embed/berth-sandbox.js` }],
    ["link", { rel: "icon", href: `${base}logo.svg` }],
    ...(page.startsWith("docs/") ? [] : preloads(base)),
  ],
  buildEnd: ({ outDir }) => cp(embed, join(outDir, "embed"), { recursive: true }),
  vue: { template: { compilerOptions: { isCustomElement: (tag) => tag === "berth-sandbox" } } },

  // The default pair's comments are too faint to read.
  markdown: { theme: { light: "github-light-high-contrast", dark: "github-dark-default" } },

  themeConfig: {
    lessons,
    tour,
    logo: { src: "/logo.svg", alt: "" },
    nav: [
      { text: "Lessons", items: lessonLinks, activeMatch: "^/lessons/" },
      { text: "Sandbox", link: "/sandbox" },
      { text: "Reference", link: docs[0]?.link ?? "/", activeMatch: "^/docs/" },
    ],
    sidebar: [
      { text: "Reference", items: docs },
      { text: "Lessons", items: lessonLinks },
    ],
    search: { provider: "local" },
  },
});
