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

  themeConfig: {
    nav: [{ text: "Contributing", link: "/docs/contributing" }],
  },
});
