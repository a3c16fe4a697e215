import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { type Block, readLessons, siteFolder, textsOf } from "../web/site/.vitepress/lessons.ts";
import { program } from "./paths.ts";

const scratch = mkdtempSync(join(tmpdir(), "berth-lessons-"));
afterAll(() => rmSync(scratch, { recursive: true }));

function expectUpToDate(file: string): void {
  const { stdout, stderr, status } = spawnSync(program, ["run", file, "--check"], { encoding: "utf8" });
  expect(status, stdout + stderr).toBe(0);
}

/** Whether the goal's command succeeds after the blocks have run. */
function isMet(goal: Block, after: Block[]): boolean {
  const file = join(scratch, "goal.scenario");
  const commands = [...after.flatMap(textsOf), `${textsOf(goal).join(" && ")} && echo met || echo unmet`];
  writeFileSync(file, commands.map((command) => `$ ${command}\n`).join(""));
  const { stdout } = spawnSync(program, ["run", file], { encoding: "utf8" });
  expect(stdout).toMatch(/^(un)?met\n$(?![^])/m);
  return stdout.endsWith("\nmet\n");
}

test("the landing page's commands print what is recorded", () => {
  expectUpToDate(join(siteFolder, "tour.scenario"));
});

describe.each(readLessons())("$title", ({ file, setup, challenge, solution, goals }) => {
  test("its commands print what is recorded", () => {
    expectUpToDate(file);
  });

  test("its challenge starts unsolved", () => {
    expect(goals.some((goal) => !isMet(goal, [setup, challenge]))).toBe(true);
  });

  test("its solution meets every goal", () => {
    expect(goals.filter((goal) => !isMet(goal, [setup, challenge, solution]))).toEqual([]);
  });
});
