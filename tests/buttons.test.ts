// The commands that the page's buttons stand for, run in the native shell.
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { onPod } from "../web/element/commands.ts";
import type { PodChip } from "../web/protocol.ts";
import { program } from "./paths.ts";

test("Delete takes the pod that was chosen, whatever the context's namespace", () => {
  const input = [
    "kubectl run web --image=nginx",
    "kubectl create namespace dev",
    "kubectl config set-context --current --namespace=dev",
    "kubectl run web --image=nginx",
    onPod("kubectl delete pod", { ns: "default", name: "web" } as PodChip),
  ].join("\n");
  expect(spawnSync(program, ["shell"], { input, encoding: "utf8" }).stdout).toContain('pod "web" deleted from default namespace');
});
