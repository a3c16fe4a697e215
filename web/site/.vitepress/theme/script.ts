// What the build hands to the pages.
import type { Phrases } from "../phrases.ts";
import type { Language } from "./languages.ts";

export interface Entry {
  text: string;
  link: string;
}

export interface Contents {
  language: Language;
  phrases: Phrases;
  lessons: (Entry & { slug: string; summary: string })[];
  tour: { setup: string; tries: { text: string; commands: string[] }[] };
}

/** The commands of one lesson. */
export interface Script {
  /** The setup with its output, for the element's `<pre>`. */
  scenario: string;
  setup: string[];
  steps: Step[];
  /** The last command is `challenge start`. */
  challenge: string[];
  solution: string[];
  goals: Goal[];
}

export interface Step {
  commands: string[];
  /** The step shows a refusal: its last command is meant to fail. */
  fails: boolean;
}

export interface Goal {
  /** Plain text, with code between backticks. */
  text: string;
  /** It must hold throughout, and not only at the end. */
  always: boolean;
}
