import { accepted, type Op, type Reply, type Request } from "../../protocol.ts";
import type { Call, Report } from "./worker.ts";
// Inline, because a page may start a worker only from its own origin or from a blob.
import CoreWorker from "./worker.ts?worker&inline";

/** The core, in a worker of its own. */
export class Engine {
  onProgress?: (fraction: number) => void;
  onFailure?: (error: Error) => void;

  readonly #worker = new CoreWorker({ name: "berth" });
  readonly #waiting: { resolve: (reply: unknown) => void; reject: (error: Error) => void }[] = [];
  #ended?: Error;

  constructor(wasm: ArrayBuffer) {
    this.#worker.onmessage = ({ data }: MessageEvent<Report>) => {
      if ("reply" in data) this.#waiting.shift()?.resolve(JSON.parse(data.reply));
      else if ("progress" in data) this.onProgress?.(data.progress);
      else this.#fail(data.failure);
    };
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#fail(event.message || "The worker cannot start. The page's security policy must allow worker-src blob:.");
    };
    this.#worker.postMessage(wasm);
  }

  get ended(): boolean {
    return this.#ended !== undefined;
  }

  async call<Name extends Op>(op: Name, request: Request<Name>, file?: Blob): Promise<Reply<Name>> {
    if (this.#ended) throw this.#ended;
    this.#worker.postMessage({ request: { op, ...request }, file } satisfies Call);
    return accepted<Name>(await new Promise((resolve, reject) => this.#waiting.push({ resolve, reject })));
  }

  /** Stops the worker in the middle of whatever it does. Calls then reject with `reason`. */
  end(reason: Error = new DOMException("The sandbox was stopped.", "AbortError")): void {
    this.#ended ??= reason;
    this.#worker.terminate();
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
  }

  #fail(message: string): void {
    if (this.#ended) return;
    const error = new Error(message);
    this.end(error);
    this.onFailure?.(error);
  }
}

/** Whether a call failed only because its engine was ended. */
export function isCancel(error: unknown): boolean {
  return error instanceof Error && error.name === "AbortError";
}
