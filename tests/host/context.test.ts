// With no -f, a question reads kubectl's current context. Each test has its own HOME and KUBECONFIG.
import { execFile } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { deployment } from "../check-objects.ts";
import { program } from "../paths.ts";
import { mockApi } from "./mock-api.ts";
import { nodesFile, scratch, startServer } from "./server.ts";

const berth = (line: string, env: Record<string, string>) =>
  new Promise<{ status: unknown; stdout: string; stderr: string }>((resolve) =>
    execFile(program, line.split(" "), { env: { HOME: scratch(), ...env } }, (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr })),
  );

test.each(["explain", "schedule", "lint", "check", "what-if survive", "autoscale", "plan"])("%s reads KUBECONFIG with GET requests alone", async (line) => {
  const api = await mockApi();
  await berth(line, { KUBECONFIG: api.kubeconfig({ token: "mine" })[1] });
  expect(api.tokens()).toEqual(["Bearer mine"]);
  expect(new Set(api.requests.map((request) => request.method))).toEqual(new Set(["GET"]));
});

test("an answer and a snapshot name the context, which --context chooses", async () => {
  const api = await mockApi();
  const env = { KUBECONFIG: api.kubeconfig()[1] };
  expect((await berth("schedule", env)).stdout).toContain("For the context main,");
  expect(JSON.parse((await berth("schedule --context other -o json", env)).stdout).context).toBe("other");
  expect((await berth("snapshot", env)).stderr).toContain("the context main");
});

test("without KUBECONFIG it is ~/.kube/config, and without that, wrong usage", async () => {
  const HOME = scratch();
  expect(await berth("check", { HOME })).toMatchObject({ status: 2, stderr: expect.stringContaining("~/.kube/config") });
  mkdirSync(join(HOME, ".kube"));
  copyFileSync((await startServer("-f", nodesFile("n1", "n2"))).kubeconfig, join(HOME, ".kube/config"));
  expect((await berth("what-if drain no/n1 -o yaml", { HOME })).stdout).toContain("verdict: safe\n");
});

test("files alone, the shell, serve and the agent never read it", async () => {
  const api = await mockApi();
  const env = { KUBECONFIG: api.kubeconfig()[1] };
  expect((await berth(`schedule -f ${nodesFile("n1")}`, env)).status).toBe(0);
  expect((await berth("agent", env)).status).toBe(2);
  expect((await berth("serve --context main", env)).status).toBe(2);
  // It reads its inputs before it finds that it cannot make this folder.
  expect((await berth("serve --listen 127.0.0.1:0 --data-dir /dev/null/data", env)).status).toBe(1);
  const scenario = join(scratch(), "scenario");
  writeFileSync(scenario, "$ kubectl get nodes\n");
  expect((await berth(`run ${scenario}`, env)).status).toBe(0);
  expect(api.requests).toEqual([]);
});

test("a manifest that names no namespace goes to the context's", async () => {
  const { kubeconfig } = await startServer("-f", nodesFile("n1", "n2"));
  writeFileSync(kubeconfig, readFileSync(kubeconfig, "utf8").replace(/^( +)cluster: \S+$/m, "$&\n$1namespace: shop"));
  const change = join(scratch(), "change.json");
  writeFileSync(change, JSON.stringify(deployment("lone", 1)));
  const objectOf = async (flags: string) => JSON.parse((await berth(`check --change ${change} -o json${flags}`, { KUBECONFIG: kubeconfig })).stdout).findings[0].object;
  expect([await objectOf(""), await objectOf(" -n lab")]).toEqual(["Deployment shop/lone", "Deployment lab/lone"]);
});
