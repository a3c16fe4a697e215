// What VitePress and the theme are told about one language.
import type { DefaultTheme } from "vitepress";
import { contents, manualGroups } from "./contents.ts";
import { type Language, languages, pathIn } from "./theme/languages.ts";
import type { Contents } from "./theme/script.ts";
import { type Translate, translator } from "./translation.ts";

export function locale(language: Language, translate = translator(language, "site")) {
  const own = contents(language, translate);
  const themeConfig: DefaultTheme.Config & Contents = { ...own, ...navigation(own), ...themeLabels(translate) };
  // With no label, the default theme leaves out its menu of languages, which would link to pages that are not translated.
  return { label: "", lang: languages[language].tag, description: own.phrases.tagline, themeConfig };
}

function navigation({ language, phrases }: Contents): DefaultTheme.Config {
  const item = (text: string, path: string) => ({ text, link: pathIn(language, path) });
  const section = (text: string, path: string) => ({ ...item(text, path), activeMatch: `^${pathIn(language, path)}` });
  const isEnglish = language === "en";
  return {
    nav: [
      section(phrases.lessons, "/lessons/"),
      item(phrases.sandbox, "/sandbox"),
      ...(isEnglish ? [] : [item(phrases.embedding, "/docs/embedding")]),
      section(phrases.manual, "/docs/"),
    ],
    sidebar: isEnglish ? [item(phrases.manual, "/docs/"), ...manualGroups()] : [],
  };
}

function themeLabels(translate: Translate): DefaultTheme.Config {
  return {
    outline: { label: translate("On this page") },
    darkModeSwitchLabel: translate("Appearance"),
    lightModeSwitchTitle: translate("Switch to light theme"),
    darkModeSwitchTitle: translate("Switch to dark theme"),
    returnToTopLabel: translate("Return to top"),
    skipToContentLabel: translate("Skip to content"),
  };
}

export function searchLabels(translate: Translate): DefaultTheme.LocalSearchOptions {
  const search = translate("Search");
  return {
    translations: {
      button: { buttonText: search, buttonAriaLabel: search },
      modal: {
        displayDetails: translate("Display detailed list"),
        resetButtonTitle: translate("Reset search"),
        backButtonTitle: translate("Close search"),
        noResultsText: translate("No results for"),
        footer: {
          selectText: translate("to select"),
          navigateText: translate("to navigate"),
          closeText: translate("to close"),
        },
      },
    },
  };
}
