import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "vite";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { example } from "../examples.ts";
import { embed, root } from "../paths.ts";
import { launchChromium, serve } from "./support.ts";

const project = mkdtempSync(join(tmpdir(), "berth-package-"));
const write = (name: string, text: string) => writeFileSync(join(project, name), text);
const execute = (program: string, ...args: string[]) => execFileSync(program, args, { cwd: project, encoding: "utf8" });

const program = `
  import { createSandbox } from "berth";
  const sandbox = await createSandbox();
  const played = await sandbox.play("$ kubectl run web --image=nginx");
`;
const transcript = "$ kubectl run web --image=nginx\npod/web created\n";

beforeAll(() => {
  const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  execute(join(root, "scripts/package-npm"));
  write("package.json", '{"type": "module"}');
  execute("npm", "install", "--offline", "--no-audit", join(root, `build/package/berth-${version}.tgz`));
});
afterAll(() => rmSync(project, { recursive: true }));

test("the package plays a scenario in Node, and refuses a bad cluster with its line", () => {
  write("node.js", `${program} console.log(played + (await createSandbox({ cluster: "kind: [" }).catch(String)));`);

  expect(execute("node", "node.js")).toContain(`${transcript}Error: cluster:`);
});

test("the manual's example runs in Node", () => {
  write("manual.js", example("docs/embedding.md", "import { createSandbox }"));

  expect(execute("node", "manual.js")).toMatch(/^web +1\/1 +Running/m);
});

/** What a module prints, given `createSandbox`, and `versionIn` for the version that a sandbox's nodes report. */
function printed(statements: string): string[] {
  write(
    "versions.js",
    `import { createSandbox } from "berth";
    const versionIn = async (sandbox) => /v(1\\.\\d+)/.exec((await sandbox.query("kubectl get nodes")).output)[1];
    ${statements}`,
  );
  return execute("node", "versions.js").trimEnd().split("\n");
}

test("a sandbox runs the version that it is given, or else 1.36", () => {
  const lines = printed(`
    console.log(await versionIn(await createSandbox()));
    console.log(await versionIn(await createSandbox({ kubernetesVersion: "1.31" })));
    console.log(await createSandbox({ kubernetesVersion: "1.30" }).catch(String));`);

  expect(lines).toEqual(["1.36", "1.31", expect.stringContaining('kubernetesVersion is "1.30", but must be one of')]);
});

test("a new sandbox plays a scenario on its own version, or else on the one given, or else on 1.34", () => {
  const lines = printed(`
    for (const [header, kubernetesVersion] of [["# kubernetes: 1.33", "1.37"], ["", "1.37"], [""]]) {
      const sandbox = await createSandbox({ kubernetesVersion });
      await sandbox.play(header + "\\n$ kubectl run web --image=nginx");
      console.log(await versionIn(sandbox));
    }`);

  expect(lines).toEqual(["1.33", "1.37", "1.34"]);
});

test("a sandbox in use keeps its cluster, and rejects a scenario for another version", () => {
  const lines = printed(`
    const sandbox = await createSandbox();
    await sandbox.run("kubectl run web --image=nginx");
    console.log(await sandbox.play("# kubernetes: 1.33\\n$ kubectl delete pod web").catch(String));
    console.log(await sandbox.play("$ kubectl get pods -o name"));`);

  expect(lines).toEqual([
    "Error: The scenario is for Kubernetes 1.33, but this sandbox runs 1.36. Play it in a new one.",
    "$ kubectl get pods -o name",
    "pod/web",
  ]);
});

test("the package's types describe the sandbox and the element", () => {
  write(
    "typed.ts",
    `${program}
    import "berth/element";
    const element = document.querySelector("berth-sandbox")!;
    element.addEventListener("berth-command", (event) => event.detail.status.toFixed());
    await createSandbox({ kubernetesVersion: "1.37" });
    // @ts-expect-error Berth does not know that version.
    await createSandbox({ kubernetesVersion: "1.30" });
    // @ts-expect-error The output is text.
    const wrong: number = (await element.run(played)).output;`,
  );

  expect(execute(join(root, "node_modules/.bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "typed.ts")).toBe(
    "",
  );
});

test("the package works in a page built by Vite", async () => {
  write("page.js", `${example("docs/embedding.md", "berth/element")} ${program} document.querySelector("output").value = played;`);
  write(
    "index.html",
    `<script type="module" src="./page.js"></script>
    <output></output><berth-sandbox><pre>$ kubectl run shown --image=nginx</pre></berth-sandbox>`,
  );
  await build({ root: project, base: "/app/", configFile: false, logLevel: "error" });
  const [server, browser] = await Promise.all([serve(join(project, "dist"), "/app/"), launchChromium()]);
  onTestFinished(async () => void (await Promise.all([server.close(), browser.close()])));
  const page = await browser.newPage();

  await page.goto(server.url);

  await page.getByRole("button", { name: "Pod shown, Running" }).waitFor();
  expect(await page.locator("output:not(:empty)").textContent()).toBe(transcript);
});

const gzipped = (name: string) => gzipSync(readFileSync(join(embed, name))).length;
const gzippedInAll = () => readdirSync(embed).reduce((sum, name) => sum + gzipped(name), 0);

test("gzipped, the loader is at most 10 kB", () => {
  expect(gzipped("berth-sandbox.js")).toBeLessThanOrEqual(10_000);
});

test("gzipped, all of the element is at most 1,100 kB", () => {
  expect(gzippedInAll()).toBeLessThanOrEqual(1_100_000);
});
