// The real k9s against `berth serve`, driven through a tmux of the test's own.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { toolPath } from "../tools.ts";
import { type Json, nodesFile, scratch, startServer } from "./server.ts";

const k9sProgram = toolPath("k9s");
const patience = { timeout: 60_000, interval: 100 };

function startK9s(kubeconfig: string) {
  const home = scratch();
  // It would otherwise ask the internet for its latest release.
  writeFileSync(join(home, "config.yaml"), "k9s:\n  skipLatestRevCheck: true\n");
  const env = { PATH: process.env.PATH, HOME: home, KUBECONFIG: kubeconfig, K9S_CONFIG_DIR: home, LANG: "C.UTF-8" };
  const socket = ["-S", join(home, "tmux"), "-f", "/dev/null"];
  const tmux = (...words: string[]) => execFileSync("tmux", [...socket, ...words], { env, encoding: "utf8" });
  const command = [k9sProgram, "--splashless", "--logFile", "/dev/null"];
  const pid = Number(tmux("new-session", "-d", "-x", "160", "-y", "40", "-P", "-F", "#{pane_pid}", ...command));
  // So it writes nothing more into a folder that is being removed. tmux ends with it.
  onTestFinished(() => void process.kill(pid, "SIGKILL"));

  const sees = (pattern: RegExp) => expect.poll(() => tmux("capture-pane", "-p"), patience).toMatch(pattern);
  const press = async (keys: string, then: RegExp) => {
    tmux("send-keys", ...keys.split(" "));
    await sees(then);
  };
  const show = async (kind: string, then: RegExp) => {
    await press(`:${kind}`, new RegExp(`> ${kind}`));
    await press("Enter", then);
  };
  return { sees, press, show };
}

test.skipIf(!k9sProgram)("k9s browses pods, deployments and nodes, and drains a node", async () => {
  const { kubeconfig, admin } = await startServer("-f", nodesFile("n1", "n2"));
  const labels = { app: "web" };
  const template = { metadata: { labels }, spec: { containers: [{ name: "main", image: "nginx" }] } };
  const spec = { replicas: 2, selector: { matchLabels: labels }, template };
  await admin.call("POST", "/apis/apps/v1/namespaces/default/deployments", { metadata: { name: "web" }, spec });
  const homes = async () => (await admin.get("/api/v1/pods")).items.map((pod: Json) => pod.spec.nodeName).sort();
  await expect.poll(homes, patience).toEqual(["n1", "n2"]);

  const k9s = startK9s(kubeconfig);
  await k9s.sees(/web-\S+ .* 1\/1\S* +Running.* n1 /);
  await k9s.press("d", /Controlled By: +ReplicaSet\/web-/);
  await k9s.press("Escape", /pods\(default\)\[2\]/);
  await k9s.press("y", /kind: Pod/);
  await k9s.press("Escape", /pods\(default\)\[2\]/);
  await k9s.show("deployments", /web +2\/2/);
  await k9s.show("nodes", /n1 +Ready .*\n.*n2 +Ready /);

  await k9s.press("r", /Drain n1\?/);
  // Past six settings and Cancel.
  await k9s.press("Tab Tab Tab Tab Tab Tab Tab Enter", /Node n1 drained!/);
  await k9s.press("Escape", /n1 +Ready,SchedulingDisabled/);
  expect(await homes()).toEqual(["n2", "n2"]);
});
