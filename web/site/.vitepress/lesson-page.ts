// Turns each lesson into a page: its Markdown, and the script that the page's buttons run.
import { type Block, type Lesson, readLessons, scriptOf, stepsOf } from "./lessons.ts";
import { type Phrases, phrasesIn } from "./phrases.ts";
import { fill } from "./theme/fill.ts";
import type { Language } from "./theme/languages.ts";
import { type Translate, translateMarkdown, translator } from "./translation.ts";

export function lessonPages(language: Language) {
  const phrases = phrasesIn(translator(language, "site"));
  return readLessons().map((lesson) => lessonPage(lesson, translator(language, lesson.name), phrases));
}

export function lessonPage(lesson: Lesson, translate: Translate, phrases: Phrases) {
  return {
    content: markdown(lesson, (text) => translateMarkdown(text, translate), phrases),
    params: { lesson: lesson.slug, script: scriptOf(lesson), goalTexts: goalTexts(lesson, translate) },
  };
}

/** The goals are part of a command, which is the same in every language. So the page translates them as it shows them. */
function goalTexts({ goals, otherwise }: Lesson, translate: Translate): Record<string, string> {
  const pairs = [...goals.map(({ text }) => text), ...otherwise].map((text) => [text, translate(text)] as const);
  return Object.fromEntries(pairs.filter(([english, translated]) => english !== translated));
}

export function challengeText({ challenge }: Lesson): string {
  return `## Challenge: ${challenge.text}`;
}

function markdown(lesson: Lesson, prose: (markdown: string) => string, phrases: Phrases): string {
  const { title, summary, body, challenge, hint, solution } = lesson;
  const steps = stepsOf(lesson);
  const solveButton = `<LessonButton action="solve">${phrases.solve}</LessonButton>`;
  const solveBar = `<div class="step-bar"><span>${phrases.solving}</span>${solveButton}</div>`;
  return [
    prose(`# ${title}\n\n${summary}`),
    ...body.flatMap((block) => [prose(block.text), ...(steps.includes(block) ? step(block, steps, phrases) : [])]),
    ...within("section", ' class="challenge"', [
      prose(challengeText(lesson)),
      ...box(phrases.given, [...fencesOf(challenge), "<LessonStartBar />"]),
      "<LessonGoals />",
      ...within("details", "", [`<summary>${phrases.hint}</summary>`, prose(hint.text)]),
      ...within("details", "", [
        `<summary>${phrases.solution}</summary>`,
        prose(solution.text),
        ...box(phrases.solving, [...fencesOf(solution), solveBar]),
      ]),
    ]),
  ].join("\n\n");
}

/** The fences stay out of any component, where Vue would have to hydrate each of their words. */
function step(block: Block, steps: Block[], phrases: Phrases): string[] {
  const index = steps.indexOf(block);
  const caption = fill(phrases.step, { step: index + 1, steps: steps.length });
  return box(caption, [
    ...block.commands.flatMap(({ text }, at) => [...fences(text), `<LessonOutput :step="${index}" :at="${at}" />`]),
    `<LessonStepBar :index="${index}" caption="${caption}" />`,
  ]);
}

function box(caption: string, content: string[]): string[] {
  return within("div", ` class="step" role="group" aria-label="${caption}"`, content);
}

function fencesOf(block: Block): string[] {
  return block.commands.flatMap(({ text }) => fences(text));
}

/** A here-document gets a fence of its own, to be coloured and copied as YAML. Together the fences are the whole command. */
function fences(command: string): string[] {
  const fence = (language: string, code: string) => ["```" + language, code, "```"].join("\n");
  const [, line, document] = /^([^]*? <<'?EOF'?)\n([^]*)\nEOF$/.exec(command) ?? [];
  if (!line || !document) return [fence("bash", command)];
  return [fence("bash", line), fence("yaml", document), fence("text", "EOF")];
}

function within(tag: string, attributes: string, content: string[]): string[] {
  return [`<${tag}${attributes}>`, ...content, `</${tag}>`];
}
