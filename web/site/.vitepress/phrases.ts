// The words of the site's own buttons and labels. `{name}` stands for a value that the page fills in.
import type { Translate } from "./translation.ts";

const english = {
  tagline: "See where Kubernetes puts a pod, and why.",
  translationNote: "A language model translated this page from English. Where the two differ, the English holds.",

  lessons: "Lessons",
  sandbox: "Sandbox",
  embedding: "Embedding",
  manual: "Manual",

  headline: "See where Kubernetes puts a pod, ",
  headlineEnd: "and why.",
  pitch: "A cluster in your browser that schedules as Kubernetes 1.31 to 1.37 do. No server, no account, nothing uploaded.",
  startLessons: "Start the lessons",
  openSandbox: "Open the sandbox",
  getProgram: "Get the program",
  tries: "Things to try",
  triesLead: "This cluster is live. Click a pod, or try:",
  learn: "Learn scheduling by doing it",
  learnLead: "Each lesson is a few minutes of steps that run on a click, and ends in a broken cluster to mend.",
  work: "Then take it to work",
  workLead: "The same core runs in a page, in a terminal and on a host.",
  lessonsLead:
    "Each is a few minutes of steps that run on a click, and ends in a broken cluster to mend. They need only this browser.",

  lessonNumber: "Lesson {number}",
  allLessons: "All lessons",
  solvedLesson: "{title}, solved",
  next: "Next",
  afterLessons: "Try your own manifests",
  afterLessonsLead: "The sandbox takes any YAML, or a dump of a whole cluster.",
  raise: "Show more of the sandbox",
  lower: "Back to the lesson",

  step: "Step {step} of {steps}",
  stepFailed: "did not go as written. Run again starts the lesson over.",
  run: "Run",
  runAgain: "Run again",
  copy: "Copy",
  copied: "Copied",

  given: "The cluster that you are given",
  start: "Start",
  startAgain: "Start again",
  continue: "Continue",
  hint: "Hint",
  solution: "Solution",
  solving: "From the start of the challenge",
  solve: "Solve",

  goals: "Goals",
  throughout: "Throughout",
  met: "Met",
  unmet: "Not met",
  kept: "Kept so far",
  broken: "Broken",
  summary: "{state}. {advice}",
  notStarted: "Press Start, then work in the sandbox",
  notStartedAdvice: "Any way that meets the goals counts.",
  setAside: "Your attempt is set aside",
  setAsideAdvice: "Press Continue to take it up where you left it.",
  gaveUp: "This is the lesson's solution",
  gaveUpAdvice: "Start again to solve it yourself.",
  solved: "Solved",
  solvedAdvice: "Well done.",
  ruleBroken: "A rule is broken",
  ruleBrokenAdvice: "Type undo until that command is taken back, or start again.",
  tally: "{met} of {goals} goals met",
  tallyAdvice: "Each command is checked as you go.",
};

export type Phrases = typeof english;

export function phrasesIn(translate: Translate): Phrases {
  return Object.fromEntries(Object.entries(english).map(([key, text]) => [key, translate(text)])) as Phrases;
}
