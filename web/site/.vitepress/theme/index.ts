// Fixed weights: a browser derives each weight of a variable font anew, which slows a page's first layout.
import "@fontsource/geist-mono/latin-400.css";
import "@fontsource/geist-mono/latin-600.css";
import "@fontsource/inter/latin-400.css";
import "@fontsource/inter/latin-600.css";
import type { Theme } from "vitepress";
import DefaultTheme from "vitepress/theme-without-fonts";
import LandingPage from "./LandingPage.vue";
import LessonButton from "./LessonButton.vue";
import LessonGoals from "./LessonGoals.vue";
import LessonIndex from "./LessonIndex.vue";
import LessonOutput from "./LessonOutput.vue";
import LessonPage from "./LessonPage.vue";
import LessonStartBar from "./LessonStartBar.vue";
import LessonStepBar from "./LessonStepBar.vue";
import SandboxPage from "./SandboxPage.vue";
import SiteLayout from "./SiteLayout.vue";
import TranslationNote from "./TranslationNote.vue";
import "./styles/base.css";
import "./styles/challenge.css";
import "./styles/landing.css";
import "./styles/languages.css";
import "./styles/lesson.css";
import "./styles/step.css";

const components = {
  LandingPage,
  LessonButton,
  LessonGoals,
  LessonIndex,
  LessonOutput,
  LessonPage,
  LessonStartBar,
  LessonStepBar,
  SandboxPage,
  TranslationNote,
};

/** Hydration is one long task. Put off until a lull, it runs beside a sandbox's worker and not before it. */
async function letSandboxStart(): Promise<void> {
  if (!("requestIdleCallback" in globalThis) || !document.querySelector("berth-sandbox")) return;
  await new Promise((resolve) => requestIdleCallback(resolve, { timeout: 150 }));
}

export default {
  extends: DefaultTheme,
  Layout: SiteLayout,
  async enhanceApp({ app }) {
    for (const [name, component] of Object.entries(components)) app.component(name, component);
    await letSandboxStart();
  },
} satisfies Theme;
