import { pageIn, translatedPages } from "../.vitepress/pages.ts";

export default {
  paths: () => translatedPages.map((page) => ({ params: { page: page.path }, content: pageIn("zh", page) })),
};
