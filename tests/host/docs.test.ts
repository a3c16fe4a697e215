// The manual's examples that need a cluster, for which `berth serve` stands in, or that read this host.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { environmentIn, example, examplesFolder, read, runIn } from "../examples.ts";
import { toolPath } from "../tools.ts";
import { startServer } from "./server.ts";

const [kubectl, helm] = [toolPath("kubectl"), toolPath("helm")];

/** A copy of the examples, whose current context is a server with cluster.yaml and api.yaml. */
async function liveCluster() {
  const folder = examplesFolder();
  const { kubeconfig } = await startServer("-f", join(folder, "cluster.yaml"), "-f", join(folder, "api.yaml"));
  mkdirSync(join(folder, ".kube"));
  copyFileSync(kubeconfig, join(folder, ".kube/config"));
  /** Resolves to the output, and fails unless the lines end with this status. */
  const run = async (lines: string, expected = 0) => {
    const { status, output } = await runIn(folder, `set -e\n${lines}`, [kubectl, helm]);
    expect(status, output).toBe(expected);
    return output;
  };
  return { folder, run };
}

/** Starts a command that serves until the test ends, and gives a function for what it has printed. */
function start(folder: string, command: string): () => string {
  const child = spawn("sh", ["-c", `exec ${command} 2>&1`], { cwd: folder, env: environmentIn(folder) });
  const exited = once(child, "exit");
  onTestFinished(async () => {
    child.kill();
    await exited;
  });
  let output = "";
  child.stdout.on("data", (data) => (output += data));
  return () => output;
}

/** Puts a script on the PATH of the examples that run in this folder. */
function standIn(folder: string, name: string, script: string): void {
  mkdirSync(join(folder, "bin"));
  writeFileSync(join(folder, "bin", name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
}

const patiently = { timeout: 60_000 };

test("agent --once reads this host", async () => {
  const { status, output } = await runIn(examplesFolder(), example("docs/agent.md", "--once"));
  expect([0, 3]).toContain(status);
  expect(output).toContain("memory.available");
});

test("explain and snapshot read the current context", async () => {
  const { folder, run } = await liveCluster();
  expect(await run(example("docs/ask.md", "berth explain api"), 3)).toContain("0 of 3 nodes fit");

  await run(`mkdir ci\n${example("docs/ci.md", "berth snapshot")}`);
  expect(readFileSync(join(folder, "ci/cluster.json"), "utf8")).toContain('"n3"');
});

test("berth sandbox shows the cluster of a kubeconfig", async () => {
  const { folder } = await liveCluster();
  const printed = start(folder, `${example("docs/snapshots.md", "berth sandbox").trim()} --port 0`);
  await expect.poll(printed, patiently).toContain("#live=");

  const [, origin, token] = /(http:\S+)\/sandbox\.html#live=(\w+)/.exec(printed());
  const cluster = async () => (await fetch(`${origin}/live/cluster`, { headers: { authorization: `Bearer ${token}` } })).text();
  await expect.poll(cluster, patiently).toContain('"n3"');
});

// agent_fleet.py applies the file to real Kubernetes.
test("the fleet gets the image of the reader's registry", async () => {
  const folder = examplesFolder();
  writeFileSync(join(folder, "fleet.yaml"), read("agent/packaging/fleet.yaml"));
  standIn(folder, "kubectl", "cat");
  const { output } = await runIn(folder, example("docs/agent.md", "registry.example"));
  expect(output.match(/image: [^:]*/g)).toEqual(["image: registry.example/berth"]);
});

describe.skipIf(!kubectl)("with kubectl", () => {
  test("the server starts, and takes a Deployment and a chart", async () => {
    const folder = examplesFolder();
    start(folder, `${example("docs/server.md", "berth serve").trim()} --listen 127.0.0.1:0`);
    await expect.poll(() => existsSync(join(folder, "admin.kubeconfig")), patiently).toBe(true);

    const lines = `set -e\n${example("docs/server.md", "kubectl create")}${helm && example("docs/server.md", "helm install")}`;
    const { status, output } = await runIn(folder, lines, [kubectl, helm]);
    expect(status, output).toBe(0);
    expect(output.match(/^web-.* n[12] /gm)).toHaveLength(3);
  });

  test("files go on top of another context", async () => {
    const { run } = await liveCluster();
    await run('kubectl config rename-context "$(kubectl config current-context)" staging; kubectl delete pod api');
    expect(await run(example("docs/snapshots.md", "--context staging"))).toContain("2 of 2 pods placed");
  });

  test("the landing page's pipe explains a pod", async () => {
    const { run } = await liveCluster();
    await run("sed 's/{name: api}/{name: api-7d9f}/' api.yaml | kubectl create -f -");
    expect(await run(example("web/site/index.md", "berth explain"), 3)).toContain("default/api-7d9f cannot be placed");
  });

  test("each host of the lab is sent a kubeconfig for its own Node", async () => {
    const { folder, run } = await liveCluster();
    standIn(folder, "ssh", 'cat > "$1.kubeconfig"');
    await run(example("docs/agent.md", "for host in"));

    expect(await run("kubectl --kubeconfig h2.kubeconfig get node h2", 1)).toContain("NotFound");
    expect(await run("kubectl --kubeconfig h2.kubeconfig get node h1", 1)).toContain("Forbidden");
  });
});
