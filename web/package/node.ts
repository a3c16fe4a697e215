/// <reference types="node" />
import { readFile } from "node:fs/promises";
import { wasmUrl } from "../wasm.ts";
import type * as api from "./index.d.ts";
import { startSandbox } from "./sandbox.ts";

export const createSandbox: typeof api.createSandbox = async (options) =>
  startSandbox(await readFile(new URL(wasmUrl)), options);
