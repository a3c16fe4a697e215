import type { Moment } from "../../answers.ts";
import { type Changes, changesAt, type Milestone, milestonesOf } from "./timeline.ts";

/** However long a timeline is, it plays in no more steps than this. */
const mostSteps = 40;
const stepMilliseconds = { least: 300, most: 900, all: 7000 };

/** Where a reader is in a what-if's timeline. */
export class Playback {
  readonly milestones: Milestone[];
  /** The time of the last moment, in whole seconds. */
  readonly end: number;
  /** Absent while the picture shows the present. */
  shown?: { seconds: number; changes: Changes };

  readonly #timeline: Moment[];
  readonly #draw: () => void;
  #timer?: ReturnType<typeof setInterval>;

  constructor(timeline: Moment[], draw: () => void) {
    this.#timeline = timeline;
    this.#draw = draw;
    this.milestones = milestonesOf(timeline);
    this.end = Math.max(1, Math.ceil(timeline.at(-1)?.seconds ?? 0));
  }

  get isPlaying(): boolean {
    return this.#timer !== undefined;
  }

  /** Pauses there, or with no time goes back to the present. */
  seek(seconds?: number): void {
    this.#stop();
    this.#show(seconds);
  }

  /** It goes from one thing that happens to the next, since most of a timeline is waiting. */
  toggle(): void {
    if (this.isPlaying) {
      this.seek(this.shown?.seconds);
      return;
    }
    const from = this.shown && this.shown.seconds < this.end ? this.shown.seconds : -1;
    const times = [...new Set([0, ...this.milestones.map(({ seconds }) => Math.ceil(seconds)), this.end])];
    const stride = Math.ceil(times.length / mostSteps);
    const steps = times.filter((time, at) => time > from && (at % stride === 0 || time === this.end));
    const advance = () => {
      if (steps.length <= 1) this.#stop();
      this.#show(steps.shift());
    };
    const { least, most, all } = stepMilliseconds;
    this.#timer = setInterval(advance, Math.min(most, Math.max(least, all / steps.length)));
    advance();
  }

  #stop(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  #show(seconds?: number): void {
    this.shown = seconds === undefined ? undefined : { seconds, changes: changesAt(this.#timeline, seconds) };
    this.#draw();
  }
}
