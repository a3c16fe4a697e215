// A lesson is one scenario whose comments are its text. docs/lessons.md has the format.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Goal, Script } from "./theme/script.ts";

export interface Command {
  text: string;
  /** As recorded. */
  output: string;
}

/** Some Markdown, and the commands below it. */
export interface Block {
  tag?: string;
  text: string;
  commands: Command[];
}

export interface Lesson {
  file: string;
  /** The file's name without its extension, which its catalogues have too. */
  name: string;
  slug: string;
  title: string;
  summary: string;
  setup: Block;
  body: Block[];
  /** Its commands build the cluster. */
  challenge: Block;
  /** The command `challenge start`, which follows them and holds the goals. */
  start: string;
  hint: Block;
  solution: Block;
  goals: Goal[];
  /** The sentences with which the goals' reasons start. */
  otherwise: string[];
}

export const siteFolder = join(import.meta.dirname, "..");

const tags = ["setup", "fails", "challenge", "hint", "solution"];

/** It goes on past a line break that is escaped or quoted. */
const commandLine = String.raw`(?:[^'"\\\n]|\\[^]|'[^']*'|"[^"]*")*`;
const hereDocument = String.raw`(?<=<<'?EOF'?)\n[^]*?^EOF`;

/** A comment, or a command with its output. */
const piece = new RegExp(
  String.raw`^(?<comment>(?:#.*\n)+)|^\$ (?<text>${commandLine}(?:${hereDocument})?)\n(?<output>(?:\n*(?!\$ |#).+\n)*)`,
  "gm",
);

export function readBlocks(file: string): Block[] {
  const blocks: Block[] = [];
  for (const { groups: { comment, text = "", output = "" } = {} } of readFileSync(file, "utf8").matchAll(piece)) {
    if (comment) blocks.push(blockOf(comment));
    else blocks.at(-1)?.commands.push({ text, output: output.trimEnd() });
  }
  return blocks.slice(1); // The first gives the versions of the format and of Kubernetes.
}

function blockOf(comment: string): Block {
  const text = comment.replaceAll(/^# ?/gm, "");
  const [marker = "", tag] = /^\[(\w+)\]\s/.exec(text) ?? [];
  return { tag, text: text.slice(marker.length).trim(), commands: [] };
}

export function textsOf(block: Block): string[] {
  return block.commands.map(({ text }) => text);
}

/** The line that says which Kubernetes the file's commands were recorded on. */
export function versionLineOf(file: string): string {
  const [line] = /^# kubernetes: .*/m.exec(readFileSync(file, "utf8")) ?? [];
  if (!line) throw new Error(`${file} needs a line such as "# kubernetes: 1.36" below its first`);
  return line;
}

/** A block of `file` as a scenario for `<berth-sandbox>`. */
export function scenarioOf(file: string, block: Block): string {
  const exchanges = block.commands.map(({ text, output }) => `$ ${text}\n${output}`.trimEnd());
  return [versionLineOf(file), ...exchanges].join("\n");
}

export function stepsOf({ body }: Lesson): Block[] {
  return body.filter(({ commands }) => commands.length > 0);
}

export function scriptOf(lesson: Lesson): Script {
  return {
    scenario: scenarioOf(lesson.file, lesson.setup),
    setup: textsOf(lesson.setup),
    steps: stepsOf(lesson).map((block) => ({ commands: textsOf(block), fails: block.tag === "fails" })),
    challenge: [...textsOf(lesson.challenge), lesson.start],
    solution: textsOf(lesson.solution),
    goals: lesson.goals,
  };
}

/** In the order of the numbers that start their files' names. */
export function readLessons(): Lesson[] {
  const folder = join(siteFolder, "lessons");
  return readdirSync(folder)
    .sort()
    .flatMap((name) => {
      const slug = /^\d+-(.*)\.scenario$/.exec(name)?.[1];
      return slug ? [readLesson(join(folder, name), slug)] : [];
    });
}

function readLesson(file: string, slug: string): Lesson {
  const [heading, ...blocks] = readBlocks(file);
  const [, title, summary] = /^# (.*)\n\n([^]*)/.exec(heading?.text ?? "") ?? [];
  if (!title || !summary) throw new Error(`${file} does not start with a heading and a summary`);
  const first = (tag: string) => {
    const block = blocks.find((each) => each.tag === tag);
    if (!block) throw new Error(`${file} has no [${tag}] block`);
    return block;
  };
  const unknown = blocks.find(({ tag }) => tag !== undefined && !tags.includes(tag));
  if (unknown) throw new Error(`${file} has a [${unknown.tag ?? ""}] block, but the tags are ${tags.join(", ")}`);
  const challenge = first("challenge");
  const start = challenge.commands.at(-1)?.text;
  if (!start?.startsWith(`challenge start ${slug} `)) {
    throw new Error(`the [challenge] block of ${file} does not end with \`challenge start ${slug}\``);
  }
  return {
    file,
    name: basename(file, ".scenario"),
    slug,
    title,
    summary,
    setup: first("setup"),
    body: blocks.filter(({ tag }) => tag === undefined || tag === "fails"),
    challenge: { ...challenge, commands: challenge.commands.slice(0, -1) },
    start,
    hint: first("hint"),
    solution: first("solution"),
    goals: goalsOf(start),
    otherwise: Array.from(start.matchAll(/^ {2}otherwise: (.*)/gm), ([, text = ""]) => unquoted(text)),
  };
}

/** The page lists the goals before the core has read them. Each title is on one line, plain or in double quotes. */
function goalsOf(start: string): Goal[] {
  return Array.from(start.matchAll(/^- (goal|always): (.*)/gm), ([, kind, title = ""]) => ({
    text: unquoted(title),
    always: kind === "always",
  }));
}

function unquoted(text: string): string {
  return text.startsWith('"') ? (JSON.parse(text) as string) : text;
}
