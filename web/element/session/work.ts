import type { Gap } from "../../explanation.ts";
import type { HistoryEntry } from "../../package/element.d.ts";
import type { Exchange, Result } from "../../package/index.d.ts";
import type { Language } from "../../wording/catalogue.ts";
import { isSameVersion, type Version } from "./version.ts";

/** All that it takes to make a cluster again, since the core is deterministic. */
export interface Work {
  /** The user's own cluster. With none, the page's is used. */
  files: File[];
  steps: Step[];
  version: Version;
  /** The files mirror a real cluster, and no command may change it. */
  readOnly?: boolean;
}

export interface Step extends Marks {
  command: string;
  /** What a question printed. It changed nothing, so a replay in the same language shows this and does not ask again. */
  answer?: Result & { gaps?: Gap[]; language?: Language };
}

/** What stays with a command for as long as it is in the history. */
export interface Marks {
  /** Absent for what the reader typed, clicked or pasted. */
  by?: "page" | "clock";
  /** The host page's own word for the command. */
  tag?: string;
  /** `undo` stops here. */
  sealed?: boolean;
}

/** A command, and whether it takes the place of the last one. */
export interface Turn {
  step: Step;
  replacesLast?: boolean;
}

/** A command that has run. */
export interface Entry extends Exchange, Marks {
  question?: boolean;
  gaps?: Gap[];
  /** The language that it ran in. English if absent. */
  language?: Language;
}

/** A longer answer would slow every save, so its question is asked again. */
const longestKeptAnswer = 1 << 18;

export function stepsOf(entries: Entry[]): Step[] {
  return entries.map(({ command, by, tag, sealed, question, output, status, gaps, language }, index) => {
    // A question does set the exit status, which the next command may read.
    const isStatusRead = /\$\{?\?/.test(entries[index + 1]?.command ?? "");
    const keepsAnswer = question && !sealed && !isStatusRead && output.length <= longestKeptAnswer;
    return { command, by, tag, sealed, answer: keepsAnswer ? { output, status, gaps, language } : undefined };
  });
}

/** Whether `work` has all that `part` has, and perhaps more commands after it. */
export function continues(work: Work, part: Work): boolean {
  const hasSameFiles =
    work.files.length === part.files.length && work.files.every((file, at) => file === part.files[at]);
  const startsAlike = hasSameFiles && isSameVersion(work.version, part.version);
  return startsAlike && part.steps.every(({ command }, at) => command === work.steps[at]?.command);
}

export function isSameWork(left: Work, right: Work): boolean {
  return left.steps.length === right.steps.length && continues(left, right);
}

/** An entry as the host page sees it. */
export function publicly({ command, output, status, tag, sealed }: Entry): HistoryEntry {
  return { command, output, status, ...(tag !== undefined && { tag }), ...(sealed && { sealed }) };
}
