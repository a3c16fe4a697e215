// Runs the GitHub Action, the GitLab job and the pre-commit hooks, as their runners would.
import { execFile, execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { parse, stringify } from "yaml";
import { example, examplesFolder } from "../examples.ts";
import { program, root } from "../paths.ts";
import { toolPath } from "../tools.ts";
import { folderWith, nodes, web } from "./support.ts";

const helm = toolPath("helm");
const read = (...parts: string[]) => readFileSync(join(...parts), "utf8");
const readIfThere = (file = "") => (existsSync(file) ? read(file) : "");
const withoutBerth = "/usr/bin:/bin";
const withBerth = [dirname(program), dirname(helm), withoutBerth].join(":");

type Inputs = Record<string, string>;
type Job = (folder: string, inputs: Inputs, path?: string) => Promise<{ status: number; log: string; markdown: string; sarif: string }>;

/** The folder is also the home, so that no kubeconfig is found. */
function runScript(shell: string[], script: string, folder: string, variables: Inputs) {
  const env = { HOME: folder, KUBECONFIG: join(folder, "none"), TMPDIR: folder, ...variables };
  return new Promise<{ status: number; log: string }>((resolve) => {
    execFile(shell[0], [...shell.slice(1), "-c", `exec 2>&1\n${script}`], { cwd: folder, env }, (error, log) => resolve({ status: Number(error?.code ?? 0), log }));
  });
}

const action = parse(read(root, "action.yml")) as { inputs: Inputs; runs: { steps: { run: string; env: Inputs }[] } };

const githubAction: Job = async (folder, inputs, PATH = withBerth) => {
  const [step] = action.runs.steps;
  const given = Object.entries(step.env).map(([name, text]) => [name, text.replace(/\$\{\{ inputs\.(\S+) \}\}/, (_, input: string) => inputs[input] ?? "")]);
  const own = folderWith({});
  const runner = { PATH, GITHUB_ACTION_PATH: root, RUNNER_TEMP: own, GITHUB_OUTPUT: join(own, "output"), GITHUB_STEP_SUMMARY: join(own, "summary") };
  const run = await runScript(["bash", "-eo", "pipefail"], step.run, folder, { ...runner, ...Object.fromEntries(given) });
  const output = (name: string) => new RegExp(`^${name}=(.*)$`, "m").exec(readIfThere(runner.GITHUB_OUTPUT))?.[1];
  expect(output("status")).toBe(String(run.status));
  expect(readIfThere(runner.GITHUB_STEP_SUMMARY)).toBe(readIfThere(output("markdown")));
  return { ...run, markdown: readIfThere(output("markdown")), sarif: readIfThere(output("sarif")) };
};

const gitlabJob: Job = async (folder, inputs, PATH = withBerth) => {
  const job = parse(read(root, "agent/packaging/gitlab-ci.yml"))[".berth-check"] as { script: string[]; artifacts: { paths: string[] } };
  const variables = Object.entries(inputs).map(([name, value]) => [`BERTH_${name.toUpperCase().replace("-", "_")}`, value]);
  const run = await runScript(["sh", "-e"], job.script.join(""), folder, { PATH, ...Object.fromEntries(variables) });
  const [markdown, sarif] = job.artifacts.paths.map((name) => readIfThere(join(folder, name)));
  return { ...run, markdown, sarif };
};

const files = { "cluster.json": nodes, "good.yaml": web("100m"), "bad.yaml": web("9") };
const snapshot = "cluster.json";

/** Packs the program as a release does, and gives the checksum. */
function packTarball(folder: string): string {
  mkdirSync(join(folder, "release/bin"), { recursive: true });
  symlinkSync(program, join(folder, "release/bin/berth"));
  execFileSync("tar", ["-czf", "berth.tar.gz", "release"], { cwd: folder });
  return createHash("sha256").update(readFileSync(join(folder, "berth.tar.gz"))).digest("hex");
}

async function serveFile(file: string): Promise<string> {
  const server = createServer((_, response) => response.end(readFileSync(file))).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/berth.tar.gz`;
}

describe.each([
  ["the GitHub Action", githubAction],
  ["the GitLab job", gitlabJob],
])("%s", (_, job) => {
  test("passes a harmless change", async () => {
    expect(await job(folderWith(files), { snapshot, change: "good.yaml" })).toMatchObject({ status: 0, markdown: expect.stringContaining("passes") });
  });

  test("fails a harmful change, and leaves its reports", async () => {
    const run = await job(folderWith(files), { snapshot, change: "bad.yaml\n" });
    expect(run.status).toBe(3);
    for (const text of [run.log, run.markdown, run.sarif]) expect(text).toContain("bad.yaml");
  });

  test("takes each line of an input as one word, which no shell reads", async () => {
    const name = "-o $(touch hit) `touch hit`; 'a\" *\\n.yaml";
    const folder = folderWith({ ...files, [name]: web("9") });
    expect((await job(folder, { snapshot, change: `good.yaml\n\n${name}` })).status).toBe(3);
    expect(existsSync(join(folder, "hit"))).toBe(false);
  });

  test("hands on the policy and the baseline", async () => {
    const folder = folderWith({ ...files, "one.yaml": web("1").replace("replicas: 2", "replicas: 1") });
    const inputs = { snapshot, change: "one.yaml", "fail-on": "note\noutage>30s" };
    expect((await job(folder, inputs)).status).toBe(3);
    spawnSync("sh", ["-c", '"$0" check -f cluster.json --change one.yaml -o baseline >known.yaml', program], { cwd: folder });
    expect((await job(folder, { ...inputs, baseline: "known.yaml" })).status).toBe(0);
  });

  test.skipIf(!helm)("hands on a chart's values, release and namespace", async () => {
    const folder = folderWith({ ...files, "prod.yaml": "web:\n  replicas: 3\n" });
    const chart = { change: join(root, "tests/rendering/shop"), values: "prod.yaml", set: "proxy.cpu=9", release: "till", namespace: "prod" };
    expect((await job(folder, { snapshot, ...chart })).sarif).toMatch(/Deployment prod\/till-web.*\b3\b/);
  });

  test("fails with no change, or with no program", async () => {
    expect(await job(folderWith(files), { snapshot, change: "" })).toMatchObject({ status: 2, log: expect.stringContaining("is empty") });
    const run = await job(folderWith(files), { snapshot, change: "good.yaml" }, withoutBerth);
    if (!existsSync("/usr/bin/berth")) expect([0, 3, 4]).not.toContain(run.status);
  });

  test("takes the program from a tarball, and from an address only with the right checksum", async () => {
    const folder = folderWith(files);
    const sha256 = packTarball(folder);
    const tarball = await serveFile(join(folder, "berth.tar.gz"));
    const withProgram = (inputs: Inputs) => job(folderWith(files), { snapshot, change: "bad.yaml", ...inputs }, withoutBerth);
    expect((await withProgram({ tarball: join(folder, "berth.tar.gz") })).status).toBe(3);
    expect((await withProgram({ tarball, sha256 })).status).toBe(3);
    expect(await withProgram({ tarball })).toMatchObject({ markdown: "", log: expect.stringContaining("needs") });
    expect(await withProgram({ tarball, sha256: "0".repeat(64) })).toMatchObject({ markdown: "", log: expect.stringContaining("checksum") });
  });
});

/** The repository that the manual's jobs are written for. Its chart's production values make the cluster worse. */
function manualRepository(): string {
  const folder = examplesFolder();
  mkdirSync(join(folder, "ci"));
  renameSync(join(folder, "cluster.yaml"), join(folder, "ci/cluster.json"));
  return folder;
}

function manualWorkflowInputs(): Inputs {
  const workflow = parse(example("docs/ci.md", "on: pull_request")) as { jobs: { berth: { steps: { id?: string; with: Inputs }[] } } };
  return workflow.jobs.berth.steps.find(({ id }) => id === "berth").with;
}

function manualPipelineInputs(): Inputs {
  const pipeline = parse(example("docs/ci.md", "extends:")) as { include: { file: string }[]; berth: { extends: string; variables: Inputs } };
  expect(Object.keys(parse(read(root, pipeline.include[0].file)))).toContain(pipeline.berth.extends);
  return Object.fromEntries(Object.entries(pipeline.berth.variables).map(([name, value]) => [name.replace("BERTH_", "").toLowerCase(), value]));
}

test.skipIf(!helm).each([
  ["GitHub", githubAction, manualWorkflowInputs],
  ["GitLab", gitlabJob, manualPipelineInputs],
])("the manual's job for %s fails the manual's change", async (_, job, documented) => {
  const folder = manualRepository();
  const sha256 = packTarball(folder);
  const tarball = await serveFile(join(folder, "berth.tar.gz"));
  expect(Object.keys(action.inputs)).toEqual(expect.arrayContaining(Object.keys(documented())));

  const run = await job(folder, { ...documented(), tarball, sha256 }, `${dirname(helm)}:${withoutBerth}`);

  expect(run).toMatchObject({ status: 3, markdown: expect.stringContaining("drain-hangs") });
});

test("the Action's inputs reach its script only through variables", () => {
  const [step] = action.runs.steps;
  expect(step.run).not.toContain("${{");
  expect(Object.values(step.env)).toEqual(Object.keys(action.inputs).map((name) => `\${{ inputs.${name} }}`));
});

test.skipIf(!helm)("the Action does not let an error that quotes a chart command the runner", async () => {
  const chart = { "a/Chart.yaml": "{apiVersion: v2, name: a, version: 1.0.0}", "a/templates/a.yaml": '{{ fail "\\n::add-mask::a" }}' };
  const { log } = await githubAction(folderWith({ ...files, ...chart }), { snapshot, change: "a" });
  expect(log).toMatch(/^::stop-commands::(\w{32})\n[^]*::add-mask::a[^]*\n::\1::\n$/);
});

const lacksPreCommit = Boolean(spawnSync("pre-commit", ["--version"]).error);

/** Commits all of a folder, under these of Berth's hooks. */
function commitUnder(chosen: object[], folder: string) {
  const hooks = folderWith({ ".pre-commit-hooks.yaml": read(root, ".pre-commit-hooks.yaml") });
  const env = { HOME: hooks, PATH: [dirname(program), dirname(helm), process.env.PATH].join(":") };
  const git = (cwd: string, ...words: string[]) =>
    spawnSync("git", ["-c", "user.name=a", "-c", "user.email=a@example.com", ...words], { cwd, env, encoding: "utf8" });
  for (const words of [["init"], ["add", "."], ["commit", "-m", "Hooks"], ["tag", "v1"]]) git(hooks, ...words);

  writeFileSync(join(folder, ".pre-commit-config.yaml"), stringify({ repos: [{ repo: hooks, rev: "v1", hooks: chosen }] }));
  git(folder, "init");
  git(folder, "add", ".");
  execFileSync("pre-commit", ["install"], { cwd: folder, env });
  return git(folder, "commit", "-m", "Change");
}

test.skipIf(lacksPreCommit || !helm)("the manual's pre-commit hooks stop the manual's change", () => {
  const { repos } = parse(example("docs/ci.md", "repos:")) as { repos: { hooks: object[] }[] };
  const { status, stderr } = commitUnder(repos[0].hooks, manualRepository());
  expect(status).toBe(1);
  expect(stderr).toMatch(/berth check\.+Failed[^]*drain-hangs[^]*berth lint\.+Failed[^]*budget-never-allows/);
});

test.skipIf(lacksPreCommit)("the pre-commit hooks stop a harmful commit, and let a harmless one through", () => {
  const commit = (manifest: string) => {
    const chosen = [
      { id: "berth-check", args: ["-f", snapshot, "--change", "web.yaml"] },
      { id: "berth-lint", args: ["-f", "web.yaml"] },
    ];
    return commitUnder(chosen, folderWith({ [snapshot]: nodes, "web.yaml": manifest }));
  };
  expect(commit(web("100m"))).toMatchObject({ status: 0, stderr: expect.stringMatching(/berth check\.+Passed\nberth lint\.+Passed/) });
  expect(commit(web("9"))).toMatchObject({ status: 1, stderr: expect.stringMatching(/berth check\.+Failed[^]*web\.yaml:\d+/) });
});
