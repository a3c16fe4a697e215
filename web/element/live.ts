// The live view: a read-only mirror of the cluster that `berth sandbox --kubeconfig` serves beside the page.
import { replaceQuietly, tellOpened } from "./opening.ts";
import { inferred } from "./session/version.ts";
import type { Live, Workbench } from "./workbench.ts";

const fileName = "live cluster";
const noObjects = '{"apiVersion": "v1", "kind": "List", "items": []}';
/** Between two requests, in milliseconds. */
const shortestPause = 1000;

/** The token in the page's address, if it asks for the live view. */
export function liveToken(): string | undefined {
  return /^#live=([\w.~-]+)$/.exec(location.hash)?.[1];
}

export class LiveFeed implements Live {
  status: Live["status"] = { state: "connecting" };

  readonly #bench: Workbench;
  #token: string;
  #latest = new File([noObjects], fileName);
  #tag?: string;
  #isPolling = false;

  constructor(bench: Workbench, token: string) {
    this.#bench = bench;
    this.#token = token;
  }

  async watch(): Promise<void> {
    this.#token = liveToken() ?? this.#token;
    history.replaceState(history.state, "", `#live=${this.#token}`);
    await replaceQuietly(this.#bench, { files: [this.#latest], steps: [], version: inferred, readOnly: true });
    if (!this.#isPolling) this.#bench.attempt(this.#follow());
  }

  async fork(): Promise<void> {
    await replaceQuietly(this.#bench, { files: [this.#latest], steps: [], version: inferred });
    tellOpened(this.#bench, (strings) => strings.forked);
  }

  async #follow(): Promise<void> {
    const bench = this.#bench;
    this.#isPolling = true;
    while (bench.session.readOnly && bench.host.isConnected) {
      const start = performance.now();
      if (!document.hidden) await this.#poll();
      // A cluster that is slow to load is loaded seldom, so that the worker has time for the user's questions.
      await new Promise((resolve) => setTimeout(resolve, Math.max(shortestPause, 3 * (performance.now() - start))));
    }
    this.#isPolling = false;
  }

  async #poll(): Promise<void> {
    try {
      await this.#update();
      this.status = { state: "current" };
    } catch (error) {
      this.status = { state: "stale", cause: error instanceof Error ? error.message : String(error) };
    }
    this.#bench.draw();
  }

  async #update(): Promise<void> {
    const { session, strings } = this.#bench;
    const headers = { Authorization: `Bearer ${this.#token}`, ...(this.#tag && { "If-None-Match": this.#tag }) };
    const response = await fetch("/live/cluster", { headers, cache: "no-store" }).catch(() => {
      throw new Error(strings.liveGone);
    });
    if (response.status === 304) return;
    if ([401, 403].includes(response.status)) throw new Error(strings.liveRefused);
    if (response.status === 503) throw new Error(await response.text());
    if (!response.ok) throw new Error(`${strings.liveGone} (HTTP ${response.status})`);

    const file = new File([await response.blob()], fileName);
    await session.refresh(file);
    this.#latest = file;
    this.#bench.changes++;
    this.#tag = response.headers.get("ETag") ?? undefined;
    await this.#bench.look();
  }
}
