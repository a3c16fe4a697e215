// The WebAssembly core, with the catalogue as the page hands it over.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Core } from "../../web/core.ts";
import { accepted, type Op, type Request } from "../../web/protocol.ts";
import { catalogue } from "../../web/wording/chinese.ts";
import { root, wasm } from "../paths.ts";

async function shellIn(language: "en" | "zh", scenario = "") {
  const core = await Core.load(readFileSync(wasm));
  const call = <Name extends Op>(op: Name, request: Request<Name>) => accepted<Name>(core.call({ op, ...request }));
  call("start", call("versionOf", { scenario }));
  call("wording", { catalogue: language === "zh" ? catalogue : {} });
  const run = (text: string) => call("run", { text }).exchanges.at(-1);
  return { call, run };
}

const tooBig = `kubectl create deployment big --image=nginx --replicas=0
kubectl set resources deployment big --requests=cpu=5
kubectl scale deployment big --replicas=1`;

test("a pod's panel has its causes and fixes in Chinese, and Kubernetes' message and the commands as they are", async () => {
  const [english, chinese] = await Promise.all(
    (["en", "zh"] as const).map(async (language) => {
      const { call, run } = await shellIn(language);
      run(tooBig);
      const name = run("kubectl get pods -o jsonpath='{.items[0].metadata.name}'").output.trim();
      return call("view", { search: "", page: 0, events: false, selected: { kind: "Pod", ns: "default", name } }).pod;
    }),
  );

  expect(chinese.explanation.summary).toMatch(/^default\/big-\S+ 无法调度：4 个节点中有 0 个可行。$/);
  expect(chinese.explanation.groups[0].failures[0].why).toMatch(/^需要 5 cpu：可分配 \w+，空闲 \w+$/);
  expect(chinese.fixes[0].description).toMatch(/^把 nginx 的 cpu 请求降到 \w+$/);
  expect(chinese.explanation.message).toMatch(/^0\/4 nodes are available: /);
  expect(chinese.fixes.map(({ command }) => command)).toEqual(english.fixes.map(({ command }) => command));
});

test.each([
  "why deployment/big | cat",
  "why deployment/big > answer; cat answer",
  'echo "$(why deployment/big)"',
  "what-if scale deployment/big --replicas=2 -o json",
])("what a script can read is English: %s", async (command) => {
  const [english, chinese] = await Promise.all([shellIn("en"), shellIn("zh")]);
  for (const { run } of [english, chinese]) run(tooBig);

  expect(chinese.run("why deployment/big").output).toContain("无法调度");
  expect(english.run(command).output).toContain("needs 5 cpu");
  expect(chinese.run(command)).toEqual(english.run(command));
});

test("a goal's reason is in Chinese, also for a rule that a change broke, and in English for a script", async () => {
  const { run } = await shellIn("zh");
  run("kubectl create deployment web --image=nginx --replicas=2");
  run(`challenge start two <<EOF
- {goal: Three, check: expect pods deployment/web --at-least 3}
- {always: Two, check: expect pods deployment/web --at-least 2}
EOF`);
  run("kubectl scale deployment web --replicas=1");
  const reasons = (command: string) => JSON.parse(run(command).output).goals.map(({ why }) => why);

  expect(reasons("challenge status -o json")).toEqual([
    "找到 web 的 1 个 Pod，但要求至少 3 个。",
    "找到 web 的 1 个 Pod，但要求至少 2 个。这发生在运行“kubectl scale deployment web --replicas=1”期间，可以用 undo 撤销。",
  ]);
  expect(reasons("challenge status -o json | cat").join()).toMatch(/^Found 1 pod of web[ -~]*$/);
});

test("a table's columns line up, with two cells for a Chinese character", async () => {
  const { run } = await shellIn("zh");
  run(tooBig);
  const rows = run("why deployment/big").output.split("\n\n")[1].split("\n");
  const cellsBeforeRule = (row: string) => row.replace(/[^ -~]/g, "..").search(/(?<= {2})\S/);

  expect(rows[0]).toMatch(/^节点 +规则 +原因$/);
  expect(rows[1]).toMatch(/^node-1、node-2、node-3 {2}NodeResourcesFit/);
  expect(new Set(rows.map(cellsBeforeRule))).toEqual(new Set([24]));
});

const scenarios = ["tests/scenarios", "web/site/lessons"].flatMap((folder) =>
  readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
    .filter((file) => /\.(scenario|txt)$/.test(file))
    .map((file) => join(folder, file)),
);

const question = /(^|&& |; )(why|what-if|autoscale|plan|check|expect|challenge status)\b/;

/** Numbers, and names with a digit, are the same in every language. A sentence may have them in another order. */
function factsByLine(output: string): string[] {
  return output.split("\n").map((line) => [...new Set(line.match(/[a-z-]*\d+/gi))].sort().join(" "));
}

test.each(scenarios)("%s does the same in Chinese, and its answers have the same facts", async (file) => {
  const scenario = readFileSync(join(root, file), "utf8");
  const [english, chinese] = await Promise.all([shellIn("en", scenario), shellIn("zh", scenario)]);
  const { commands } = english.call("commands", { scenario });

  for (const command of [...commands, "kubectl get nodes,pods,events -A -o yaml"]) {
    const seen = ({ output, status }) => ({ status, output: question.test(command) ? factsByLine(output) : output });
    expect(seen(chinese.run(command)), command).toEqual(seen(english.run(command)));
  }
});
