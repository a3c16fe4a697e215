// Runs the examples of the README and the manual. `UPDATE_DOCS=1` writes the output of transcripts into the pages.
// Those that need a server, a browser or a CI runner are in host/docs.test.ts, browser/ and ci/jobs.test.ts.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { readBlocks, textsOf } from "../web/site/.vitepress/lessons.ts";
import { anchorOf } from "../web/site/.vitepress/translation.ts";
import { folderWith } from "./ci/support.ts";
import { type Block, blocks, blockWith, example, examplesFolder, pages, read, runIn } from "./examples.ts";
import { program, root } from "./paths.ts";
import { toolPath } from "./tools.ts";

const helm = toolPath("helm");

/** Blocks that `make host-test` or `make conformance` reads from the page and runs: the page, a fragment, and the script. */
const runByScripts = [
  ["docs/agent.md", "beside-kubelet-rbac.yaml", "tests/host/agent_kubernetes.py"],
  ["docs/agent.md", "kubectl delete", "tests/host/agent_fleet.py"],
  ["docs/cluster.md", "get ns,", "tests/conformance/forbidden.py"],
];

/** Blocks that no test runs as they are written: the page, a fragment, and why. */
const notRun = [
  ["README.md", "make release", "It builds, and installs as root. host/release.py unpacks and runs the tarball."],
  ["README.md", "make test", "It runs this test."],
  ["web/site/index.md", "make native", "`make test` starts with it."],
  ["web/site/docs/install.md", "make release", "`make host-test` starts with it."],
  ["web/site/docs/install.md", "sudo tar", "It needs root. host/release.py unpacks and runs the tarball."],
  ["web/site/docs/install.md", "apt install", "It needs root. host/agent_systemd.py installs the package."],
  ["web/site/docs/install.md", "krew install", "It needs krew. host/release.py checks the manifest, and runs the plugin."],
  ["web/site/docs/install.md", "skopeo", "It needs a registry. host/release.py unpacks and runs the image."],
  ["docs/agent.md", "server.env", "It needs systemd. host/agent_systemd.py does the same on loopback."],
  ["docs/agent.md", "evictionHard", "It needs systemd. host/agent_systemd.py does the same."],
  ["docs/contributing.md", "build/dev", "It builds the program again."],
  ["docs/lessons.md", "--base", "It builds the site again."],
];

const isConsole = ({ language }: Block) => language === "console";
/** The lessons' page shows the format of two files, and leaves their output out. */
const isScenario = ({ page, language, text }: Block) => language === "" && /^\$ /m.test(text) && page !== "docs/lessons.md";
const titleOf = ({ page, text }: Block) => `${page}: ${text.split("\n")[0]}`;
const titled = (chosen: Block[]) => chosen.map((block) => [titleOf(block), block] as const);

function expectTranscript({ page, text }: Block, printed: string): void {
  if (process.env.UPDATE_DOCS) writeFileSync(join(root, page), read(page).replace(text, () => printed));
  else expect(text).toBe(printed);
}

const play = (input: string) => spawnSync(program, ["run", "-", "--kubernetes-version=1.36"], { input, encoding: "utf8" }).stdout;

test("every example is run by a test, or is listed with the reason why not", () => {
  const tests = readdirSync(join(root, "tests"), { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".ts"));
  const calls = tests.flatMap((name) => Array.from(read(`tests/${name}`).matchAll(/\bexample\("(.*?)", "(.*?)"\)/g), (call) => call.slice(1)));
  const known = [...calls, ...runByScripts, ...notRun].map(([page, fragment]) => blockWith(page, fragment));
  const isDiagram = ({ page, language }: Block) => page === "docs/architecture.md" && language === "";

  expect(blocks.filter((block) => !isConsole(block) && !isScenario(block) && !isDiagram(block) && !known.includes(block)).map(titleOf)).toEqual([]);
  for (const [, fragment, script] of runByScripts) expect(read(script)).toContain(fragment);
});

test.for(titled(blocks.filter(isConsole)))("the program prints what is shown in %s", async ([, block], { skip }) => {
  if (!helm && block.text.includes("--change shop")) skip();
  const folder = examplesFolder();
  let printed = "";
  for (const line of block.text.match(/^\$ .*/gm)) printed += `${line}\n${(await runIn(folder, line.slice(2), [helm])).output}`;
  expectTranscript(block, printed);
});

test.each(titled(blocks.filter(isScenario)))("the shell prints what is shown in %s", (_, block) => {
  expectTranscript(block, play(block.text));
});

test("a snapshot of files gives their answer", async () => {
  const lines = `${example("docs/snapshots.md", "> cluster.json")}berth what-if -f cluster.json drain n1`;
  expect(await runIn(examplesFolder(), lines)).toMatchObject({ status: 3, output: expect.stringContaining("Draining n1 hangs.") });
});

