import { lessonPages } from "../../.vitepress/lesson-page.ts";

export default { paths: () => lessonPages("zh") };
