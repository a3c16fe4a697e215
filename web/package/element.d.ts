import type { Exchange, Result } from "./index.js";

export interface BerthSandboxEventMap extends HTMLElementEventMap {
  /** A command has run, whether it was typed, clicked or passed to `run`. */
  "berth-command": CustomEvent<Exchange>;
  /** The cluster has been replaced: by a reset, a dropped file or a link. */
  "berth-reset": Event;
}

/** `<berth-sandbox>`. Using any of its members starts it, even off the screen. */
export interface BerthSandboxElement extends HTMLElement {
  /** Resolves once the scenario has played. It rejects if the sandbox cannot be loaded. */
  readonly ready: Promise<void>;
  /** Runs one command or several in the terminal. The result has all their output, and the last one's status. */
  run(command: string): Promise<Result>;
  /** As `run`, but unseen, and on a copy of the cluster that is then thrown away. */
  query(command: string): Promise<Result>;
  /** Goes back to the start. */
  reset(): Promise<void>;

  addEventListener<Type extends keyof BerthSandboxEventMap>(
    type: Type,
    listener: (event: BerthSandboxEventMap[Type]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | AddEventListenerOptions,
  ): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "berth-sandbox": BerthSandboxElement;
  }
}