test("a what-if is written as a page", async () => {
  const folder = examplesFolder();
  expect(await runIn(folder, example("docs/views.md", "-o html"))).toEqual({ status: 0, output: "" });
  expect(readFileSync(join(folder, "zone-a.html"), "utf8")).toContain("Losing zone a");
});

test("the NodeGroup grows for a pod that only its template can hold", async () => {
  const folder = examplesFolder();
  writeFileSync(join(folder, "group.yaml"), example("docs/node-groups.md", "kind: NodeGroup"));
  const { output } = await runIn(folder, "sed /nodeSelector/d api.yaml | berth autoscale -f group.yaml -f -");
  expect(output).toContain("general grows from 0");
});

test.skipIf(!helm)("the annotation accepts the finding that its page shows", async () => {
  const folder = examplesFolder();
  const { metadata } = parse(example("docs/policy.md", "berth/accept-")) as { metadata: object };
  writeFileSync(join(folder, "accepted.yaml"), stringify(metadata));
  const check = /^\$ ([^|]*)/.exec(blockWith("docs/policy.md", "--fail-on").text)[1];

  expect((await runIn(folder, check, [helm])).status).toBe(3);
  expect((await runIn(folder, `${check} --values accepted.yaml`, [helm])).status).toBe(0);
});

test("the sample lesson is solved by its solution and its right answer, and not by its wrong one", () => {
  const folder = folderWith({ lesson: example("docs/lessons.md", "[setup]"), answers: example("docs/lessons.md", "[right]") });
  const parts = ["lesson", "answers"].flatMap((name) => readBlocks(join(folder, name)));
  const commandsOf = (tag?: string) => parts.filter((part) => part.tag === tag).flatMap(textsOf);
  const statusAfter = (...answer: string[]) => {
    const commands = [...commandsOf("setup"), ...commandsOf(undefined), ...commandsOf("challenge"), ...answer];
    const transcript = play(commands.map((command) => `$ ${command}\n$ echo status=$?\n`).join("") + "$ challenge status -o json\n");
    expect(transcript).not.toMatch(/^status=[^0]/m);
    return JSON.parse(transcript.split("$ challenge status -o json\n")[1]) as { solved: boolean; goals: { text: string; met: boolean }[] };
  };

  expect(statusAfter().solved).toBe(false);
  for (const tag of ["solution", "right"]) expect(statusAfter(...commandsOf(tag)).solved, tag).toBe(true);
  expect(statusAfter(...commandsOf("wrong")).goals.filter(({ met }) => !met)).toMatchObject([{ text: expect.stringContaining("never has fewer") }]);
});

test.each([
  ["web/wording/zh", example("docs/languages.md", "take the taint")],
  ["web/site/translations/zh", example("docs/languages.md", "Run again")],
])("the sample translation is one of those in %s", (folder, sample) => {
  const catalogues = readdirSync(join(root, folder)).map((name) => JSON.parse(read(`${folder}/${name}`)) as object);
  expect(catalogues).toContainEqual(expect.objectContaining(JSON.parse(sample)));
});

test("the landing page's commands give help", async () => {
  const { status, output } = await runIn(examplesFolder(), `set -e\n${example("web/site/index.md", "berth agent --help")}`);
  expect(status, output).toBe(0);
});

test("every command of Berth's in a shell block uses only flags that exist", () => {
  const text = blocks.filter(({ language }) => language === "sh").map((block) => block.text).join("").replaceAll("\\\n", " ");
  const commands = [...text.matchAll(/(?:^|[ /])berth ([a-z][a-z-]*)([^\n|#&>]*)/gm)];
  expect(commands.length).toBeGreaterThan(0);
  for (const [line, command, rest] of commands) {
    const help = spawnSync(program, [command, "--help"], { encoding: "utf8" }).stdout;
    expect(help, line).toContain(`berth ${command}`);
    for (const [flag] of rest.replace("--help", "").matchAll(/(?<= )--?[a-z][a-z-]*/g)) expect(help, line).toContain(flag);
  }
});

// The site's build finds a link to a missing page, but not one to a missing heading, and it does not read the README.
test.each([...pages, "CHANGELOG.md"])("the links of %s lead to a page and a heading", (page) => {
  const prose = (path: string) => read(path).replaceAll(/^```[^]*?^```$/gm, "");
  const filesFor = (path: string) => {
    if (!path.startsWith("/")) return [path ? posix.join(page, "..", path) : page];
    return [".", "web/site"].map((folder) => `${folder}${path.replace(/\/$/, "/index")}.md`);
  };
  const isDead = (target: string) => {
    const [path, anchor] = target.split("#");
    const file = filesFor(path).find((each) => existsSync(join(root, each)));
    if (!file || !anchor) return !file;
    return !prose(file).match(/^#+ .*/gm).map(anchorOf).includes(anchor);
  };
  expect(prose(page).match(/(?<=\]\()(?!\w+:)[^)]+/g)?.filter(isDead) ?? []).toEqual([]);
});
