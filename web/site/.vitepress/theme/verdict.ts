// An attempt at a challenge, in the page's words.
import type { Phrases } from "../phrases.ts";
import type { Attempt, Verdict } from "./attempt.ts";
import { fill } from "./fill.ts";
import type { Goal } from "./script.ts";

interface GoalRow extends Goal {
  state: "met" | "unmet" | "kept" | "broken";
  why?: string;
}

interface Summary {
  tone: "plain" | "solved" | "broken";
  /** For the bar above the sandbox on a small screen. */
  short: string;
  text: string;
}

/** `translations` has the lesson's own words: each goal, and the `otherwise` with which its reason may start. */
export function goalRows(goals: Goal[], { current, setAside }: Attempt, translations: Record<string, string>): GoalRow[] {
  const verdict = current ?? setAside?.verdict;
  const rows = verdict ? verdict.goals.map(rowOf) : goals.map((goal): GoalRow => ({ ...goal, state: "unmet" }));
  const translateStart = (text: string) => {
    const [english = "", translated = ""] = Object.entries(translations).find(([each]) => text.startsWith(each)) ?? [];
    return translated + text.slice(english.length).trimStart();
  };
  return rows.map((row) => ({ ...row, text: translations[row.text] ?? row.text, why: row.why && translateStart(row.why) }));
}

function rowOf({ text, always, met, why }: Verdict["goals"][number]): GoalRow {
  if (always) return { text, always, why, state: met ? "kept" : "broken" };
  return { text, always, why, state: met ? "met" : "unmet" };
}

export function summaryOf({ current, setAside }: Attempt, phrases: Phrases): Summary {
  const summary = (tone: Summary["tone"], state: string, advice: string) => ({
    tone,
    short: state,
    text: fill(phrases.summary, { state, advice }),
  });
  if (!current) {
    return setAside
      ? summary("plain", phrases.setAside, phrases.setAsideAdvice)
      : summary("plain", phrases.notStarted, phrases.notStartedAdvice);
  }
  const { goals, gaveUp, solved } = current;
  if (gaveUp) return summary("plain", phrases.gaveUp, phrases.gaveUpAdvice);
  if (solved) return summary("solved", phrases.solved, phrases.solvedAdvice);
  if (goals.some(({ always, met }) => always && !met)) return summary("broken", phrases.ruleBroken, phrases.ruleBrokenAdvice);
  const tally = fill(phrases.tally, { met: goals.filter(({ met }) => met).length, goals: goals.length });
  return summary("plain", tally, phrases.tallyAdvice);
}
