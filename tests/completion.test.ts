// Each shell runs the script that `berth completion` prints for it.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratch } from "./host/server.ts";
import { program } from "./paths.ts";

function run(shell: string, script: string, ...words: string[]): string {
  const cwd = scratch();
  writeFileSync(join(cwd, "cluster.yaml"), "");
  return execFileSync(shell, ["-c", script, ...words], { cwd, env: { HOME: cwd, TERM: "dumb", PATH: `${dirname(program)}:${process.env.PATH}` }, encoding: "utf8" });
}

/** zsh completes only at a terminal, so one zsh types the line into another, and then runs `echo` on what it became. */
const typeIntoZsh = `zmodload zsh/zpty; zpty z zsh -f -i
zpty -w z 'autoload -U compinit; compinit -u -D; source <(berth completion zsh); bindkey -e'
zpty -w z "$0"$'\\t\\C-a'"print -r -- BE''GIN "$'\\C-e'" E''ND"
zpty -r z out '*BEGIN*END*'; print -r -- "\${\${out##*BEGIN }%%END*}"`;

const inBash = 'source <(berth completion bash); COMP_WORDS=("$0" "$@"); COMP_CWORD=$#; _berth berth; echo "${COMPREPLY[@]}"';
const lastWord = (text: string) => text.trim().split(/\s+/).at(-1);

const shells: Record<string, (line: string) => string | undefined> = {
  bash: (line) => run("bash", inBash, ...line.split(" ")).trim(),
  zsh: (line) => lastWord(run("zsh", typeIntoZsh, line)),
  fish: (line) => run("fish", "berth completion fish | source; complete -C $argv[1]", line).trim(),
};

describe.each(Object.keys(shells))("%s", (shell) => {
  test.each([
    ["berth che", "check"],
    ["berth check --fail", "--fail-on"],
    ["berth check -o sa", "sarif"],
    ["berth what-if -f cluster.yaml sur", "survive"],
  ])("completes %s", (line, word) => {
    expect(shells[shell](line)).toBe(word);
  });
});

test.each(["zsh", "fish"])("%s completes a file where Berth has nothing to offer", (shell) => {
  expect(shells[shell]("berth check -f clu")).toBe("cluster.yaml");
});

test("bash completes a value after an equals sign, which it makes a word of its own", () => {
  expect(shells.bash("berth check --output = ya")).toBe("yaml");
});
