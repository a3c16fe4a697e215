import { cp } from "node:fs/promises";
import { join } from "node:path";
import { defineConfig } from "vitepress";

export default defineConfig({
  title: "Berth",
  description: "See where Kubernetes puts a pod, and why.",

  // Pages come from two folders, web/site/ and docs/, so the source is the repository's root.
  srcDir: "../..",
  srcExclude: ["*.md", "!(docs|web)/**", "web/!(site)/**", "web/*.md"],
  rewrites: { "web/site/:page*": ":page*" },
  outDir: "../../build/site",
  cacheDir: "../../build/vitepress",

  // The site uses the element as any other page does, and hosts it for them.
  transformHead: ({ siteData }) => [["script", { type: "module", src: `${siteData.base}embed/berth-sandbox.js` }]],
  buildEnd: ({ outDir }) => cp(join(outDir, "../embed"), join(outDir, "embed"), { recursive: true }),
  vue: { template: { compilerOptions: { isCustomElement: (tag) => tag === "berth-sandbox" } } },

  themeConfig: {
    nav: [{ text: "Sandbox", link: "/sandbox" }, { text: "Contributing", link: "/docs/contributing" }],
  },
});
