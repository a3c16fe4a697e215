// Runs the commands that the README and the manual show. `UPDATE_DOCS=1` writes their output into the pages.
import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { program, root } from "./paths.ts";
import { toolPath } from "./tools.ts";

const helm = toolPath("helm");
const pages = ["README.md", ...readdirSync(join(root, "docs")).map((name) => `docs/${name}`)].filter((name) => name.endsWith(".md"));
const read = (page: string) => readFileSync(join(root, page), "utf8");
const blocks = (page: string, language: string) =>
  [...read(page).matchAll(/^```(\w*)\n([^]*?)^```$/gm)].filter((block) => block[1] === language).map((block) => block[2]);

function transcriptOf(block: string): string {
  const env = { PATH: [dirname(program), dirname(helm), process.env.PATH].join(":") };
  const run = (line: string) => spawnSync("sh", ["-c", `${line.slice(2)} 2>&1`], { cwd: join(root, "docs/examples"), env, encoding: "utf8" });
  return block.split("\n").filter((line) => line.startsWith("$ ")).map((line) => `${line}\n${run(line).stdout}`).join("");
}

const canRun = (page: string) => blocks(page, "console").length > 0 && (helm !== "" || page !== "docs/ci.md");

test.each(pages.filter(canRun))("%s shows what its commands print", (page) => {
  for (const block of process.env.UPDATE_DOCS ? blocks(page, "console") : []) {
    writeFileSync(join(root, page), read(page).replace(block, () => transcriptOf(block)));
  }
  for (const block of blocks(page, "console")) expect(block).toBe(transcriptOf(block));
});

test("the shell's page shows what the shell prints", () => {
  const scenarios = blocks("docs/shell.md", "");
  expect(scenarios.length).toBeGreaterThan(0);
  for (const input of scenarios) expect(spawnSync(program, ["run", "-", "--kubernetes-version=1.36"], { input, encoding: "utf8" }).stdout).toBe(input);
});

test("commands that need a server or a host use only flags that exist", () => {
  const text = pages.flatMap((page) => blocks(page, "sh")).join("").replaceAll("\\\n", " ");
  const commands = [...text.matchAll(/(?:^|[ /])berth ([a-z][a-z-]*)([^\n|#&>]*)/gm)];
  expect(commands.length).toBeGreaterThan(0);
  for (const [line, command, rest] of commands) {
    const help = spawnSync(program, [command, "--help"], { encoding: "utf8" }).stdout;
    expect(help, line).toContain(`berth ${command}`);
    for (const [flag] of rest.matchAll(/(?<= )--?[a-z][a-z-]*/g)) expect(help, line).toContain(flag);
  }
});
