import "@fontsource-variable/geist-mono/index.css";
import type { Theme } from "vitepress";
import DefaultTheme from "vitepress/theme";
import LandingPage from "./LandingPage.vue";
import LessonGoal from "./LessonGoal.vue";
import LessonGoals from "./LessonGoals.vue";
import LessonOutput from "./LessonOutput.vue";
import LessonPage from "./LessonPage.vue";
import LessonStep from "./LessonStep.vue";
import "./styles/base.css";
import "./styles/landing.css";
import "./styles/lesson.css";
import "./styles/step.css";

const components = { LandingPage, LessonGoal, LessonGoals, LessonOutput, LessonPage, LessonStep };

export default {
  extends: DefaultTheme,
  enhanceApp({ app }) {
    for (const [name, component] of Object.entries(components)) app.component(name, component);
  },
} satisfies Theme;
