// Plays every scenario in the native program and in WebAssembly. `berth run --update FILE` rewrites one.

import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startSandbox } from "../../web/package/sandbox.ts";
import { folderOf } from "../check-objects.ts";
import { program, wasm } from "../paths.ts";

const files = readdirSync(import.meta.dirname, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".txt"));
const read = (file: string) => readFileSync(join(import.meta.dirname, file), "utf8");

function run(scenario: string | Buffer, ...flags: string[]) {
  return spawnSync(program, ["run", "-", ...flags], { input: scenario, encoding: "utf8" });
}

async function playInWebAssembly(scenario: string): Promise<string> {
  return (await startSandbox(readFileSync(wasm))).play(scenario);
}

test.each(files)("%s prints what is recorded, and the same bytes in both builds", async (file) => {
  const checked = run(read(file), "--check");
  expect(checked.status, checked.stdout + checked.stderr).toBe(0);
  expect(await playInWebAssembly(read(file))).toBe(run(read(file)).stdout);
});

test("a scenario saved on Windows plays the same", async () => {
  const clean = read("conformance/drain.txt");
  const saved = `\ufeff${clean.replaceAll("\n", "\r\n")}`;
  expect(run(saved).stdout).toBe(clean);
  expect(run(Buffer.from(saved, "utf16le")).stdout).toBe(clean);
  expect(await playInWebAssembly(saved)).toBe(clean);
});

test("a check that fails shows the command and both outputs, and exits with 3", () => {
  const { status, stdout } = run("$ echo one\ntwo\n", "--check");
  expect(stdout).toBe("-:1: $ echo one\n- two\n+ one\n");
  expect(status).toBe(3);
});

test("--update rewrites its scenario, and no file beside it", () => {
  const { cwd, run: berth } = folderOf({ "echo.txt": "$ echo one\ntwo\n", "echo.txt.new": "mine" });
  expect(berth("run --update echo.txt").status).toBe(0);
  expect(readFileSync(join(cwd, "echo.txt"), "utf8")).toContain("$ echo one\none\n");
  expect(readFileSync(join(cwd, "echo.txt.new"), "utf8")).toBe("mine");
});
