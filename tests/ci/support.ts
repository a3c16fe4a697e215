// A small repository with a snapshot and some changes, as a CI job would find it.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { stringify } from "yaml";
import { deployment, zonalNodes } from "../check-objects.ts";
import { container, stream } from "../objects.ts";

/** Writes the files into a new folder, which lasts until the test ends. */
export function folderWith(files: Record<string, string>): string {
  const folder = mkdtempSync(join(tmpdir(), "berth-ci-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/** Three nodes of 4 cpus, in three zones. */
export const nodes = stream(...zonalNodes);

/** The Deployment `web`, with two pods of this size. */
export const web = (cpu: string) => stringify(deployment("web", 2, { containers: [container("web", cpu)] }));
