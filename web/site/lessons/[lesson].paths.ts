// Turns each lesson into a page: its Markdown, and the script that the page's buttons run.
import { type Block, type Lesson, readLessons, scenarioOf, textsOf } from "../.vitepress/lessons.ts";
import type { Script } from "../.vitepress/theme/script.ts";

export default {
  paths: () =>
    readLessons().map((lesson) => ({
      params: { lesson: lesson.slug, script: script(lesson) },
      content: markdown(lesson),
    })),
};

function stepsOf({ body, challenge, solution }: Lesson): Block[] {
  return [...body.filter(({ commands }) => commands.length > 0), challenge, solution];
}

function script(lesson: Lesson): Script {
  return {
    setup: scenarioOf(lesson.setup),
    steps: stepsOf(lesson).map(textsOf),
    goals: lesson.goals.map((goal) => textsOf(goal).join(" && ")),
  };
}

function markdown(lesson: Lesson): string {
  const { title, summary, body, challenge, hint, solution, goals } = lesson;
  const passage = (block: Block) => [block.text, ...step(block, lesson)];
  const goalList = goals.flatMap(({ text }, index) => within("LessonGoal", ` :index="${index}"`, [text]));
  return [
    `# ${title}`,
    summary,
    ...body.flatMap(passage),
    ...within("section", ' class="challenge"', [
      ...passage(challenge).map((text, index) => (index === 0 ? `## Challenge: ${text}` : text)),
      ...within("LessonGoals", "", goalList),
      ...within("details", "", ["<summary>Hint</summary>", hint.text]),
      ...within("details", "", ["<summary>Solution</summary>", ...passage(solution)]),
    ]),
  ].join("\n\n");
}

/** The fences stay out of any component, where Vue would have to hydrate each of their words. */
function step(block: Block, lesson: Lesson): string[] {
  if (block.commands.length === 0) return [];
  const index = stepsOf(lesson).indexOf(block);
  const { caption, action } = wordsFor(block, lesson);
  return within("div", ` class="step" role="group" aria-label="${caption}"`, [
    ...block.commands.flatMap(({ text }, at) => [...fences(text), `<LessonOutput :step="${index}" :at="${at}" />`]),
    `<LessonStepBar :index="${index}" caption="${caption}" action="${action}" />`,
  ]);
}

function wordsFor(block: Block, lesson: Lesson): { caption: string; action: string } {
  if (block === lesson.challenge) return { caption: "The cluster that you are given", action: "Start" };
  if (block === lesson.solution) return { caption: "From the start of the challenge", action: "Solve" };
  const steps = stepsOf(lesson).slice(0, -2);
  return { caption: `Step ${steps.indexOf(block) + 1} of ${steps.length}`, action: "Run" };
}

/** A here-document gets a fence of its own, to be coloured and copied as YAML. */
function fences(command: string): string[] {
  const [, line = command, document] = /^([^]*?) <<EOF\n([^]*)\nEOF$/.exec(command) ?? [];
  const fence = (language: string, code: string) => ["```" + language, code, "```"].join("\n");
  return [fence("bash", line), ...(document ? [fence("yaml", document)] : [])];
}

function within(tag: string, attributes: string, content: string[]): string[] {
  return [`<${tag}${attributes}>`, ...content, `</${tag}>`];
}
