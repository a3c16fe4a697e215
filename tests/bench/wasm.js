// Usage: wasm.js FILE
// Prints the seconds that WebAssembly takes to load the file and place its pods, at best of three.
import { log } from "node:console";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { performance } from "node:perf_hooks";
import { argv } from "node:process";
import { runnerImport } from "vite";

/** Node 20 does not read TypeScript. */
const load = async (path) => (await runnerImport(join(import.meta.dirname, path))).module;
const { wasm } = await load("../paths.ts");
const { Core } = await load("../../web/core.ts");

const core = await Core.load(readFileSync(wasm));
const times = [1, 2, 3].map(() => {
  const start = performance.now();
  core.call({ op: "file", name: "file" }, readFileSync(argv[2]));
  const answer = core.call({ op: "schedule" });
  if (!(answer.placed > 0)) throw new Error(JSON.stringify(answer));
  return performance.now() - start;
});
log(Math.min(...times) / 1000);
