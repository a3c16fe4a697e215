// What the build hands to the pages.

export interface Entry {
  text: string;
  link: string;
}

export interface Contents {
  lessons: (Entry & { slug: string; summary: string })[];
  tour: { setup: string; tries: { text: string; commands: string[] }[] };
}

/** The commands of one lesson. */
export interface Script {
  /** A scenario. */
  setup: string;
  /** The last two set the challenge up and solve it. */
  steps: string[][];
  /** Each succeeds on a cluster that meets its goal. */
  goals: string[];
}
