// The real tools that tests drive, which scripts/tool-path finds or installs.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { root } from "./paths.ts";

export type Tool = "kubectl" | "helm" | "kustomize" | "k9s";

/**
 * The path of `tool`. If there is none, this warns and gives "", for `test.skipIf(!path)`.
 * Call it at the top of a file, where an installation does not count against a test's time.
 */
export function toolPath(tool: Tool): string {
  const run = spawnSync(join(root, "scripts/tool-path"), [tool], { encoding: "utf8" });
  if (run.status === 0) return run.stdout.trim();
  const advice = `put it or micromamba on PATH, or set BERTH_${tool.toUpperCase()}`;
  process.stderr.write(`${run.stderr}SKIPPING the tests that need ${tool}, which was not found: ${advice}\n`);
  return "";
}
