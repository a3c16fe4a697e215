// A lesson is one scenario whose comments are its text. docs/lessons.md has the format.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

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
  slug: string;
  title: string;
  summary: string;
  setup: Block;
  body: Block[];
  challenge: Block;
  hint: Block;
  solution: Block;
  goals: Block[];
}

export const siteFolder = join(import.meta.dirname, "..");

/** A comment, or a command with its continued lines, its here-document and its output. */
const piece =
  /^(?<comment>(?:#.*\n)+)|^\$ (?<text>(?:.*\\\n)*(?:.*<<EOF\n[^]*?^EOF|.*))\n(?<output>(?:\n*(?!\$ |#).+\n)*)/gm;

export function readBlocks(file: string): Block[] {
  const blocks: Block[] = [];
  for (const { groups: { comment, text = "", output = "" } = {} } of readFileSync(file, "utf8").matchAll(piece)) {
    if (comment) blocks.push(blockOf(comment));
    else blocks.at(-1)?.commands.push({ text, output: output.trimEnd() });
  }
  return blocks.slice(1); // The first is the format's version.
}

function blockOf(comment: string): Block {
  const text = comment.replaceAll(/^# ?/gm, "");
  const [marker = "", tag] = /^\[(\w+)\]\s/.exec(text) ?? [];
  return { tag, text: text.slice(marker.length).trim(), commands: [] };
}

export function textsOf(block: Block): string[] {
  return block.commands.map(({ text }) => text);
}

/** The block as a scenario for `<berth-sandbox>`. */
export function scenarioOf(block: Block): string {
  return block.commands.map(({ text, output }) => `$ ${text}\n${output}`.trimEnd()).join("\n");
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
  const tagged = (wanted: string | undefined) => blocks.filter(({ tag }) => tag === wanted);
  const first = (tag: string) => {
    const [block] = tagged(tag);
    if (!block) throw new Error(`${file} has no [${tag}] block`);
    return block;
  };
  return {
    file,
    slug,
    title,
    summary,
    setup: first("setup"),
    body: tagged(undefined),
    challenge: first("challenge"),
    hint: first("hint"),
    solution: first("solution"),
    goals: tagged("goal"),
  };
}
