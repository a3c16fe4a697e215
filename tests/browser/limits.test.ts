import { expect, test } from "vitest";
import { dump } from "./dump.ts";
import { createWeb, full, smallCluster, startHost } from "./host.ts";
import { button, drop, run, sees } from "./reader.ts";

const host = await startHost();
const everything = "kubectl get nodes,deployments,pods -o wide";

const mebibyte = 1 << 20;
const nested = "[".repeat(100_000) + "]".repeat(100_000);
const aliases = Array.from({ length: 30 }, (_, at) => `a${at + 1}: &a${at + 1} [${`*a${at}, `.repeat(9)}]`);
const replicas = `${smallCluster}---
apiVersion: apps/v1
kind: Deployment
metadata: {name: many}
spec:
  replicas: 2000000000
  selector: {matchLabels: {app: many}}
  template: {metadata: {labels: {app: many}}, spec: {containers: [{name: main, image: nginx}]}}
`;

test("a file past a limit is refused with the limit's name, and the cluster is as it was", async () => {
  const page = await host.open(full);
  await run(page, createWeb);
  const before = await run(page, everything);

  for (const [text, times, refusal] of [
    [`spec: ${nested}`, 1, "nested deeper than the limit of 100 levels"],
    [`{"spec": ${nested}}`, 1, "nested deeper than the limit of 100 levels"],
    [`a0: &a0 [x]\n${aliases.join("\n")}`, 1, "larger than the limit of 3 MiB, aliases included"],
    [`spec: ${"x".repeat(4 * mebibyte)}`, 1, "larger than the limit of 3 MiB"],
    [replicas, 1, "holds at most 150000 pods"],
    [[...dump({ nodes: 5001 })].join(""), 1, /5,?000 nodes/],
    ["", 512, "at most 512 MiB. Trim the dump with “berth snapshot”"],
  ] as const) {
    // Padded, because a small file with no Node in it would be applied by a command.
    await drop(page, "input", text.padEnd(mebibyte + 1), times);
    const notice = page.locator(".notice[data-tone=error]");
    await sees(notice, refusal);
    await button(notice, "Close").click();
  }

  expect(await run(page, everything)).toEqual(before);
});

test("so is a command", async () => {
  const page = await host.open(full);
  await run(page, createWeb);
  const before = await run(page, everything);

  for (const [command, refusal] of [
    ["kubectl scale deployment web --replicas=2000000000", "holds at most 150000 pods"],
    ["sleep 3650d", "30 days"],
    [`kubectl patch deployment web -p '{"spec": ${nested}}'`, "100 levels"],
    [`kubectl apply -f - <<EOF\na0: &a0 [x]\n${aliases.join("\n")}\nEOF`, "3 MiB"],
  ]) {
    expect(await run(page, command)).toEqual({ output: expect.stringContaining(refusal), status: 1 });
  }

  expect(await run(page, everything)).toEqual(before);
});

test("a huge quantity, which Kubernetes accepts, is drawn and explained", async () => {
  const page = await host.open(full);
  const resources = { requests: { cpu: "1e999", memory: "99999999999999999999Ei" } };
  const overrides = (spec: object) =>
    `--overrides='${JSON.stringify({ spec: { ...spec, containers: [{ name: "main", image: "nginx", resources }] } })}'`;

  await run(page, `kubectl run huge --image=nginx ${overrides({})}`);
  await run(page, `kubectl run pinned --image=nginx ${overrides({ nodeName: "node-1" })}`);

  await button(page, "Pod pinned, OutOfcpu").waitFor();
  await button(page, "Pod huge, Pending").click();
  await sees(page, "3 Insufficient cpu, 3 Insufficient memory");
});
