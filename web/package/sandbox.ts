import { Core } from "../core.ts";
import { accepted, type Op, type Reply, type Request } from "../protocol.ts";
import { resultOf } from "../result.ts";
import type { Options, Sandbox } from "./index.d.ts";

/** `createSandbox`, once the platform has supplied the WebAssembly. */
export async function startSandbox(wasm: ArrayBuffer | Uint8Array, { cluster }: Options = {}): Promise<Sandbox> {
  const core = await Core.load(wasm);
  const call = <Name extends Op>(op: Name, request: Request<Name>, payload?: Uint8Array) =>
    new Promise<Reply<Name>>((resolve) => {
      resolve(accepted<Name>(core.call({ op, ...request }, payload)));
    });

  if (cluster !== undefined) {
    await call("file", { name: "cluster" }, typeof cluster === "string" ? new TextEncoder().encode(cluster) : cluster);
  }
  await call("start", {});
  return {
    run: async (text) => resultOf((await call("run", { text })).exchanges),
    query: async (text) => resultOf((await call("query", { text })).exchanges),
    play: async (scenario) => (await call("play", { scenario })).scenario,
  };
}
