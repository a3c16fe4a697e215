// The code blocks of the README, the manual and the landing page.
import { execFile } from "node:child_process";
import { cpSync, readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { folderWith } from "./ci/support.ts";
import { program, root } from "./paths.ts";

export interface Block {
  page: string;
  language: string;
  text: string;
}

const pagesIn = (folder: string) => readdirSync(join(root, folder)).filter((name) => name.endsWith(".md")).map((name) => `${folder}/${name}`);
export const pages = ["README.md", ...["docs", "web/site", "web/site/docs"].flatMap(pagesIn)];
export const read = (path: string) => readFileSync(join(root, path), "utf8");

export const blocks: Block[] = pages.flatMap((page) =>
  Array.from(read(page).matchAll(/^```(.*)\n([^]*?)^```$/gm), ([, language, text]) => ({ page, language, text })),
);

/** The one block of the page that is this one line, or else the one that contains it. */
export function blockWith(page: string, fragment: string): Block {
  const holders = blocks.filter((block) => block.page === page && block.text.includes(fragment));
  const whole = holders.filter(({ text }) => text.trim() === fragment);
  const found = whole.length > 0 ? whole : holders;
  if (found.length !== 1) throw new Error(`${found.length} blocks of ${page} have "${fragment}", and not one`);
  return found[0];
}

/**
 * The text of the block that a test is about to run. Give both arguments as plain strings: docs.test.ts reads these calls
 * from the source, to find the blocks that no test runs.
 */
export const example = (page: string, fragment: string) => blockWith(page, fragment).text;

/** A copy of docs/examples/, until the test ends. */
export function examplesFolder(): string {
  const folder = folderWith({});
  cpSync(join(root, "docs/examples"), folder, { recursive: true });
  return folder;
}

/** The folder is also the home, so the only kubeconfig is one that the test puts there. Its bin/ comes first on the PATH. */
export function environmentIn(folder: string, tools: string[] = []) {
  const folders = [join(folder, "bin"), ...[program, ...tools].filter(Boolean).map((tool) => dirname(tool))];
  return { HOME: folder, KUBECONFIG: join(folder, ".kube/config"), PATH: [...folders, process.env.PATH].join(":") };
}

/** Runs the lines with sh. The output has standard error mixed in. */
export function runIn(folder: string, lines: string, tools: string[] = []): Promise<{ status: number; output: string }> {
  return new Promise((resolve) => {
    execFile("sh", ["-c", `exec 2>&1\n${lines}`], { cwd: folder, env: environmentIn(folder, tools) }, (error, output) =>
      resolve({ status: error ? Number(error.code) : 0, output }),
    );
  });
}
