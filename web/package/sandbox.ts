import { Core } from "../core.ts";
import { accepted, type Op, type Reply, type Request, type StartVersion } from "../protocol.ts";
import { resultOf } from "../result.ts";
import { checkVersion, versionToPlay } from "../versions.ts";
import { catalogueFor } from "../wording/catalogue.ts";
import type { Options, Result, Sandbox } from "./index.d.ts";

/** `createSandbox`, once the platform has supplied the WebAssembly. */
export async function startSandbox(wasm: ArrayBuffer | Uint8Array, options: Options = {}): Promise<Sandbox> {
  const { cluster, kubernetesVersion, lang = "en" } = options;
  checkVersion("kubernetesVersion", kubernetesVersion);
  const [core, catalogue] = await Promise.all([Core.load(wasm), catalogueFor(lang)]);
  const call = <Name extends Op>(op: Name, request: Request<Name>, payload?: Uint8Array): Reply<Name> =>
    accepted<Name>(core.call({ op, ...request }, payload));
  const bytes = typeof cluster === "string" ? new TextEncoder().encode(cluster) : cluster;
  let hasRun = false;

  function start(version: StartVersion): void {
    if (bytes) call("file", { name: "cluster" }, bytes);
    call("start", version);
    call("wording", { catalogue });
  }

  function run(text: string): Result {
    hasRun = true;
    return resultOf(call("run", { text }).exchanges);
  }

  function play(scenario: string): string {
    const own = call("versionOf", { scenario });
    if (!hasRun) start(versionToPlay(own, kubernetesVersion));
    else if (!own.pinsVersion) requireVersion(own.kubernetesVersion);
    hasRun = true;
    return call("play", { scenario }).scenario;
  }

  function requireVersion(stated: string): void {
    const present = call("view", { search: "", page: 0, events: false }).kubernetesVersion;
    if (present === stated) return;
    throw new Error(`The scenario is for Kubernetes ${stated}, but this sandbox runs ${present}. Play it in a new one.`);
  }

  start({ kubernetesVersion });
  return {
    run: (text) => promised(() => run(text)),
    query: (text) => promised(() => resultOf(call("query", { text }).exchanges)),
    play: (scenario) => promised(() => play(scenario)),
  };
}

/** Runs `task` at once, so that calls keep their order. What it throws becomes a rejection. */
function promised<Value>(task: () => Value): Promise<Value> {
  return new Promise((resolve) => {
    resolve(task());
  });
}
