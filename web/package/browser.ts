import { download, wasmUrl } from "../wasm.ts";
import type * as api from "./index.d.ts";
import { startSandbox } from "./sandbox.ts";

export const createSandbox: typeof api.createSandbox = async (options) =>
  startSandbox(await (await download(wasmUrl)).arrayBuffer(), options);
